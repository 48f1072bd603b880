// How often an agent may be called.
import { getOrMake } from '../../runtime/get-or-make.ts';
import { clipped, inWords } from '../../words/text.ts';
import { countOf } from '../decimals.ts';
import type { Field } from '../fields.ts';
import { asWords, hasWords, NOTE } from '../names.ts';
import { asPhrase, type FieldReading, type Outcome, readingOf, shortText } from '../reading.ts';
import { type NamedScalar, scalarsOf, standsUnder } from '../scalars.ts';
import { COUNTABLE, FILLER, isOnMoney, periodOf, rateInName, rateInText, type WrittenRate } from './phrases.ts';

export interface Rate extends WrittenRate {
  at: string;
}

const WINDOW =
  /^(?:(?:rate_limit_|time_)?(?:window|period|interval)|per|unit|duration)(?:_(?:in_)?(ms|seconds?|secs?|s|minutes|hours))?$/;
const SCOPES = ['scope', 'per', 'by', 'key', 'applies_to', 'tier', 'plan'];
const NOT_A_LIMIT = hasWords(
  'remaining|used|current|average|avg|min(?=_)|minimum|retry|reset|recommended|stats|metrics|performance',
);
const PLUMBING = hasWords('url|uri|link|docs?|headers?|contact|email|version|status|code');
const NAMES_A_RATE = /(?:^|_)(?:rate|quota|per_)/;
const MENTIONS_A_RATE = /\d ?[a-z]{0,12} ?(?:\/|per )/i;

/** The one window that an object states: `window: "1m"` or `window_seconds: 60`. A number with no unit spoils it. */
function windowIn(members: Map<string, Field>): string | undefined {
  const phrases = [...members].flatMap(([name, { value }]) => {
    const [isWindow, unit = ''] = WINDOW.exec(name) ?? [];
    return isWindow ? asPhrase(`${String(value)} ${unit}`) : [];
  });
  const [only, ...others] = phrases.filter((phrase) => /\d/.test(phrase) || periodOf(phrase));
  return only && others.length === 0 ? periodOf(only) : undefined;
}

/** The tier, route or scope that the names and fields around a rate confine it to. */
function qualifiersOf(names: string[], beside: Map<string, Field>): string {
  const isTelling = (name: string) =>
    asWords(name)
      .split('_')
      .some((word) => word && !FILLER.test(word));
  const scopes = SCOPES.flatMap((name) => {
    const scope = shortText(beside.get(name)?.value);
    return scope && !periodOf(scope.toLowerCase()) ? `${inWords(name)} ${scope}` : [];
  });
  return [...names.filter(isTelling).map((name) => clipped(name, 80)), ...scopes].join(', ');
}

function ratesIn(scalar: NamedScalar, window: string | undefined): Rate[] | undefined {
  const { field, name, value, above, headings, beside } = scalar;
  const count = countOf(shortText(String(value)));
  const counts = above.slice(-1).find((outer) => COUNTABLE.test(outer));
  const written = count
    ? [rateInName(name, count, window, counts)]
    : shortText(value)
        .split(/[,;] | and /)
        .map(rateInText);
  if (!written.every((rate) => rate !== undefined)) return undefined;
  const ownName = count || NOTE.test(name) ? [] : [field.name ?? scalar.list?.name ?? ''];
  const qualifiers = qualifiersOf([...headings, ...ownName], beside);
  return written.map((rate) => ({ ...rate, text: rate.text + (qualifiers && ` (${qualifiers})`), at: field.at }));
}

function judge(scalar: NamedScalar, window: string | undefined): Outcome<Rate> {
  const { name, value, above, beside, isLabel } = scalar;
  if (isLabel || PLUMBING.test(name) || (name === 'enabled' && value === true && beside.size > 1)) return 'ignored';
  const isSpending = beside.has('currency') || [...above, name].some((words) => words.split('_').some(isOnMoney));
  if (isSpending || beside.get('enabled')?.value === false || standsUnder(scalar, NOT_A_LIMIT)) return 'remark';
  const rates = ratesIn(scalar, window);
  if (rates) return rates;
  if (window && (WINDOW.test(name) || SCOPES.includes(name))) return 'ignored';
  return NAMES_A_RATE.test(name) || MENTIONS_A_RATE.test(String(value)) ? 'unread' : 'remark';
}

export function readRates(fields: Field[]): FieldReading<Rate> {
  const windows = new Map<Map<string, Field>, { period?: string }>();
  const windowBeside = ({ beside }: NamedScalar) =>
    getOrMake(windows, beside, () => ({ period: windowIn(beside) })).period;
  return readingOf(
    scalarsOf(fields).map((scalar) => ({ field: scalar.field, outcome: judge(scalar, windowBeside(scalar)) })),
  );
}
