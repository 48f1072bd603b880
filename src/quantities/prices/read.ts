// What an agent charges. The names of the fields and their surroundings are judged first, and the block as a
// whole last.

import { decimalOf } from '../decimals.ts';
import { type Field, isList } from '../fields.ts';
import { type FieldReading, type Judged, readingOf, valuesIn } from '../reading.ts';
import type { OwnPrice } from './amount.ts';
import { readName } from './names.ts';
import { rangeAmong, rangeInList } from './ranges.ts';
import { among, enter, type Member, OUTERMOST, type Scope } from './scope.ts';
import { type Setting, settingOf } from './setting.ts';
import { pricesIn } from './stated.ts';
import { judgeUnpriced } from './unpriced.ts';
import { isSimpleModel, mentionsPaying } from './wording.ts';

interface Found extends Judged<OwnPrice>, Member {
  scope: Scope;
}

function walk(fields: Field[], outermost: Scope): Found[] {
  const found: Found[] = [];

  function keep(member: Member, scope: Scope, range: OwnPrice[], prices: OwnPrice[] | undefined): void {
    const { value, at } = member.field;
    const end = range.find((price) => price.at === at);
    if (value !== undefined)
      found.push({ ...member, scope, outcome: end ? [end] : (prices ?? judgeUnpriced(member, value, scope)) });
  }

  function visitList(list: Member, outer: Scope): void {
    const { name } = list;
    const [inner, range] = [enter(outer, list), rangeInList(list, outer)];
    const listsPrices = name.isPrice && !name.words.includes('range');
    for (const field of list.field.children) {
      const item = { field, name };
      if (isList(field)) visitList(item, { ...outer, isDoubtful: true });
      else if (field.value === undefined) visitObject(field.children, inner, true);
      // A list of bare numbers does not say what each is for.
      else keep(item, outer, range, listsPrices && !decimalOf(field.value) ? pricesIn(item, outer) : undefined);
    }
  }

  function visitObject(children: Field[], outer: Scope, isItem: boolean): void {
    const members = children.map((field) => ({ field, name: readName(field.name ?? '') }));
    const scope = among(outer, members, isItem);
    const range = rangeAmong(members, scope);
    for (const member of members) {
      if (isList(member.field)) visitList(member, scope);
      else if (member.field.value === undefined) visitObject(member.field.children, enter(scope, member), false);
      else keep(member, scope, range, pricesIn(member, scope));
    }
  }

  visitObject(fields, outermost, false);
  return found;
}

const isFree = (one: Found) => valuesIn(one).some(({ amount, end }) => amount === '0' && !end);
const isPaid = (one: Found) => valuesIn(one).some(({ amount }) => amount !== '0');
const offeringOf = (one: Found) => valuesIn(one)[0]?.offering ?? one.scope.offering;

const requiresPayment = ({ field, name }: Found) => name.words === 'required' && field.value === true;

/** Whether a scalar that gave no value says that there is something to pay. */
function impliesPaying({ field, name, scope, outcome }: Found): boolean {
  const { value } = field;
  if (outcome !== 'remark') return false;
  if (typeof value === 'boolean') return name.words.includes('free') ? !value : value;
  return field === scope.label || isSimpleModel(value) || (name.role !== 'amount' && mentionsPaying(String(value)));
}

/** "Free" stands only where nothing else about its offering speaks of paying, and talk of paying needs an amount. */
function reconcile(found: Found[]): Judged<OwnPrice>[] {
  const paid = new Set(found.filter(isPaid).flatMap((one) => [offeringOf(one), one.scope.offering]));
  const notFree = new Set(
    found
      .filter((one) => isPaid(one) || one.outcome === 'unread' || impliesPaying(one) || requiresPayment(one))
      .map(offeringOf),
  );
  // What names no offering speaks for them all.
  const isIn = (offerings: Set<string | undefined>, one: Found) =>
    offeringOf(one) === undefined ? offerings.size > 0 : offerings.has(offeringOf(one));
  // A list that names only what is free leaves out what is not.
  const isFreePart = (one: Found) => offeringOf(one) !== one.scope.offering && paid.size === 0;
  const isInDoubt = (one: Found) =>
    isFree(one) ? isIn(notFree, one) || isFreePart(one) : impliesPaying(one) && !isIn(paid, one);
  return found.map((one) => (isInDoubt(one) ? { field: one.field, outcome: 'unread' } : one));
}

/** Every skill of a card is read with the same fields around it. */
const settings = new WeakMap<Field[], Setting>();

function settingAround(around: Field[]): Setting {
  const known = settings.get(around);
  if (known) return known;
  const prices = around.filter(({ name = '' }) => /^(?:pricing|prices|billing)$/i.test(name));
  // The card's unit may be that of a subscription, so only its currency and scale carry over.
  const { per, ...setting } = settingOf(
    prices.flatMap(({ children }) => children),
    settingOf(around, {}),
  );
  settings.set(around, setting);
  return setting;
}

/** `around` is for a skill: the price fields of the card that holds it, which may state the currency for all skills. */
export function readPrices(fields: Field[], around: Field[] = []): FieldReading<OwnPrice> {
  if (fields.length === 0) return readingOf([]);
  const reading = readingOf(reconcile(walk(fields, { ...OUTERMOST, setting: settingAround(around) })));
  // One price is often repeated for each network that it can be paid on.
  const alike = Map.groupBy(reading.values, ({ at, ...price }) => JSON.stringify(price));
  return { ...reading, values: [...alike.values()].flatMap((same) => same.slice(0, 1)) };
}
