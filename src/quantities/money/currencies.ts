// Which currency a code, a word or a sign means.
import { data as ISO_4217 } from 'currency-codes';
import type { Scalar } from '../../json/values.ts';
import { decimalOf, isWhole, isZero, shiftDecimal } from '../decimals.ts';

/** Metals, funds and test codes have no smallest unit, though the library gives them an exponent of 0. */
const NO_EXPONENT = /^X(?:AG|AU|B[A-D]|DR|PD|PT|SU|TS|UA|XX)$/;
/** ISO 4217's exponents. Intl's are for display, and differ for HUF, IDR and others. */
const EXPONENTS = new Map(
  ISO_4217.filter(({ code }) => !NO_EXPONENT.test(code)).map(({ code, digits }) => [code, digits]),
);

const DOLLAR_COINS = ['USDC', 'USDT', 'PYUSD', 'DAI'];
const COINS = [...DOLLAR_COINS, 'EURC', 'BTC', 'ETH', 'SOL'];
/** Many codes are also words (ALL, TOP, TRY), so only these are recognised in lower case. */
const WORDS = new Map([
  ...[...'USD EUR GBP JPY CNY CHF CAD AUD NZD INR KRW SGD HKD BRL MXN SEK NOK DKK PLN XCR'.split(' '), ...COINS].map(
    (code) => [code.toLowerCase(), code] as const,
  ),
  ...Object.entries({ euro: 'EUR', euros: 'EUR', rmb: 'CNY', sat: 'sats', sats: 'sats', satoshis: 'sats' }),
]);

export const isNational = (code: string): boolean => EXPONENTS.has(code);
export const isCoin = (code: string): boolean => COINS.includes(code);

/** The currency that a word of a name or a text means. */
export const currencyOfWord = (word: string): string | undefined =>
  isNational(word) ? word : WORDS.get(word.toLowerCase());

interface Sign {
  /** What it means when nothing says otherwise. */
  usually?: string;
  mayBe: string[];
}
const only = (code: string): Sign => ({ usually: code, mayBe: [code] });
const DOLLAR = {
  usually: 'USD',
  mayBe: [...'USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP'.split(' '), ...DOLLAR_COINS],
};
const SIGNS = new Map<string, Sign>(
  Object.entries({
    $: DOLLAR,
    dollar: DOLLAR,
    dollars: DOLLAR,
    '€': { usually: 'EUR', mayBe: ['EUR', 'EURC'] },
    '£': { usually: 'GBP', mayBe: ['GBP', 'EGP'] },
    '¥': { mayBe: ['JPY', 'CNY'] },
    kr: { mayBe: ['SEK', 'NOK', 'DKK', 'ISK'] },
    '₹': only('INR'),
    '₩': only('KRW'),
    us$: only('USD'),
    a$: only('AUD'),
    au$: only('AUD'),
    ca$: only('CAD'),
    nz$: only('NZD'),
    hk$: only('HKD'),
    s$: only('SGD'),
    r$: only('BRL'),
  }),
);

export const signOf = (mark: string): Sign | undefined => SIGNS.get(mark.toLowerCase());

/**
 * An amount that signed terms count in the currency's smallest unit, in its main unit. Where the currency's decimals are
 * unknown, the amount stays as written. XCR is printed as written, as its makers print it.
 */
export function fromSmallestUnit(
  amount: Scalar,
  currency: string,
): { amount: string; currency: string; decimalsKnown: boolean } | undefined {
  const written = decimalOf(amount);
  if (written === undefined) return undefined;
  const code = currency.toUpperCase();
  const exponent = code === 'XCR' ? 0 : EXPONENTS.get(code);
  if (exponent === undefined) return { amount: written, currency, decimalsKnown: false };
  if (!isWhole(written)) return undefined;
  return { amount: isZero(written) ? '0' : shiftDecimal(written, -exponent), currency: code, decimalsKnown: true };
}
