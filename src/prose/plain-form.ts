// The form of a text that cues are matched against.
import { countriesIn } from './places.ts';

/** Put before a country's name. Cues then need no list of countries, which would make each of them slow to compile. */
export const COUNTRY_MARK = 'countrynamed';

const UNITED_STATES = /\bU(?:\.S\.(?:A\b\.?)?|S\b(?!\$))/g;
const COIN = /(\d) (?!RP[SMD]|QP[SM]|TP[SM]|SMS|PDF|URL|API|USD)[A-Z]{3,5}(?= per\b)/g;
const UNPLAIN = /[*`_’‑–\n\u00a0]|n't|cannot| {2}/;
let countries: RegExp | undefined;

/** Lower case, without Markdown's marks or contractions. What only capitals can tell is kept: countries, and coins' symbols. */
export function plainForm(text: string): string {
  countries ??= new RegExp(`\\b(?:${countriesIn('en')})\\b`, 'g');
  const lower = text
    .replace(UNITED_STATES, 'usa')
    .replace(COIN, '$1 coins')
    .replace(countries, (name) => COUNTRY_MARK + name.replace(/\P{L}/gu, ''))
    .toLowerCase();
  if (!UNPLAIN.test(lower)) return lower;
  return lower
    .replace(/[*`]/g, '')
    .replace(/[‑–]/g, '-')
    .replaceAll('’', "'")
    .replace(/[\s_]{2,}|[^\S ]|_/g, ' ')
    .replace(/\bcan(?:'t|not)\b/g, 'can not')
    .replace(/\bwon't\b/g, 'will not')
    .replace(/n't\b/g, ' not');
}
