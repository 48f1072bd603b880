// Ranges whose ends stand in two scalars. Either end alone would be a minimum or a cap, so both give a price or
// neither does.
import { compareDecimals } from '../decimals.ts';
import type { Field } from '../fields.ts';
import type { OwnPrice } from './amount.ts';
import { type Name, readName } from './names.ts';
import type { Member, Scope } from './scope.ts';
import { pricesIn } from './stated.ts';

const LOW = /(^|_)(?:min|minimum|from|low)(?:_|$)/;
const HIGH = /(^|_)(?:max|maximum|to|high)(?:_|$)/;

function rangeOf(ends: Field[], name: Name, scope: Scope): OwnPrice[] {
  const [from, to] = ends.map((field) => pricesIn({ field, name }, scope)?.find(({ end }) => !end));
  if (!from || !to || to.amount === '0' || compareDecimals(from.amount, to.amount) > 0) return [];
  if (from.amount !== '0' && (from.currency !== to.currency || from.per !== to.per)) return [];
  return [
    { ...to, amount: from.amount, at: from.at, end: 'low' },
    { ...to, end: 'high' },
  ];
}

/** `price_range: [1, 5]`. */
export const rangeInList = ({ field, name }: Member, scope: Scope): OwnPrice[] =>
  field.children.length === 2 && name.words.includes('range') ? rangeOf(field.children, name, scope) : [];

/** `min_price` with `max_price`, or `min` with `max` inside a price. `min_amount` and `max_amount` bound a payment. */
export function rangeAmong(members: Member[], scope: Scope): OwnPrice[] {
  const [low, high] = [LOW, HIGH].map((pattern) => members.find(({ name }) => pattern.test(name.words)));
  if (!low || !high) return [];
  const words = low.name.words.replace(LOW, '$1');
  if (words !== high.name.words.replace(HIGH, '$1')) return [];
  const isOfPrice = readName(words).isPrice || (scope.holder.isPrice && !words.includes('amount'));
  const name = readName(words || 'price');
  return isOfPrice && name.rest.length === 0 ? rangeOf([low.field, high.field], name, scope) : [];
}
