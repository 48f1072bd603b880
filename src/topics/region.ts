// Where is my data processed? An answer is a place, and a processor's place counts too.
import type { Cues } from '../prose/cues.ts';
import { isWithinPlace, placeCodeOf, readPlaces } from '../quantities/index.ts';
import { hasWords } from '../quantities/names.ts';
import { handlingPlaces, partialTerms } from './handling-terms.ts';
import {
  everyValue,
  type FieldRule,
  type Found,
  foundIn,
  IN_TERMS,
  inBrief,
  PRIVACY_PAGE,
  type Question,
  type Reader,
  type Value,
} from './topic.ts';

const FIELD_NAMES: FieldRule[] = [
  {
    name: hasWords(
      'residency|data_sovereignty|(processed|hosted|stored)_in',
      '(data|processing|storage|hosting)_(regions?|locations?|countr(y|ies))',
    ),
    unless: /(tax|user|customer|medical|visa)_residency/,
    within: 'anywhere',
  },
  {
    name: /(^|_)(regions?|locations?|jurisdictions?|countr(y|ies))$/,
    unless: hasWords('user|geo|track\\w*|collect\\w*'),
    within: ['privacy'],
  },
];

const HANDLE = `(stor(es?|ed|ing|age)|process(es|ed|ing)?|host(s|ed|ing)?|maintain(s|ed)?|held|kept|keeps?|housed|stays?|remains?|handled|sits?
|(?<!(who|you|that) )lives?
  |(?<!(who|you|that) )resides?)`;
const MOVE =
  '(transfer*|transmit*|sent|send|export(ed)?|moved?|delivered|routed|access(ed|ible)|disclosed?|shared?|replicated|backed up|mirrored|shipped|uploaded|pass(es|ed)?|pin(ned)?)';
const HANDLED =
  '(stored?|processe[sd]|hosted|kept|held|handled|lives|sits|transferred|sent|shipped|routed|pass(es)?|accessed)';
const MACHINES = `(servers?|data ?cent(er|re)s?|infrastructure|databases?|facilities|computers|systems|hosting|(sub ?)?processors?|providers?
  |machines|gpus?|cloud|vendors?|region)`;
const WITHIN = `((in(?! (accordance|compliance|line))|within|inside|to|into|out(side( of)?| of)|across) ~ {place}(?! (laws?|residents?|users)))`;
const ABROAD = `((other|another|different|foreign|third|any|multiple|various|many|several|number of) (countr(y|ies)|jurisdictions?)|(countr(y|ies)|jurisdictions?) (other than|outside|that|which|whose)|region ~ (choose|select|pick|choice)|(choose|select|pick) the region|wherever (we|our)
  |(outside|out) (of )?(your|the|their) ~ (country|state|jurisdiction|province|region)|(anywhere in|around|throughout|across|all over) the (world|globe)
  |overseas|abroad|internationally|worldwide|globally|a?cross (international |national )?(borders?|boundaries)|domestically|in region)`;
const CLOUD = '(aws|amazon web services|gcp|google cloud|azure|hetzner|ovh*|scaleway|digitalocean)';
const NATIONAL =
  '(european|american|canadian|australian|british|swiss|german|french|dutch|irish|swedish|finnish|norwegian|indian|japanese)';
const DONE_BY_US = '(is|are|be|being|stays?|remains?|resides?|we|our|all|your|their)';
const WHERE_PEOPLE_ARE = `(residents?|users?|individuals?|customers?|you( are)?|those|people|persons|subjects)( who are)?( located| based| residing)?
   (in|within|outside)(?!.{0,400}(stor|process|transfer|host))`;

/** How people say where data is processed and stored. */
const cues: Cues = {
  words: `{place}|countr(y|ies)|jurisdictions?|outside|region|world*|glob*|overseas|abroad|internationally|borders|leaves?|locally|device
    |your (own )?(machine|servers?)|our (servers|data ?cent*)|harbou?r|shield|framework|clauses|${NATIONAL}|border|boundaries|wherever|domestically|computer|phone`,
  heading: `(international|cross border|overseas|global) ~ (transfers?|users|visitors|processing|operations)|data (transfers?|location)|residency
    |transfers? of ~ (data|information)|where ~ (stored?|process*|host*|kept|keep)|(storage|server|hosting|processing) (locations?|regions?)|^hosting$`,
  rules: [
    {
      weight: 9,
      says: [
        `${HANDLE} … ${WITHIN} & {data} & ${DONE_BY_US} & !${WHERE_PEOPLE_ARE}`,
        `${MOVE} … ${WITHIN} & {data} & ${DONE_BY_US} & !${WHERE_PEOPLE_ARE}|marketing|send (us|an?|your request)|(money|funds|payments?|wire|bank) transfers?`,
        `${MACHINES} ~ (located|based|hosted|situated|are|is|run|reside) ${WITHIN}|(servers?|data ?cent(er|re)s?|facilities|gpus) ${WITHIN} & our|we|us|your|its|all|runs?|hosted|served`,
        `(servers?|machines|computers) (that|which) … (located|situated|hosted|rent|lease|own) ${WITHIN}`,
        `((data|storage|server|hosting) (location|region)|data ?cent(er|re))s?: ~ {place}|our ~ region is {place}|(not|never|no) … exported from ~ {place}`,
        `(european|american|{place} based) ~ (data ?cent(er|re)s?|servers|cloud|hosting) & ${HANDLE}|${MOVE}`,
        `(is|are|fully|entirely) ~ (hosted|operated|deployed|run) … (in|from|within) ~ {place}|(^|(service|api|agent|we) )(hosted|runs?|deployed) … in ~ {place}`,
        `(processing|inference|storage|hosting) ~ (happens|occurs|takes? place|is (done|carried out|performed)) … (${WITHIN}|in an? member state)`,
        `{place} (only |based )?(hosted|data residency|data ?cent(er|re)s?|servers)|data residency … {place}|(never|not|no data|nothing) (ever )?leaves? ~ {place}|${CLOUD}('s)?,? [(]?(in |(north|south|east|west|central) )?{place}`,
      ],
    },
    {
      weight: 6.5,
      says: [
        `(${HANDLE}|${MOVE}|${MACHINES}) … ${ABROAD} & {data} & (is|are|be|being|we|may|will|to)( {word}){0,2} (${HANDLE}|${MOVE}|located)|transfer of`,
        `(cross border|international|overseas) transfers? of … may|${MOVE} to ~ third countr(y|ies)|will cross ~ borders & !learn|see`,
        `(collected|gathered|used|processes)( and {word})? ${WITHIN} & your? ~ {data}|processes data|{data} you & !${WHERE_PEOPLE_ARE}|marketing`,
        '(never|not|nothing|no data) (ever )?leaves? (your|the) ~ (device|machine|computer|network|browser|premises|infrastructure|vpc)',
        '{data} … (stored|processed|kept|stays?|remains?) ~ (locally|on device|on your (own )?(device|phone|machine|servers?))|(runs|happens) (entirely |fully )?(locally|on device|on your own (computer|machine|device)) & !cookies?|keys?|browser',
      ],
    },
    {
      weight: 5.5,
      says: [
        `(^|and |, )hosted in ~ {place}|(your|customer) data (stays|remains) in the region|${NATIONAL} (servers|data ?cent(er|re)s?|hosting|infrastructure)|(api|service|agent|endpoint|it) is ~ served from ~ {place}|^(regions?|hosting): ~ {place}`,
        '{place} (only|based) (processing|hosting|storage|inference|infrastructure)|(compute|processing|storage|inference) is (in ~ {place}|(done )?on device)|^servers (located |based )?in ~ {place}',
      ],
    },
    {
      weight: 3,
      in: ['privacy'],
      says: [
        '(we are|is) ~ (based|located|headquartered) in ~ {place}|is an? {place} (based )?company & !if|authority|representative',
        '(site|website|services?|app) (is|are) ~ (provided|offered|maintained|controlled|based) (in|from) ~ {place}',
        'our (servers|data ?cent(er|re)s?) (is|are) (located |based )?in (?!(an?|secure*|locked|controlled) ){word}',
        '(governed by|subject to) ~ {place} ({word} )?laws?|laws of ~ {place} & {data} & collect*|stor*|process*|transfer* & !rights?|residents?',
        'safe harbou?r|privacy shield|data privacy framework|standard contractual clauses & compl(y|ies)|adheres?|certifie[ds]|participates?|rel(y|ies)|abides?|transfer*',
      ],
    },
    { weight: 2, says: ['{place}', `${ABROAD} & {data}`], underHeading: true },
  ],
  lastResort: [
    `${WITHIN}|${ABROAD}|from ~ {place} & ${HANDLED}|${MACHINES}|staff|team|operations|its use & {data} & !${WHERE_PEOPLE_ARE}|ship|write|mail|address|send (us|your request)|^if you (live|are)|authorities`,
    `${WITHIN}|${ABROAD} & ${MACHINES} & we|our & !${WHERE_PEOPLE_ARE}`,
    `(choose|select|pick) the region|(countries|jurisdictions) (where|in which) we & ${HANDLE}`,
    `subject to ~ {place} laws?|laws? … (your|home) ~ country & {data} & ${HANDLE}|authorities`,
  ],
  translated: [
    { weight: 8, says: ['{host} & {country}|{abroad} & {data}'] },
    { weight: 6, says: ['{host} & {country}|{abroad}'], in: ['privacy'] },
  ],
  adjustments: [
    [1, 'servers?|data ?cent(er|re)s?|stored?|stores|hosted'],
    [0.5, '{content}'],
    [0.5, '(in|to) (the )?{country}'],
    [-3, 'principles|adequacy decisions?|safeguards?|contractual clauses|frameworks?|cookies?|google analytics'],
    [
      -8,
      '{signpost}|rights? to|complaints?|supervisory|courts?|arbitration|child(ren)?|embargo*|prohibited|california residents?',
    ],
    [
      -12,
      '(data|information) of ~ (individuals|people|residents) in|(customers|users|residents) in (california|vermont|nevada)',
    ],
  ],
  sources: { privacy: 1.5, terms: 1, card: 0.5 },
};

interface Region extends Value {
  /** An ISO 3166 code in lower case, or `eu` or `eea`. */
  code: string;
  /** The other service that processes the data there. */
  processor?: string;
}

const placesIn = (list: string[] = [], at: string, suffix: string): Region[] =>
  list.map((text, index) => ({
    code: placeCodeOf(text) ?? text.toLowerCase(),
    text: text + suffix,
    at: `${at}/processed_in/${index}`,
  }));

function read({ doc, ownFields }: Reader): Found<Region> {
  const places = handlingPlaces(doc);
  const own = foundIn(
    ownFields(doc.sections.handling?.own_words?.region, '/sections/handling/own_words/region').map(readPlaces),
  );
  const ofAgent = [...places.flatMap(({ terms, at, scope }) => placesIn(terms.processed_in, at, scope)), ...own.values];
  const processors = places.flatMap(({ terms, at }) =>
    (terms.processors ?? []).map((one, index) => ({ ...one, at: `${at}/processors/${index}` })),
  );
  const ofProcessors = processors.flatMap(({ processed_in, at, service, domain }) => {
    const processor = service ?? domain ?? 'a processor';
    return placesIn(processed_in, at, ` (by ${processor})`).map((place) => ({ ...place, processor }));
  });
  const isUnplaced = processors.some(({ processed_in }) => !processed_in);
  // Where a processor works does not say where the agent itself does.
  const asRemarks = ofProcessors.map(({ at, code, processor }) => ({
    name: `Processor: ${processor}`,
    at,
    value: code,
    children: [],
  }));
  return {
    values: ofAgent.length > 0 ? [...ofAgent, ...ofProcessors] : [],
    doubts: [
      ...own.doubts,
      partialTerms(doc, (terms) => terms.processed_in),
      isUnplaced && 'a processor that it names has no stated place',
    ],
    remarks: [...own.remarks, ...asRemarks],
  };
}

const isAmong = ({ code }: Region, areas: string[]) => areas.some((area) => isWithinPlace(code, area));

export const region: Question<Region> = {
  name: 'region',
  question: 'Where is it processed?',
  label: 'Region',
  silence: {
    path: 'handling.processed_in',
    words: 'where your data is processed',
    question: 'In which countries or regions is our data processed?',
  },
  changes: /^handling\.(processed_in|processors|own_words\.region)(\.|$)/,
  fields: { section: 'handling', member: 'region', names: FIELD_NAMES, read: readPlaces },
  cues,
  read,
  summary: (places) => inBrief(places, ', '),
  isWorse(before, after) {
    const areas = [...new Set(before.map(({ code }) => code))];
    return after.some((place) => !isAmong(place, areas));
  },
  requirement: {
    example: '=eu|de',
    label: 'Processes it only in',
    parse(text) {
      const areas = text.startsWith('=')
        ? text
            .slice(1)
            .split('|')
            .map((one) => placeCodeOf(one.trim()))
        : [undefined];
      return areas.every((area) => area !== undefined) ? everyValue((place) => isAmong(place, areas)) : undefined;
    },
  },
  advice: {
    field: { dataResidency: ['eu'] },
    page: PRIVACY_PAGE,
    signed: [IN_TERMS, { confidentiality: { processed_in: ['eu'] } }],
  },
};
