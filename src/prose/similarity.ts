// How alike two sentences are, for showing near-duplicates once and for pairing a changed sentence with its earlier form.
import { ENGLISH } from './english.ts';
import { expressionOf } from './phrase.ts';
import { plainForm } from './plain-form.ts';

/** A word, a number, or one character of a script that has no spaces. */
const TOKEN = /[\u3040-\u9fff]|\d+(?:[.,]\d+)*|[^\s!-@[-`{-¿\u2000-\u303f\u3040-\u9fff\uff00-\uff20]+/g;

const tokensOf = (text: string) => new Set(plainForm(text).match(TOKEN));

/** The share of their words that two texts have in common, from 0 to 1. Case, order and punctuation do not count. */
export function similarity(a: string, b: string): number {
  const [first, second] = [tokensOf(a), tokensOf(b)];
  const size = first.size + second.size;
  return size === 0 ? Number(a === b) : (2 * first.intersection(second).size) / size;
}

let particulars: RegExp | undefined;

function particularsOf(text: string): string {
  particulars ??= expressionOf('{amount}|{period}|\\d+([.,]\\d+)?[a-z]{0,2}|{not}|{place}', ENGLISH, 'g');
  return plainForm(text).match(particulars)?.join() ?? '';
}

const holds = (whole: string, part: string) => part.length >= 40 && whole.includes(part);

/** Two sentences that differ in a figure, a place or a "not" say different things, however alike they look. */
export const isNearDuplicate = (a: string, b: string): boolean =>
  a === b || holds(a, b) || holds(b, a) || (similarity(a, b) >= 0.8 && particularsOf(a) === particularsOf(b));
