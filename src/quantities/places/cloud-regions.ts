// The countries of the regions of AWS and Google Cloud. A region's name is no guide: eu-west-2 is in London.

const REGIONS_BY_COUNTRY = {
  au: 'ap-southeast-2 australia-southeast1 australia-southeast2',
  be: 'europe-west1',
  bh: 'me-south-1',
  br: 'sa-east-1 southamerica-east1',
  ca: 'ca-central-1 northamerica-northeast1 northamerica-northeast2',
  ch: 'europe-west6',
  cl: 'southamerica-west1',
  de: 'eu-central-1 europe-west3 europe-west10',
  es: 'europe-southwest1',
  fi: 'europe-north1',
  fr: 'eu-west-3 europe-west9',
  gb: 'eu-west-2 europe-west2',
  hk: 'ap-east-1 asia-east2',
  id: 'asia-southeast2',
  ie: 'eu-west-1',
  in: 'ap-south-1 asia-south1 asia-south2',
  it: 'eu-south-1 europe-west8 europe-west12',
  jp: 'ap-northeast-1 ap-northeast-3 asia-northeast1 asia-northeast2',
  kr: 'ap-northeast-2 asia-northeast3',
  nl: 'europe-west4',
  pl: 'europe-central2',
  se: 'eu-north-1 europe-north2',
  sg: 'ap-southeast-1 asia-southeast1',
  tw: 'asia-east1',
  us: 'us-east-1 us-east-2 us-west-1 us-west-2 us-central1 us-east1 us-east4 us-east5 us-south1 us-west1 us-west2 us-west3 us-west4',
  za: 'af-south-1',
};

export const CLOUD_REGIONS = new Map(
  Object.entries(REGIONS_BY_COUNTRY).flatMap(([code, regions]) =>
    regions.split(' ').map((region) => [region, code] as const),
  ),
);
