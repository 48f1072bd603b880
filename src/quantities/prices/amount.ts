// From one written amount and its setting to a price, or to nothing where the currency or the scale is not plain.
import { compareDecimals, decimalOf, isWhole, isZero } from '../decimals.ts';
import { testTokenName } from '../money/assets.ts';
import { currencyOfWord, isCoin, isNational, signOf } from '../money/currencies.ts';
import type { Setting } from './setting.ts';
import type { WrittenPrice } from './text.ts';

export interface OwnPrice {
  /** A decimal in the currency's main unit, with its digits as written. "0" is free, and has no currency. */
  amount: string;
  currency?: string;
  per?: string;
  offering?: string;
  /** Which end of a range this is. */
  end?: 'low' | 'high';
  at: string;
}
export type Amount = Omit<OwnPrice, 'offering' | 'at'>;

/** The one currency that the text's marks, the name and the setting all allow. */
function currencyOf(marks: string[], named: string | undefined, { currency, token }: Setting): string | undefined {
  const signs = marks.flatMap((mark) => signOf(mark) ?? []);
  const codes = marks.flatMap((mark) => currencyOfWord(mark) ?? []);
  const [code, ...others] = new Set(named ? [named, ...codes] : codes);
  if (others.length > 0) return undefined;
  if (!named && code && currency && code !== currency && isNational(code) && isNational(currency)) return undefined;
  const chosen = code ?? (currency !== undefined ? currency : signs.length > 0 ? signs[0]?.usually : token);
  return chosen && signs.every(({ mayBe }) => mayBe.includes(chosen)) ? chosen : undefined;
}

/** On a chain, a bare 10000 is far more often a cent in atomic units than ten thousand of anything. */
function mayBeSmallestUnits(amount: string, currency: string, isNamed: boolean, setting: Setting): boolean {
  if (!isWhole(amount) || currency === 'sats') return false;
  const isOnChain = isCoin(currency) || (!isNamed && setting.network !== undefined);
  return (!isNamed && setting.mayCountSmallest === true) || (isOnChain && compareDecimals(amount, '100') >= 0);
}

/**
 * Whether "1,500" can only be fifteen hundred: after a dollar or a pound sign, or in a currency that has no
 * fractions.
 */
function isWrittenInEnglish({ numbers, marks }: WrittenPrice, currency: string): boolean {
  if (/^(?:JPY|XCR|sats)$/.test(currency)) return !numbers.join().includes('.');
  return /^(?:USD.?|GBP)$/.test(currency) && marks.some((mark) => /^(?:us)?[$£]$/i.test(mark));
}

/** `named` is the currency that the field's name, or the name of what holds it, states. */
export function amountsOf(written: WrittenPrice, named: string | undefined, setting: Setting): Amount[] | undefined {
  const { numbers, marks } = written;
  if (setting.isUnclear || !marks.every((mark) => signOf(mark) ?? currencyOfWord(mark))) return undefined;
  const per = written.per ?? setting.per;
  const currency = currencyOf(marks, named, setting);
  const isEnglish = isWrittenInEnglish(written, currency ?? '');
  const amounts = numbers.flatMap((number) => decimalOf(number, { isEnglish }) ?? []);
  const [low, high] = amounts;
  if (low === undefined || amounts.length !== numbers.length) return undefined;
  if (high === undefined && isZero(low)) return [{ amount: '0' }];
  if (!currency || (high !== undefined && compareDecimals(low, high) >= 0)) return undefined;
  if (marks.length === 0 && amounts.some((one) => mayBeSmallestUnits(one, currency, named !== undefined, setting)))
    return undefined;
  // Dollars that are paid in a test network's tokens are not dollars.
  if (setting.isTest && isNational(currency)) return undefined;
  const shared = { currency: setting.isTest ? testTokenName(currency) : currency, ...(per && { per }) };
  if (high === undefined) return [{ amount: low, ...shared }];
  return [
    { amount: isZero(low) ? '0' : low, ...shared, end: 'low' },
    { amount: high, ...shared, end: 'high' },
  ];
}
