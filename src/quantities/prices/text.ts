// A text that is a price and nothing more: "€0.13", "0.02 USDC per call", "$1 - $5/month".
import type { Scalar } from '../../json/values.ts';
import { shortText } from '../reading.ts';
import { unitOf } from './units.ts';

export interface WrittenPrice {
  /** One number as it is written, or the two ends of a range. */
  numbers: (string | number)[];
  /** The signs and words that stand against the numbers, each of which has yet to prove a currency. */
  marks: string[];
  per?: string;
}

/** Endings that change nothing about the price. A test network's name is not among them. */
const HARMLESS_END =
  /(?: (?:flat|each|one[ -]time))?(?: (?:via x402|\(x402\)))?(?: on (?:base|solana|polygon|ethereum|arbitrum)(?: mainnet)?)?(?: (?:via x402|\(x402\)))?$/i;
const UNIT_STARTS = / ?\/ ?| (?:per|an?) | (?=(?:hourly|daily|weekly|monthly|yearly|annually)$)/i;
const AMOUNT = /^([^\d.,]*)([\d.,]*\d(?:e-\d+)?)([^\d.,]*)$/;

export function writtenPriceOf(value: Scalar): WrittenPrice | undefined {
  if (typeof value === 'number') return { numbers: [value], marks: [] };
  const text = shortText(value).replace(HARMLESS_END, '');
  const split = UNIT_STARTS.exec(text);
  const per = split ? unitOf(text.slice(split.index + split[0].length).toLowerCase()) : undefined;
  if (split && !per) return undefined;
  const ends = text.slice(0, split?.index).split(/ ?(?:(?<!\de)-|[–—]) ?| to /);
  const amounts = ends.flatMap((end) => {
    const [, before, number, after] = AMOUNT.exec(end) ?? [];
    return number ? { number, around: `${before ?? ''} ${after ?? ''}` } : [];
  });
  if (amounts.length !== ends.length || ends.length > 2) return undefined;
  const marks = amounts.flatMap(({ around }) => around.match(/[a-z]{3,}|[a-z]{0,2}[^\sa-z()]|[a-z]+/gi) ?? []);
  return { numbers: amounts.map(({ number }) => number), marks, per };
}
