// The places where an address's card may be, in the order in which they are asked.
import { platformPlaces } from '../addresses/platforms.ts';
import { publicAddress } from '../addresses/query.ts';
import { atPath, beside, FILES, isCardFile, WELL_KNOWN } from '../addresses/typed-address.ts';
import { isPrivateHost, namesJsonFile, withoutTrailingSlashes } from '../addresses/web-address.ts';
import { FORMATS } from '../formats/index.ts';

export interface Place {
  url: URL;
  /** Another agent's card may stand here, so it is this address's only if it names the address as an endpoint. */
  isShared?: boolean;
  /** It stands beside the endpoint and not below it. Once a nearer place has asked for a login, it counts as shared. */
  isBeside?: boolean;
  /** Failing all else, what stands here may be shown, with a warning. */
  mayFallBack?: boolean;
  /** Few hosts have anything here, so a server's error says nothing of the card. */
  isUnlikely?: boolean;
}

/** The kinds of source that describe an agent without a card, by their file's path in the well-known folder. */
export const STAND_INS = new Map(
  FORMATS.flatMap(({ source }) => source?.standsAlone?.files.map((file) => [file, source] as const) ?? []),
);

const CARD_FILES = [FILES.card, FILES.olderCard];
const standIns = (isBesideCard: boolean) =>
  [...STAND_INS].flatMap(([file, { standsAlone }]) =>
    Boolean(standsAlone?.isBesideCard) === isBesideCard ? file : [],
  );
const [COMPANIONS, LAST_RESORTS] = [standIns(true), standIns(false)];
const OTHER_FILES = [...COMPANIONS, FILES.agentDoc];

/** The paths below which this address's own well-known folder may stand. */
function prefixesOf(address: URL, path: string): string[] {
  const known = `${path}/`.indexOf(WELL_KNOWN);
  if (known < 0) {
    // A Lake agent's card stands next to its endpoint, not below it.
    return namesJsonFile(address) ? [] : [...new Set([path, path.replace(/\/a2a$/, '')])];
  }
  // Any other file or folder in there may be one agent among several.
  const file = path.slice(known + WELL_KNOWN.length);
  return ['', ...CARD_FILES, ...OTHER_FILES, ...LAST_RESORTS, FILES.registration].includes(file)
    ? [path.slice(0, known)]
    : [];
}

/** Each round is asked at once, and only if the rounds before it gave no card. The limit on requests cuts the last. */
export function* placesFor(address: URL): Generator<Place[]> {
  const path = withoutTrailingSlashes(address.pathname);
  const prefixes = prefixesOf(address, path);
  const within = (prefix: string, files: string[]) =>
    files.map((file): Place => ({ url: atPath(address, prefix + WELL_KNOWN + file) }));
  const own = (files: string[]) =>
    prefixes.flatMap((prefix, index) => within(prefix, files).map((place) => ({ ...place, isBeside: index > 0 })));
  const atRoot = (files: string[]) =>
    prefixes.includes('') ? [] : within('', files).map((place) => ({ ...place, isShared: true, mayFallBack: true }));

  const seen = new Set<string>();
  const unseen = (round: Place[]) => round.filter(({ url }) => !seen.has(url.href) && seen.add(url.href));

  yield unseen([...(path === '' ? [] : [{ url: address }]), ...own([FILES.card]).slice(0, 1)]);
  const isEndpoint = path !== '' && !namesJsonFile(address) && !`${path}/`.includes(WELL_KNOWN);
  const onPlatforms = (isEndpoint ? platformPlaces(address) : []).map(({ isUsual = false, ...place }) => ({
    ...place,
    mayFallBack: isUsual,
    isUnlikely: !isUsual,
  }));
  yield unseen([...own(CARD_FILES), ...onPlatforms.filter(({ isUnlikely }) => !isUnlikely), ...atRoot(CARD_FILES)]);
  yield unseen([
    ...onPlatforms.filter(({ isUnlikely }) => isUnlikely),
    ...own(OTHER_FILES),
    ...atRoot(OTHER_FILES),
    ...own([FILES.registration, ...LAST_RESORTS]),
  ]);
}

/** The files that are wanted beside a card, whether or not the card is there. */
export const companionsOf = ({ url, isShared, isUnlikely }: Place): URL[] =>
  isCardFile(url) && !isShared && !isUnlikely ? COMPANIONS.map((file) => beside(url, file)) : [];

const pathOf = (url: URL) => publicAddress(atPath(url, withoutTrailingSlashes(url.pathname))).slice(url.origin.length);

/** Whether an endpoint that a card at `home` gives is the address typed. Many deployed cards still say localhost. */
export function isSameEndpoint(given: string, home: URL, typed: URL): boolean {
  const endpoint = URL.parse(given, home.href);
  if (!endpoint?.protocol.startsWith('http')) return false;
  const isHere = [typed.host, home.host].includes(endpoint.host) || (isPrivateHost(endpoint) && !isPrivateHost(home));
  return isHere && pathOf(endpoint) === pathOf(typed);
}
