// How long data is kept.
import { counted, inWords } from '../words/text.ts';
import { decimalOf } from './decimals.ts';
import type { Field } from './fields.ts';
import { hasWords, isOneOf, NOTE } from './names.ts';
import { asPhrase, type FieldReading, type Outcome, readingOf, valuesIn, withdrawn } from './reading.ts';
import { type NamedScalar, scalarsOf, standsUnder } from './scalars.ts';
import { DAY, type TimeUnit, timeUnitOf } from './time-units.ts';

export interface Duration {
  /**
   * Never less than the period: a fraction for hours, 0 where nothing is kept, and `Infinity` where there is no
   * bound.
   */
  days: number;
  /** As written. A bare number is given with the unit that its name states. */
  text: string;
  at: string;
}

const NUMBER_WORDS = new Map([
  ...'zero one two three four five six seven eight nine ten eleven twelve'
    .split(' ')
    .map((word, n) => [word, n] as const),
  ...Object.entries({ a: 1, an: 1, fourteen: 14, thirty: 30, sixty: 60, ninety: 90 }),
]);
const LEAD = '(?:(?:deleted|purged|erased) (?:after|within) |(?:kept|retained|stored) (?:for )?|after |for )?';
const AT_MOST = '(?:up to |at most |no (?:more|longer) than |max(?:imum)?(?: of)? |within |<=? ?|≤ ?)?';
/** Of a range such as "30-90 days", the longer end is the limit. */
const PERIOD = new RegExp(
  `^${LEAD}${AT_MOST}(?:(\\d+) ?(?:-|–|to) ?)?([\\d.,]+|[a-z]+(?=[ _-]))[ _-]?(?:calendar )?([a-z]+)(?: max(?:imum)?| at most| retention)?$`,
);
const ISO_PERIOD = /^p(?=.*\d)(?:(\d+)y)?(?:(\d+)m)?(?:(\d+)w)?(?:(\d+)d)?(?:t(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?)?$/;
const ISO_UNITS = ['year', 'month', 'week', 'day', 'hour', 'minute', 'second'];

const NO_BOUND = isOneOf(
  '((kept|retained|stored) )?(indefinite(ly)?|forever|permanent(ly)?)|unlimited|perpetual|never deleted',
);
const NOTHING_KEPT = isOneOf(
  '(zero|no) (data )?(retention|storage)|(not|never) (stored|retained|kept)|(no data|nothing) (is )?(stored|retained|kept)',
);
/** Under these names, "none" and 0 may as well mean that nothing is ever deleted. */
const ON_DELETING = /(?:^|_)(?:delet|purge|expir|ttl)/;
const ON_A_RULE = hasWords('polic(y|ies)|limits?|enabled|active|zero|no');
/** Periods that are no upper limit, or hold only for some callers. */
const NOT_A_LIMIT = hasWords('min|minimum|least|grace|notice|review\\w*|options?|available|enterprise|premium|opt_in');
/** Names that speak of all data, and not of one kind. */
const ALL_DATA = isOneOf(
  '((zero|no|max|default|user|customer)_)?(data_)?(retention|retain(s|ed)?|kept)(_data|_for|_period|_policy)?(_max)?(_days|_hours)?',
  '(max_)?(days|hours)|period|duration|value|type|mode|policy',
);
const PLUMBING = hasWords('units?|url|uri|link|contact|email|version|updated|encrypt\\w+');
const SPEAKS_OF_TIME = /\d|\b(?:hours?|days?|weeks?|months?|years?|until|longer|indefinite\w*|forever|permanent\w*)\b/i;

const inDays = (count: number, unit: TimeUnit | undefined) => unit && (count * unit.seconds) / DAY;

function daysInText(phrase: string): number | undefined {
  if (NO_BOUND.test(phrase)) return Infinity;
  if (NOTHING_KEPT.test(phrase.replace(/[_-]/g, ' '))) return 0;
  const iso = ISO_PERIOD.exec(phrase);
  if (iso) return ISO_UNITS.reduce((sum, unit, n) => sum + (inDays(Number(iso[n + 1] ?? 0), timeUnitOf(unit)) ?? 0), 0);
  const [, shorter = 0, written = '', unit = ''] = PERIOD.exec(phrase) ?? [];
  const count = NUMBER_WORDS.get(written) ?? Number(decimalOf(written, { isEnglish: !written.includes('.') }));
  return count >= Number(shorter) ? inDays(count, timeUnitOf(unit)) : undefined;
}

/** The unit that ends a number's name, stands beside it, or ends the name of its object. */
function unitOf({ name, above, beside }: NamedScalar): TimeUnit | undefined {
  const ending = (words = '') => timeUnitOf(/(?:^|_)([a-z]{2,})(?:_max)?$/.exec(words)?.[1] ?? '');
  if (/(?:^|_)(?:business|working|per)_/.test(name)) return undefined;
  const stated = asPhrase((beside.get('unit') ?? beside.get('units') ?? beside.get('retention_unit'))?.value);
  const takesUnit = /(?:^|_)(?:value|amount|duration|period|retention|max)$/.test(name);
  return ending(name) ?? (takesUnit ? timeUnitOf(stated) : undefined) ?? ending(above.at(-1));
}

/** Whether a value says "none", under a name that makes this mean that nothing is kept. */
function keepsNothing(scalar: NamedScalar): boolean {
  const { name, value } = scalar;
  if (standsUnder(scalar, ON_DELETING) || ON_A_RULE.test(name)) return false;
  if (/^(?:0|none|zero)$/.test(asPhrase(String(value)))) return true;
  return /^(?:no|false)$/.test(asPhrase(String(value))) && /reten|retain|stor|kept/.test(name);
}

function durationOf(scalar: NamedScalar): Omit<Duration, 'at'> | undefined {
  const { name, value } = scalar;
  const [phrase, text] = [asPhrase(value), String(value)];
  if (/^(?:zero|no)_(?:data_)?retention$/.test(name))
    return value === true ? { days: 0, text: inWords(name) } : undefined;
  if (phrase === 'never' && /(?:^|_)deleted?(?:_after)?$/.test(name)) return { days: Infinity, text };
  const [count, unit] = [Number(decimalOf(value)), unitOf(scalar)];
  const withUnit = unit && count >= 0 ? counted(count, unit.unit) : text;
  if (keepsNothing(scalar)) return { days: 0, text: withUnit };
  const days = count > 0 ? inDays(count, unit) : daysInText(phrase);
  return days === undefined ? undefined : { days, text: withUnit };
}

function judge(scalar: NamedScalar): Outcome<Duration> {
  const { field, name, value } = scalar;
  if (scalar.isLabel || PLUMBING.test(name)) return 'ignored';
  const duration = standsUnder(scalar, NOT_A_LIMIT) ? undefined : durationOf(scalar);
  if (duration) return [{ ...duration, at: field.at }];
  if (typeof value === 'boolean') return value && !/enabled|delet|purge/.test(name) ? 'unread' : 'remark';
  return NOTE.test(name) && !SPEAKS_OF_TIME.test(String(value)) ? 'remark' : 'unread';
}

function speaksOfAllData({ name, above }: NamedScalar): boolean {
  const start = above.findIndex((outer) => /reten|retain/.test(outer));
  return ALL_DATA.test(name) && (start < 0 || above.slice(start).every((outer) => ALL_DATA.test(outer)));
}

export function readDurations(fields: Field[]): FieldReading<Duration> {
  const judged = scalarsOf(fields).map((scalar) => ({ ...scalar, outcome: judge(scalar) }));
  // That one kind of data is not kept does not say that nothing is.
  const isAnswer = judged.some((one) => valuesIn(one).some(({ days }) => days > 0 || speaksOfAllData(one)));
  return readingOf(isAnswer ? judged : judged.map(withdrawn));
}
