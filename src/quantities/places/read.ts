// Where data is processed.
import type { Field } from '../fields.ts';
import { hasWords, NOTE } from '../names.ts';
import { type FieldReading, type Outcome, readingOf, shortText, withdrawn } from '../reading.ts';
import { type NamedScalar, scalarsOf, standsUnder } from '../scalars.ts';
import { isWithinPlace, placeCodeOf } from './codes.ts';

export interface Place {
  code: string;
  /** This place as it is written. */
  text: string;
  at: string;
}

const NAMES_A_PLACE = hasWords(
  'regions?|locations?|countr(y|ies)|residency|sovereignty|(processed|hosted|stored)_in|data_?cent(er|re)s?',
);
/** Inside a block on residency, these hold a place too. */
const HOLDS_A_PLACE = hasWords(
  'primary|secondary|default|backups?|failover|replicas?|storage|processing|inference|hosting|logs?|data|allowed|code|value|zones?',
);
/** Places where data does not go, and places of the law, the company or its customers. */
const ANOTHER_PLACE = hasWords(
  'no|not|non|never|exclu\\w+|except|outside|blocked|denied|deny|disallowed|forbidden|prohibited|restricted|unsupported',
  'jurisdictions?|law|legal|headquarters|company|controller|served|planned|upcoming|roadmap|enterprise',
);
const PLUMBING = hasWords('providers?|cloud|vendor|url|uri|link|contact|email|version|updated');
const SPEAKS_OF_PLACES = /\b(?:transfer\w*|outside|abroad|elsewhere|global\w*|worldwide|regions?|countr(?:y|ies))\b/i;
/** As a region, each of these is as often a continent. */
const CONTINENT = /^(?:af|as|me|na|sa)$/i;

/** "Germany", "EU only", "AWS eu-west-1", or "Germany (EU)" where the brackets only say what the place lies within. */
function codeOf(text: string): string | undefined {
  const [, place = '', area] = /^(?:aws[ :]|gcp[ :])?([^()]+?)(?:[ _-]only)?(?: \(([^()]+)\))?$/i.exec(text) ?? [];
  const code = placeCodeOf(place);
  return code && (area === undefined || isWithinPlace(code, placeCodeOf(area) ?? '')) ? code : undefined;
}

function placesIn({ field, name, value, list }: NamedScalar): Place[] | undefined {
  const whole = shortText(value);
  const items = codeOf(whole) ? [whole] : whole.split(/,? (?:and|or|&) | ?[,;/|+] ?/);
  const isCountry = name.includes('countr');
  // Alone, "no" is an answer and not Norway.
  if (!isCountry && !list && /^no$/i.test(whole)) return undefined;
  // Before the country's name, two letters are a state.
  if (/^(?!EU|UK)[A-Z]{2}, (?:USA|United States)$/.test(whole)) return undefined;
  const places = items.flatMap((text) => {
    const code = !isCountry && CONTINENT.test(text) ? undefined : codeOf(text);
    return code ? { code, text, at: field.at } : [];
  });
  return places.length === items.length ? places : undefined;
}

function judge(scalar: NamedScalar): Outcome<Place> {
  const { name, value, above, isLabel } = scalar;
  const isListed = isLabel || name === 'name';
  const isNamed = NAMES_A_PLACE.test(isListed ? (above.at(-1) ?? '') : name);
  if (!isNamed && (isLabel || PLUMBING.test(name))) return 'ignored';
  if (typeof value === 'boolean') return value && /transfer|global|cross|multi/.test(name) ? 'unread' : 'remark';
  if (standsUnder(scalar, ANOTHER_PLACE)) return 'remark';
  if (NOTE.test(name)) return SPEAKS_OF_PLACES.test(String(value)) || namesPlace(String(value)) ? 'unread' : 'remark';
  return (isNamed || HOLDS_A_PLACE.test(name) ? placesIn(scalar) : undefined) ?? 'unread';
}

/** Any capital past a sentence's first letter may begin the name of a place. */
const namesPlace = (sentence: string) => /\p{Lu}/u.test(sentence.slice(1));

export function readPlaces(fields: Field[]): FieldReading<Place> {
  const judged = scalarsOf(fields).map((scalar) => ({ ...scalar, outcome: judge(scalar) }));
  // Half a list of places would read as the whole.
  const broken = new Set(judged.filter(({ outcome }) => outcome === 'unread').map(({ list }) => list));
  return readingOf(judged.map((one) => (one.list && broken.has(one.list) ? withdrawn(one) : one)));
}
