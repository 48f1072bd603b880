// What no section took from a card, shaped like the card again so that a new object is one change.
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import { keysOf, leavesOf, parentOf, valueAt } from '../json/pointer.ts';
import { asText, type Json } from '../json/values.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import { MAX_DEPTH } from '../runtime/limits.ts';
import { partAt, type Statement, withoutPositions } from './meaning.ts';

interface Leftover {
  at: string;
  pointer: string;
  value: Json;
}

const TIME_OR_DIGEST = /^(\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)?|sha256[:-]\S+)$/;
/** The links to terms change with the terms, which are compared for themselves. */
const TERMS_LINK = '/params/proposals/';

function leftoversOf(doc: AgentDoc): Leftover[] {
  return doc.also_stated
    .map(({ pointer, value }, index) => ({ at: `/also_stated/${index}`, pointer, value }))
    .filter(({ pointer, value }) => !TIME_OR_DIGEST.test(asText(value) ?? '') && !pointer.includes(TERMS_LINK));
}

const statementOf = ({ pointer, value }: Omit<Leftover, 'at'>) =>
  `${withoutPositions(pointer)} ${JSON.stringify(value)}`;

function cardCitations(doc: AgentDoc): { at: string; pointer: string }[] {
  return doc.citations.flatMap(({ at, source, pointer }) =>
    source === 'card' && pointer !== undefined ? { at, pointer } : [],
  );
}

/** Of one document's leftovers, those that the other does not hold in a section instead. */
function withoutMoved(own: Leftover[], other: AgentDoc): Leftover[] {
  const shared = new Set(leftoversOf(other).map(statementOf));
  const candidates = own.filter((leftover) => !shared.has(statementOf(leftover)));
  if (candidates.length === 0) return own;
  const places = new Set(candidates.map(({ pointer }) => withoutPositions(pointer)));
  const taken = new Set<string>();
  // By place, so that a supplied document cannot have one value walked again and again.
  for (const { at, pointer } of new Map(cardCitations(other).map((one) => [one.at, one])).values()) {
    if (!places.has(withoutPositions(pointer))) continue;
    for (const [, value] of leavesOf(valueAt(other, at))) taken.add(statementOf({ pointer, value }));
  }
  return own.filter((leftover) => shared.has(statementOf(leftover)) || !taken.has(statementOf(leftover)));
}

/** Each offering and extension, by where its skill or entry stands in the card. */
function holdersIn(doc: AgentDoc, root: Statement, leftovers: Leftover[]): Map<string, Statement> {
  const offerings = partAt(root, 'sells', 'offerings')?.parts ?? new Map<string, Statement>();
  const extensions = partAt(root, 'access', 'extensions')?.parts ?? new Map<string, Statement>();
  const byPlace = new Map([...offerings.values(), ...extensions.values()].map((holder) => [holder.at, holder]));

  const holders = new Map<string, Statement>();
  for (const { at, pointer } of cardCitations(doc)) {
    const holder = /\/(id|name|uri)$/.test(at) && byPlace.get(parentOf(at));
    if (holder) holders.set(parentOf(pointer), holder);
  }
  // Where a Descriptor gives the offering its id, the skill's is left over.
  for (const { pointer, value } of leftovers) {
    const holder = /\/skills\/\d+\/id$/.test(pointer) && offerings.get(asText(value) ?? '');
    if (holder) holders.set(parentOf(pointer), holder);
  }
  return holders;
}

/** `keys` runs from the holder down. A key that has values of its own as well as members keeps them under "value". */
function treeOf(leftovers: (Leftover & { keys: string[] })[], depth = 0): Statement {
  const at = leftovers[0]?.at ?? '/also_stated';
  if (depth > 0 && leftovers.every(({ keys }) => keys.length <= depth)) {
    const values = leftovers.map(({ value }) => value);
    return { at, value: values.length === 1 ? (values[0] ?? null) : values };
  }
  const groups = Map.groupBy(leftovers, ({ keys }) => keys[depth] ?? 'value');
  const parts = new Map([...groups].map(([key, group]) => [key, treeOf(group, depth + 1)]));
  return { at, parts, value: Object.fromEntries([...parts].map(([key, { value }]) => [key, value])) };
}

/** A skill's leftovers go with its offering, an extension's with that extension, and the rest under `also_stated`. */
export function addLeftovers(doc: AgentDoc, root: Statement, other: AgentDoc): void {
  const all = leftoversOf(doc);
  const holders = holdersIn(doc, root, all);
  const held = new Map<Statement, (Leftover & { keys: string[] })[]>([[root, []]]);
  const keysAt = new Map<string, string[]>();
  for (const leftover of withoutMoved(all, other)) {
    const [item = ''] = /^.*?\/\d+(?=\/)/s.exec(leftover.pointer) ?? [];
    const holder = holders.get(item);
    const place = withoutPositions(leftover.pointer.slice(holder ? item.length : 0));
    const keys = getOrMake(keysAt, place, () => keysOf(place).slice(0, MAX_DEPTH));
    getOrMake(held, holder ?? root, () => []).push({ ...leftover, keys });
  }
  for (const [holder, leftovers] of held) {
    const tree = treeOf(leftovers);
    if (holder === root) root.parts?.set('also_stated', tree);
    else for (const [key, part] of tree.parts ?? []) holder.parts?.set(`also_stated.${key}`, part);
  }
}
