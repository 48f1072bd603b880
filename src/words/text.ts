// This folder holds small pieces of English for pages, feeds and the terminal, and makes a stranger's text safe to show.

const DIGITS = new Intl.NumberFormat('en-US', { maximumFractionDigits: 20 });

export const numberInWords = (value: number | bigint): string => DIGITS.format(value);

export const clipped = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text;

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count < 1000 ? count : numberInWords(count)} ${count === 1 ? noun : plural}`;

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** "29 Aug 2026, 18:04 UTC". What is not a time with a zone is left as it is. */
export function timeInWords(text: string): string {
  const time = new Date(/^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/.test(text) ? text : NaN);
  if (Number.isNaN(time.getTime())) return text;
  return `${time.getUTCDate()} ${MONTHS[time.getUTCMonth()] ?? ''} ${time.getUTCFullYear()}, ${time.toISOString().slice(-13, -8)} UTC`;
}

/** A member's name, with its words apart. */
export const inWords = (key: string): string =>
  key
    .replace(/([a-z\d])([A-Z])(?=[a-z])/g, (_, before: string, capital: string) => `${before} ${capital.toLowerCase()}`)
    .replaceAll('_', ' ');

/** RFC 3339, to the second. */
export const timestamp = (time: Date): string => `${time.toISOString().slice(0, 19)}Z`;

/** Never cuts inside a word, and never leaves a number at the end without what follows it. */
export function clippedAtWord(text: string, most: number): string {
  if (text.length <= most) return text;
  const words = text
    .slice(0, most + 1)
    .split(/\s+/)
    .slice(0, -1);
  while (/\d/.test(words.at(-1) ?? '')) words.pop();
  return words.length > 0 ? `${words.join(' ')} …` : clipped(text, most);
}
