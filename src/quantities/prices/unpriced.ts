// What becomes of a scalar that states no price: whether it may hide one, is only worth quoting, or is plumbing.
import type { Scalar } from '../../json/values.ts';
import { decimalOf, isWhole } from '../decimals.ts';
import type { Outcome } from '../reading.ts';
import { LABELS, type Name, NUMERIC_PLUMBING } from './names.ts';
import { isPriceMap, type Member, namesAmount, type Scope } from './scope.ts';
import { isSimpleModel, isWayToPay, mentionsAmount, mentionsCharging, mentionsMoney, mentionsPlan } from './wording.ts';

function judgeFlag({ words, isDoubtful, isPlan }: Name, value: boolean): Outcome<never> {
  if (value && (isDoubtful || isPlan || mentionsPlan(words))) return 'unread';
  return /^(?:(?:is_)?(?:free|paid)|payment_required|requires_payment)$/.test(words) ? 'remark' : 'ignored';
}

function judgeNumber(name: Name, value: Scalar, scope: Scope): Outcome<never> {
  if (name.role === 'setting' || NUMERIC_PLUMBING.test(name.words) || name.words === 'x402') return 'ignored';
  const decimal = decimalOf(value);
  const isCount = decimal !== undefined && isWhole(decimal) && (name.isCount || name.isQuota || scope.isQuota);
  const mayBeMoney =
    name.isDoubtful || scope.isDoubtful || name.currency !== undefined || (name.isPrice && !name.isQuota);
  if (mayBeMoney || !isCount) return 'unread';
  return scope.isInPrices ? 'remark' : 'ignored';
}

/** Whether a price was to be expected here, so that any other text stands in its place. */
function expectsPrice({ field, name }: Member, scope: Scope): boolean {
  const isListed = scope.isInPrices && isPriceMap(scope) && field.name !== undefined;
  return name.role === 'amount' && (name.isPrice || namesAmount(name) || name.isPlan || isListed);
}

function judgeText(member: Member, text: string, scope: Scope): Outcome<never> {
  const { field, name } = member;
  if (mentionsMoney(text)) return 'unread';
  if (field === scope.label) return scope.isPlan ? 'remark' : 'ignored';
  if (name.role === 'plumbing')
    return scope.isInPrices && mentionsPlan(text) && text.includes(' ') ? 'unread' : 'ignored';
  if (name.role === 'setting' || (LABELS.includes(name.words) && !name.isPlan)) return 'ignored';
  // On a price list, "x402" says that this entry is paid for.
  if (isWayToPay(text)) return name.rest.length > 0 && expectsPrice(member, scope) ? 'unread' : 'ignored';
  if (name.isQuota || scope.isQuota) return scope.isInPrices ? 'remark' : 'ignored';
  if (isSimpleModel(text)) return 'remark';
  if (mentionsAmount(text) || mentionsPlan(text) || expectsPrice(member, scope)) return 'unread';
  return scope.isInPrices || name.isPrice || mentionsCharging(text) ? 'remark' : 'ignored';
}

export function judgeUnpriced(member: Member, value: Scalar, scope: Scope): Outcome<never> {
  if (typeof value === 'boolean') return judgeFlag(member.name, value);
  const isNumber = typeof value === 'number' || /^\d[\d.,]*$/.test(value);
  return isNumber ? judgeNumber(member.name, value, scope) : judgeText(member, value, scope);
}
