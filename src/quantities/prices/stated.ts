// The prices that one scalar states.
import type { Scalar } from '../../json/values.ts';
import { priceOfAsset } from '../money/assets.ts';
import { isOneOf, isRoute } from '../names.ts';
import { asPhrase } from '../reading.ts';
import { type Amount, amountsOf, type OwnPrice } from './amount.ts';
import { LABELS, type Name, PART_OF_THE_COST, readName } from './names.ts';
import { isPriceMap, type Member, namesAmount, offeringWithin, type Scope, settingFor } from './scope.ts';
import { type WrittenPrice, writtenPriceOf } from './text.ts';
import { saysFree } from './wording.ts';

const FREE: Amount[] = [{ amount: '0' }];
const ON_PAYING = /^(?:(?:micro)?payments?|billing|x402|subscription)$/;
const KIND_OF_FEE = isOneOf(PART_OF_THE_COST);
const TOKEN_SIDE = /^(?:input|output|prompt|completion)$/;

/**
 * Whether the name says that the value is the price of whatever holds it. A marked value has a currency or says
 * "free".
 */
function isThePrice(name: Name, scope: Scope, isMarked: boolean): boolean {
  if (name.role === 'note') return isMarked && (name.isPrice || scope.holder.isPrice);
  if (name.rest.length > 0 || name.role !== 'amount') return false;
  // A bare `rate` may be a share or a speed.
  if (/^rates?$/.test(name.words)) return isMarked;
  if (namesAmount(name) || name.words.includes('per_')) return true;
  if (name.per ?? name.currency ?? /^(?:value|default|flat|fixed|range)$/.test(name.words)) return scope.isInPrices;
  return isMarked && (scope.isInPrices || ON_PAYING.test(name.words));
}

/** Whether the name is that of something on a price list. A bare number needs more to show for it than "$5" does. */
function isOnPriceList({ field, name }: Member, scope: Scope, written: WrittenPrice, isMarked: boolean): boolean {
  if (name.role !== 'amount' || LABELS.includes(name.words) || !(isPriceMap(scope) || scope.isInPrices)) return false;
  if (/fee|cost/.test(scope.holder.words) && KIND_OF_FEE.test(name.words)) return false;
  // Models are priced by the thousand or the million, so their prices mean nothing without the unit.
  if (name.rest.some((word) => TOKEN_SIDE.test(word)))
    return (written.per ?? name.per ?? scope.setting.per) !== undefined;
  if (isMarked || (name.currency && name.isPrice)) return true;
  if (!isPriceMap(scope) || name.isCount || name.isPrice) return false;
  if (isRoute(field.name ?? '') || name.isPlan) return true;
  return scope.listsPrices;
}

/**
 * A whole amount counts atomic units in an x402 quote, and may do so wherever it stands beside a contract's address.
 */
function countsAtomicUnits({ words }: Name, value: Scalar, { isQuote, setting }: Scope): boolean {
  const isAtomicName =
    words === 'max_amount_required' || (words === 'amount' && (isQuote || setting.address !== undefined));
  return isAtomicName && /^\d+$/.test(String(value));
}

function quotedAmount(
  atomicAmount: Scalar,
  { isQuote, setting: { network, address, per } }: Scope,
): Amount[] | undefined {
  const price = isQuote && network && address ? priceOfAsset({ network, asset: address, atomicAmount }) : undefined;
  return price && (price.amount === '0' ? FREE : [{ ...price, ...(per && { per }) }]);
}

/** `free: true`, `paid: false`, or `model: "free"` in a block on paying. */
function declaresFree({ words, role }: Name, value: Scalar, scope: Scope): boolean {
  if (typeof value === 'boolean') return (value ? /^(?:is_)?free$/ : /^(?:is_)?paid$/).test(words);
  const isOnPaying = scope.isInPrices || words.includes('_') || ON_PAYING.test(scope.holder.words);
  return role === 'model' && isOnPaying && saysFree(value);
}

/** The amounts that a scalar writes, and its key if that names what they are for. */
function statedIn(member: Member, value: Scalar, scope: Scope): { amounts?: Amount[]; key?: string } {
  // Outside a quote, people write a plain price under x402's name for one.
  const name = member.name.words === 'max_amount_required' ? readName('amount') : member.name;
  if (declaresFree(name, value, scope)) return { amounts: FREE };
  if (name.isDoubtful || name.isQuota) return {};
  if (countsAtomicUnits(member.name, value, scope)) return { amounts: quotedAmount(value, scope) };

  const isFree = saysFree(value) || (/^(?:price|cost)$/.test(name.words) && asPhrase(value) === 'none');
  const written = isFree ? { numbers: [0], marks: [] } : writtenPriceOf(value);
  if (!written || (name.per && written.per && name.per !== written.per)) return {};

  const amounts = amountsOf(written, name.currency ?? scope.namedCurrency, settingFor(name, scope));
  const isMarked = isFree || written.marks.length > 0;
  if (isThePrice(name, scope, isMarked)) return { amounts };
  return isOnPriceList(member, scope, written, isMarked) ? { amounts, key: member.field.name } : {};
}

export function pricesIn(member: Member, scope: Scope): OwnPrice[] | undefined {
  const { value, at } = member.field;
  if (value === undefined || scope.isDoubtful || scope.isQuota) return undefined;
  if (scope.isOnOtherThings && !scope.isInPrices && !member.name.words.includes('pricing')) return undefined;
  const { amounts, key } = statedIn(member, value, scope);
  const isFreeTier = amounts?.[0]?.amount === '0' && (scope.isPlan || (key !== undefined && member.name.isPlan));
  const offering = key === undefined ? scope.offering : offeringWithin(scope.offering, key);
  return isFreeTier ? undefined : amounts?.map((amount) => ({ ...amount, ...(offering && { offering }), at }));
}
