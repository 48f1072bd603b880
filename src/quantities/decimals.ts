// Exact, non-negative decimals, kept as strings of digits so that money never passes through floating point.
import type { Scalar } from '../json/values.ts';
import { numberInWords } from '../words/text.ts';

/** Room for any 256-bit amount of a token. */
const MOST_CHARACTERS = 80;

function partsOf(decimal: string): [whole: string, fraction: string] {
  const [whole = '', fraction = ''] = decimal.split('.');
  return [whole, fraction];
}

/** Multiplies by a power of ten. Digits are kept: 1250 shifted by -2 is 12.50. */
export function shiftDecimal(decimal: string, places: number): string {
  const [whole, fraction] = partsOf(decimal);
  const point = whole.length + places;
  const digits = '0'.repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, '0');
  const [before, after] = [digits.slice(0, Math.max(0, point)), digits.slice(Math.max(0, point))];
  return (before.replace(/^0+/, '') || '0') + (after && `.${after}`);
}

/**
 * The decimal that a JSON number or a text writes. "1,234" and "1.234" are a thousand times apart from one country to
 * the next, so they give nothing unless the caller knows that the text is written the English way.
 */
export function decimalOf(value: Scalar | undefined, { isEnglish = false } = {}): string | undefined {
  if (typeof value === 'number') {
    // Beyond this, parsing the JSON has already changed the digits.
    return value <= Number.MAX_SAFE_INTEGER ? decimalOf(String(value), { isEnglish: true }) : undefined;
  }
  if (typeof value !== 'string' || value.length > MOST_CHARACTERS) return undefined;
  const text = value.trim();
  const [, mantissa, exponent] = /^(\d+(?:\.\d+)?)e([+-]?\d\d?)$/i.exec(text) ?? [];
  if (mantissa) return shiftDecimal(mantissa, Number(exponent));
  if (!isEnglish && /^[1-9]\d{0,2}[.,]\d{3}$/.test(text)) return undefined;
  if (/^(?:\d+|\d*\.\d+|[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?)$/.test(text))
    return shiftDecimal(text.replaceAll(',', ''), 0);
  if (!/^(?:\d+,\d\d?|0,\d+|[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?)$/.test(text)) return undefined;
  return shiftDecimal(text.replaceAll('.', '').replace(',', '.'), 0);
}

/** Negative, zero or positive, as `sort` wants it. */
export function compareDecimals(one: string, other: string): number {
  // Rounding never reverses an order, so only a tie needs the exact digits.
  const roughly = Math.sign(Number(one) - Number(other));
  if (roughly) return roughly;
  const places = Math.max(partsOf(one)[1].length, partsOf(other)[1].length);
  return Math.sign(Number(BigInt(shiftDecimal(one, places)) - BigInt(shiftDecimal(other, places))));
}

/** With commas between the thousands. */
export function groupDecimal(decimal: string): string {
  const [whole, fraction] = partsOf(decimal);
  return numberInWords(BigInt(whole)) + (fraction && `.${fraction}`);
}

export const isZero = (decimal: string): boolean => !/[1-9]/.test(decimal);
export const isWhole = (decimal: string): boolean => !decimal.includes('.');

/** A count as people shorten it: "1,000", "5k", "1.5M", "2 million". */
export function countOf(text: string): string | undefined {
  const [, digits, scale = ''] = /^([\d.,]*) ?(k|thousand|m|million)?$/i.exec(text) ?? [];
  const isWord = digits === '' && scale.length > 1;
  const decimal = decimalOf(isWord ? '1' : digits, { isEnglish: !digits?.includes('.') });
  const count = decimal && shiftDecimal(decimal, scale === '' ? 0 : /^m/i.test(scale) ? 6 : 3);
  return count && isWhole(count) && !isZero(count) ? count : undefined;
}
