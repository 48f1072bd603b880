// What the objects and lists around an amount make of it: what it is for, and whether it is a price at all.
import { clipped } from '../../words/text.ts';
import { decimalOf, isWhole } from '../decimals.ts';
import type { Field } from '../fields.ts';
import { hasWords, isRoute } from '../names.ts';
import { isPlaceholder } from '../placeholders.ts';
import { LABELS, type Name, readName } from './names.ts';
import { type Setting, settingOf } from './setting.ts';

export interface Member {
  field: Field;
  name: Name;
}

export interface Scope {
  setting: Setting;
  /** The name of the innermost object. */
  holder: Name;
  /** The currency in the name of something that holds it. */
  namedCurrency?: string;
  offering?: string;
  /** Whether it is inside a block on prices, as against a block on how to pay. */
  isInPrices: boolean;
  isDoubtful: boolean;
  isQuota: boolean;
  /** Whether it is inside one of several plans, where no charge is a free tier. */
  isPlan: boolean;
  /** Whether the innermost object is an x402 payment requirement, which counts atomic units. */
  isQuote: boolean;
  /** Whether the innermost object's bare numbers are a price list, and not details of one price. */
  listsPrices: boolean;
  /** Whether a lone `price` here may be that of something else, as in `shipping: {cost}`. */
  isOnOtherThings: boolean;
  /** Whether it is inside an extension, where operators choose the names. */
  isInExtension: boolean;
  /** The member that says what the innermost object is. */
  label?: Field;
}

export const OUTERMOST: Scope = {
  setting: {},
  holder: readName(''),
  isInPrices: false,
  isDoubtful: false,
  isQuota: false,
  isPlan: false,
  isQuote: false,
  listsPrices: false,
  isOnOtherThings: false,
  isInExtension: false,
};

/** Whether each key of the innermost object names something that has a price. */
export const isPriceMap = ({ holder }: Scope): boolean =>
  holder.isCollection || (holder.isPrice && holder.role === 'amount');

/** Whether a name says that its own value is the amount. */
export const namesAmount = ({ isPrice, words, rest, role }: Name): boolean =>
  role === 'amount' && rest.length === 0 && (isPrice || /(?:^|_)amount(?:_|$)/.test(words));

/** The setting under a name. A plan does not take the unit of the metered prices beside it. */
export function settingFor(name: Name, { setting }: Scope): Setting {
  const isPlan = name.isPlan || name.words.includes('subscription');
  const inherited = isPlan && !/(?:month|year)$/.test(setting.per ?? '') ? undefined : setting.per;
  return { ...setting, per: name.per ?? inherited };
}

const isMethodOf = (outer: string | undefined, key: string) =>
  isRoute(outer ?? '') && /^(?:get|post|put|patch|delete)$/i.test(key);

export function offeringWithin(outer: string | undefined, inner: string): string {
  if (outer === undefined || outer === inner) return clipped(inner, 200);
  return clipped(isMethodOf(outer, inner) ? `${inner.toUpperCase()} ${outer}` : `${outer}, ${inner}`, 200);
}

/** Whether prices below this name are those of something else, as below `token` or `fuel_prices`. */
function holdsOtherPrices({ words, role, isPrice, rest }: Name, outer: Scope): boolean {
  if (/^(?:token|asset|coin|wallet)s?$/.test(words)) return true;
  return role === 'amount' && isPrice && rest.length > 0 && !outer.isInPrices;
}

/** Objects in which a price is the agent's own. */
const ON_THE_AGENT = hasWords(
  'meta(data)?|info|agent|service|api|access|usage|config|capabilities|properties|annotations|interfaces?|mcp|a2a|terms|offers?',
  '(micro)?payments?|billing|x402|monetization|commerce|commercial|business|economics',
);

/** The scope below a member whose value is an object or a list. */
export function enter(outer: Scope, { field, name }: Member): Scope {
  const key = field.name ?? '';
  const isPlumbing = name.role === 'plumbing';
  const isListed = isPriceMap(outer) && name.role === 'amount' && name.rest.length > 0;
  const isOffering = isListed || isRoute(key) || isMethodOf(outer.offering, key);
  const isInExtension = outer.isInExtension || /^x[-_]|^extensions$/i.test(key);
  const isOwn = isInExtension || isOffering || isPlumbing || name.isCollection || ON_THE_AGENT.test(name.words);
  const opensPrices = name.isPrice || /(?:plans|tiers|subscriptions?)$/.test(name.words);
  return {
    ...outer,
    holder: name,
    setting: settingFor(name, outer),
    namedCurrency: name.currency ?? outer.namedCurrency,
    offering: isOffering ? offeringWithin(outer.offering, key) : outer.offering,
    isInPrices: !isPlumbing && (outer.isInPrices || opensPrices),
    isDoubtful: outer.isDoubtful || (name.isDoubtful && !isPlumbing) || holdsOtherPrices(name, outer),
    isInExtension,
    isOnOtherThings: !isOwn,
    isQuota: outer.isQuota || name.isQuota,
    isPlan: outer.isPlan || name.isPlan,
  };
}

/** Labels of items whose amounts are not the price of the work. */
const NOT_AN_OFFERING = /^(?!\/).{0,80}\b(?:trial|deposit|top[ -]?up|discount|minimum|overage)\b/i;

function labelAmong(members: Member[], { holder }: Scope, isItem: boolean): Field | undefined {
  // The name of a way to pay ("Base", "Stripe") is not what is sold.
  const wanted = holder.role === 'plumbing' ? ['resource'] : isItem ? LABELS : ['plan', 'tier', 'resource'];
  const texts = members.filter(({ field }) => typeof field.value === 'string' && !isPlaceholder(field.value));
  return wanted.map((words) => texts.find(({ name }) => name.words === words)?.field).find(Boolean);
}

/** A price list has no one amount, and two of three signs: nothing but numbers, several of them, and a fraction. */
function listsPrices(members: Member[]): boolean {
  const scalars = members.filter(({ field }) => field.value !== undefined);
  if (scalars.some(({ name }) => namesAmount(name) || name.role === 'model' || name.role === 'note')) return false;
  const numbers = scalars.flatMap(
    ({ field, name }) => (name.role === 'amount' && !name.isQuota && !name.isCount && decimalOf(field.value)) || [],
  );
  const signs = [numbers.length === scalars.length, numbers.length > 1, !numbers.every(isWhole)];
  return signs.filter(Boolean).length >= 2;
}

/** The scope among the members of one object. */
export function among(outer: Scope, members: Member[], isItem: boolean): Scope {
  const has = (pattern: RegExp) => members.some(({ name }) => pattern.test(name.words));
  const label = labelAmong(members, outer, isItem);
  const title = typeof label?.value === 'string' ? label.value : undefined;
  return {
    ...outer,
    setting: settingOf(
      members.map(({ field }) => field),
      outer.setting,
    ),
    label,
    offering: title ? offeringWithin(outer.offering, title) : outer.offering,
    isPlan: outer.isPlan || (title !== undefined && (has(/^(?:plan|tier)$/) || readName(title).isPlan)),
    isDoubtful: outer.isDoubtful || NOT_AN_OFFERING.test(title ?? ''),
    isQuote: has(/^asset$/) && (has(/^(?:scheme|max_amount_required)$/) || outer.holder.words === 'accepts'),
    listsPrices: listsPrices(members),
    isOnOtherThings: outer.isOnOtherThings && title === undefined,
  };
}
