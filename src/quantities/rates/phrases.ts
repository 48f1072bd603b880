// A rate as a text writes it ("100 calls/hour per IP") or as a name does (`requests_per_minute`).
import { counted } from '../../words/text.ts';
import { countOf, groupDecimal } from '../decimals.ts';
import { currencyOfWord } from '../money/currencies.ts';
import { hasWords, isOneOf } from '../names.ts';
import { periodOfAdverb, timeUnitOf } from '../time-units.ts';

export interface WrittenRate {
  count: number;
  /** What is counted, where the source says: "requests", "tokens". */
  of?: string;
  /** "minute", "15 minutes". */
  per: string;
  /** The rate in words, with whatever says whom it applies to. */
  text: string;
}

const ABBREVIATIONS = new Map(
  Object.entries({
    rps: 'requests per second',
    rpm: 'requests per minute',
    rph: 'requests per hour',
    rpd: 'requests per day',
    qps: 'queries per second',
    tpm: 'tokens per minute',
  }),
);
const spelledOut = (phrase: string) =>
  phrase.replace(/(?<![a-z])[a-z]{3}\b/g, (word) => ABBREVIATIONS.get(word) ?? word);

const LEAD = '(?:[a-z][a-z -]{0,30}: )?(?:max(?:imum)? |up to |at most |no more than |limited to )?';
const COUNT = '(\\d[\\d,.]*(?:[km]\\b)?)(?: ?([a-z]+(?: [a-z]+)?))??';
const PERIOD = '(?: ?/ ?| (?:per|every|an?) )((?:\\d+ ?)?[a-z]+)';
const QUALIFIER = '(?:(?:/| per | for | on | ?\\()[a-z ()/-]{1,40})?';
const RATE = new RegExp(`^${LEAD}${COUNT}${PERIOD}${QUALIFIER}$`);

export const COUNTABLE = isOneOf(
  'requests|reqs?|calls|tokens|messages|queries|tasks|jobs|runs|searches|uploads|writes|reads|events',
);
/** Words that only hold a limit, and say nothing of whom it applies to. */
export const FILLER = isOneOf(
  'rate|ratelimit(s|ing)?|limit(s|ing|ations)?|quotas?|max(imum)?|throttling|constraints|restrictions|count|value|usage',
  'info|metadata|extensions|params|capabilities|skills|tools|endpoints|paths|tiers|plans|api',
);
/** Besides what is counted, a count's name may only say whom it applies to. */
const CALLER = isOneOf(
  'per|ip|user|key|agent|client|wallet|free|paid|pro|tier|default|anonymous|(un)?authenticated|public|global|burst|request',
);
const PERIOD_IN_NAME =
  /\bper ((?:\d+ ?)?(?:s|secs?|seconds?|m|mins?|minutes?|h|hours?|days?|week|month))\b|\b(hourly|daily|weekly|monthly)\b/;
const ON_MONEY = hasWords(
  'spend\\w*|budgets?|prices?|costs?|fees?|payments?|amount|withdraw\\w*|transfers?|deposits?|cents|dollars',
);

export const isOnMoney = (word: string): boolean => ON_MONEY.test(word) || currencyOfWord(word) !== undefined;

/** "minute" from "min", "1m" or "PT1M". In a rate limit, "m" is a minute. */
export function periodOf(phrase: string): string | undefined {
  const inSeconds = phrase.replace(/000 ?ms$/, 's');
  const [, digits = '1', word = ''] =
    /^(?:pt(?=\d)|p(?=\d+d$)|per[ _])?([1-9]\d{0,8})?[ _]?([a-z]+)$/.exec(inSeconds) ?? [];
  const unit = periodOfAdverb(word) ?? timeUnitOf(word === 'm' ? 'min' : word)?.unit;
  return unit && (digits === '1' ? unit : counted(Number(digits), unit));
}

export function rateInText(text: string): WrittenRate | undefined {
  const [, digits = '', of, period = ''] = RATE.exec(spelledOut(text.toLowerCase())) ?? [];
  const [count, per] = [countOf(digits), periodOf(period)];
  const isMiscounted = of?.split(' ').some((word) => isOnMoney(word) || /^(?:k|m|thousand|[mb]illion)$/.test(word));
  return count && per && !isMiscounted ? { count: Number(count), ...(of && { of }), per, text } : undefined;
}

/**
 * A bare count, whose period is in its name or else in the window beside it. `counts` is what its object is named
 * for.
 */
export function rateInName(name: string, count: string, window?: string, counts?: string): WrittenRate | undefined {
  const phrase = spelledOut(name.replaceAll('_', ' '));
  const [whole = '', period, adverb] = PERIOD_IN_NAME.exec(phrase) ?? [];
  const words = phrase
    .replace(whole, '')
    .split(' ')
    .filter((word) => word && !FILLER.test(word));
  const own = words.find((word) => COUNTABLE.test(word));
  const rest = words.filter((word) => word !== own);
  const per = whole ? periodOf(period ?? adverb ?? '') : rest.length === 0 ? window : undefined;
  if (!per || (!own && !rest.every((word) => CALLER.test(word)))) return undefined;
  const of = own ?? counts;
  const text = [groupDecimal(count), of, 'per', per, rest.length > 0 && `(${rest.join(' ')})`]
    .filter(Boolean)
    .join(' ');
  return { count: Number(count), ...(of && { of }), per, text };
}
