// Units of time, as prices, rates and retention periods spell them.

export const DAY = 86_400;

/** A month and a year are as long as they can be, so that a period is never understated. */
const UNITS = [
  { unit: 'millisecond', seconds: 0.001, spelled: /^(ms|millis|milliseconds?)$/ },
  { unit: 'second', seconds: 1, spelled: /^(s|secs?|seconds?)$/ },
  { unit: 'minute', seconds: 60, spelled: /^(mins?|minutes?)$/ },
  { unit: 'hour', seconds: 3600, spelled: /^(h|hrs?|hours?)$/ },
  { unit: 'day', seconds: DAY, spelled: /^(d|days?)$/ },
  { unit: 'week', seconds: 7 * DAY, spelled: /^(w|wks?|weeks?)$/ },
  { unit: 'month', seconds: 31 * DAY, spelled: /^(mos?|mths?|months?)$/ },
  { unit: 'year', seconds: 366 * DAY, spelled: /^(y|yrs?|years?|annum)$/ },
];
export type TimeUnit = (typeof UNITS)[number];

/** A lone "m" is no unit here, since it may be a minute or a month. */
export const timeUnitOf = (word: string): TimeUnit | undefined => UNITS.find(({ spelled }) => spelled.test(word));

const ADVERBS = new Map(
  Object.entries({ hourly: 'hour', daily: 'day', weekly: 'week', monthly: 'month', yearly: 'year' }),
)
  .set('annual', 'year')
  .set('annually', 'year');

/** "month" for "monthly". */
export const periodOfAdverb = (word: string): string | undefined => ADVERBS.get(word);
