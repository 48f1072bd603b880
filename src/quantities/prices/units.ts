// What a price is per: "call", "month", "1,000 tokens".
import { countOf, groupDecimal } from '../decimals.ts';
import { currencyOfWord } from '../money/currencies.ts';
import { isOneOf } from '../names.ts';
import { periodOfAdverb, timeUnitOf } from '../time-units.ts';

/** Any other second word may be a condition, as in "per month minimum". */
const DESCRIBES_A_UNIT =
  'api|tool|agent|skill|successful|completed|generated|active|input|output|cached|audio|video|gpu|cpu';
const UNIT = new RegExp(
  `^(?:([\\d,.]+(?: ?[km]\\b)?(?: million| thousand)?|million|thousand) )?((?:${DESCRIBES_A_UNIT}) )?([a-z]{1,20})$`,
);
const NOT_A_UNIT = isOneOf(
  '[km]|million|thousand|mille|mtok|cent|percent(age)?|bps|one|once|time|custom|variable|dynamic|fixed|flat|none',
);
const SPELLED_OUT = new Map(Object.entries({ req: 'request', msg: 'message', tx: 'transaction', gb: 'GB', mb: 'MB' }));

function oneUnit(phrase: string): string | undefined {
  const [, quantity, describes = '', word = ''] = UNIT.exec(phrase) ?? [];
  const count = quantity === undefined ? '1' : countOf(quantity);
  if (!word || !count || NOT_A_UNIT.test(word) || currencyOfWord(word)) return undefined;
  const time = periodOfAdverb(word) ?? timeUnitOf(word)?.unit;
  const noun = describes + (time ? time + (count === '1' ? '' : 's') : (SPELLED_OUT.get(word) ?? word));
  return count === '1' ? noun : `${groupDecimal(count)} ${noun}`;
}

/** The unit that a phrase in lower case names, such as "per_call", "1k tokens" or "seat/mo". */
export function unitOf(phrase: string): string | undefined {
  const words = phrase.replace(/[_-]/g, ' ').replace(/^per /, '');
  const units = words.split(/ ?\/ ?| per /).map(oneUnit);
  return units.length <= 2 && units.every(Boolean) ? units.join(' per ') : undefined;
}
