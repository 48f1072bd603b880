// What no section took from a source, shaped like that source again so that a new object is one change.
import { CARD } from '../document/evidence.ts';
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import { sourceKindOf } from '../formats/index.ts';
import { keysOf, leavesOf, parentOf, valueAt } from '../json/pointer.ts';
import { asText, type Json } from '../json/values.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import { MAX_DEPTH } from '../runtime/limits.ts';
import { partAt, type Statement, withoutPositions } from './meaning.ts';

interface Place {
  /** The kind of source. Its id will not do, since proposals are numbered in the order of their links. */
  kind: string;
  pointer: string;
}

interface Leftover extends Place {
  at: string;
  source: string;
  value: Json;
}

const TIME_OR_DIGEST = /^(\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)?|sha256[:-]\S+)$/;
/** The links to terms change with the terms, which are compared for themselves. */
const TERMS_LINK = '/params/proposals/';

const kindsOf = ({ sources }: AgentDoc) => new Map(sources.map(({ id, kind }) => [id, kind]));

function leftoversOf(doc: AgentDoc): Leftover[] {
  const kinds = kindsOf(doc);
  return doc.also_stated
    .map((entry, index) => ({ ...entry, at: `/also_stated/${index}`, kind: kinds.get(entry.source) ?? CARD }))
    .filter(({ pointer, value }) => !TIME_OR_DIGEST.test(asText(value) ?? '') && !pointer.includes(TERMS_LINK))
    .filter(({ kind, pointer }) => !sourceKindOf(kind)?.alsoStated?.bookkeeping?.test(pointer));
}

const placeOf = ({ kind, pointer }: Place) => `${kind} ${withoutPositions(pointer)}`;
const statementOf = (leftover: Place & { value: Json }) => `${placeOf(leftover)} ${JSON.stringify(leftover.value)}`;

/** Where each value that is literally quoted stands in its source. */
function quotationsOf(doc: AgentDoc): (Place & { at: string })[] {
  const kinds = kindsOf(doc);
  return doc.citations.flatMap(({ at, source, pointer, restated }) =>
    pointer === undefined || restated ? [] : { at, pointer, kind: kinds.get(source) ?? CARD },
  );
}

/** Of one document's leftovers, those that the other does not hold in a section instead. */
function withoutMoved(own: Leftover[], other: AgentDoc): Leftover[] {
  const shared = new Set(leftoversOf(other).map(statementOf));
  const candidates = own.filter((leftover) => !shared.has(statementOf(leftover)));
  if (candidates.length === 0) return own;
  const places = new Set(candidates.map(placeOf));
  const [taken, quoted] = [new Set<string>(), new Set<string>()];
  // By place, so that a supplied document cannot have one value walked again and again.
  for (const quotation of new Map(quotationsOf(other).map((one) => [one.at, one])).values()) {
    if (!places.has(placeOf(quotation))) continue;
    quoted.add(`${quotation.kind} ${quotation.pointer}`);
    for (const [, value] of leavesOf(valueAt(other, quotation.at))) taken.add(statementOf({ ...quotation, value }));
  }
  // A word that is edited into or out of a closed vocabulary is reported by its section.
  const isReworded = ({ kind, pointer }: Leftover) =>
    kind !== CARD && quoted.has(`${kind} ${pointer.replace(/\/\d+$/, '')}`);
  const hasMoved = (leftover: Leftover) => taken.has(statementOf(leftover)) || isReworded(leftover);
  return own.filter((leftover) => shared.has(statementOf(leftover)) || !hasMoved(leftover));
}

/** Each offering, extension and other listed thing, by where its entry stands in its source. */
function holdersIn(doc: AgentDoc, root: Statement, leftovers: Leftover[]): Map<string, Statement> {
  const lists = [
    ['sells', 'offerings'],
    ['sells', 'incomplete_offerings'],
    ['access', 'extensions'],
    ['reaches', 'systems'],
  ].map((keys) => partAt(root, ...keys)?.parts ?? new Map<string, Statement>());
  const byPlace = new Map(lists.flatMap((list) => [...list.values()]).map((holder) => [holder.at, holder]));

  const holders = new Map<string, Statement>();
  for (const { at, kind, pointer } of quotationsOf(doc)) {
    const holder = /\/(id|name|uri)$/.test(at) && byPlace.get(parentOf(at));
    if (holder) holders.set(`${kind} ${parentOf(pointer)}`, holder);
  }
  // Where a Descriptor gives the offering its id, the skill's is left over.
  for (const { kind, pointer, value } of leftovers) {
    const holder = /\/skills\/\d+\/id$/.test(pointer) && lists[0]?.get(asText(value) ?? '');
    if (holder) holders.set(`${kind} ${parentOf(pointer)}`, holder);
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

/**
 * A listed thing's leftovers go with it, and a proposal's with that proposal. The card's others go under `also_stated`,
 * and any other source's under its id.
 */
export function addLeftovers(doc: AgentDoc, root: Statement, other: AgentDoc, proposals: Map<string, Statement>): void {
  const all = leftoversOf(doc);
  const holders = holdersIn(doc, root, all);
  const held = new Map<Statement, (Leftover & { keys: string[] })[]>([[root, []]]);
  const keysAt = new Map<string, string[]>();
  function holderOfSource({ kind, source }: Leftover): Statement | undefined {
    if (kind === CARD || !root.parts) return root;
    if (sourceKindOf(kind)?.offerings === 'sets-terms') return proposals.get(source);
    return getOrMake(root.parts, source, () => ({ at: '/also_stated', value: {}, parts: new Map() }));
  }
  for (const leftover of withoutMoved(all, other)) {
    const [item = ''] = /^.*?\/\d+(?=\/)/s.exec(leftover.pointer) ?? [];
    const ofItem = holders.get(`${leftover.kind} ${item}`);
    const holder = ofItem ?? holderOfSource(leftover);
    const place = withoutPositions(leftover.pointer.slice(ofItem ? item.length : 0));
    const keys = getOrMake(keysAt, place, () => keysOf(place).slice(0, MAX_DEPTH));
    if (holder) getOrMake(held, holder, () => []).push({ ...leftover, keys });
  }
  for (const [holder, leftovers] of held) {
    const tree = treeOf(leftovers);
    if (holder === root) root.parts?.set('also_stated', tree);
    else for (const [key, part] of tree.parts ?? []) holder.parts?.set(`also_stated.${key}`, part);
  }
}
