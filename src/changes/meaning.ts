// A document reduced to what it means: no order, times or citations.
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import { isPair } from '../document/value-words.ts';
import { itemListAt, sourceKindOf } from '../formats/index.ts';
import { childPointer } from '../json/pointer.ts';
import { asList, asObject, asText, isObject, type Json, type JsonObject } from '../json/values.ts';

export interface Statement {
  /** Where it stands in its document. */
  at: string;
  value: Json;
  /** Absent on what is compared whole. */
  parts?: Map<string, Statement>;
  /** The ids of sources that it depends on and does not cite. */
  alsoRestsOn?: string[];
}

/** One statement as two documents have it. */
export interface Difference {
  keys: string[];
  before?: Statement;
  after?: Statement;
  /** On the side that lacks it: the statements that would have kept it out of that document, had it been there. */
  rivals?: Partial<Record<'before' | 'after', Statement[]>>;
}

const BOOKKEEPING =
  /^(from|(?!learns_from)\w+_from|(confirmed|failed|observed)_(at|by)|as_of|(starts|ends)_at|declared_in|record)$/;
/** One statement each, however many members it takes. */
const WHOLE = /^(price|volume|trial|slot|most|schemes|other_addresses|other_terms|out_of_scope|dpa|rights|acceptance)$/;
const IDENTIFIERS = ['id', 'uri', 'sku', 'name', 'service', 'meter', 'term', 'by', 'system', 'kind'];

const meaningfulMembers = (object: JsonObject) =>
  Object.entries(object).filter(
    (member): member is [string, Json] => member[1] !== undefined && !BOOKKEEPING.test(member[0]),
  );

/** Equal for two values that differ only in order and bookkeeping. */
export function fingerprint(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(fingerprint).sort().join()}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  const members = meaningfulMembers(value).map(([key, member]) => `${JSON.stringify(key)}:${fingerprint(member)}`);
  return `{${members.sort().join()}}`;
}

const identifierOf = (item: Json) => IDENTIFIERS.map((name) => asText(asObject(item)[name])).find(Boolean);

/** A list's items by their ids, if they all have one. Those that share an id are compared together. */
function keyed(list: Json[], at: string): Map<string, Statement> | undefined {
  const parts = new Map<string, Statement>();
  for (const [key, entries] of Map.groupBy(list.entries(), ([, item]) => identifierOf(item))) {
    if (key === undefined) return undefined;
    const [index, item] = entries[0] ?? [0, null];
    const place = childPointer(at, index);
    if (entries.length > 1) parts.set(key, { at: place, value: entries.map(([, twin]) => twin) });
    else parts.set(key, isPair(item) ? statementTree(item.value, `${place}/value`) : statementTree(item, place));
  }
  return parts;
}

export function statementTree(value: Json, at: string, key = ''): Statement {
  if (WHOLE.test(key) && !asList(value).some(isPair)) return { at, value };
  if (Array.isArray(value)) return { at, value, parts: keyed(value, at) };
  if (!isObject(value)) return { at, value };
  const parts = new Map<string, Statement>();
  for (const [name, member] of meaningfulMembers(value))
    parts.set(name, statementTree(member, childPointer(at, name), name));
  return { at, value, parts };
}

export const partAt = (meaning: Statement | undefined, ...keys: string[]): Statement | undefined =>
  keys.reduce((part, key) => part?.parts?.get(key), meaning);

export const withoutPositions = (pointer: string): string => pointer.replace(/\/\d+(?=\/|$)/g, '');

/** Whose key signed the first source of each kind that can be signed. */
export function signaturesOf(doc: AgentDoc): Statement {
  const parts = new Map<string, Statement>();
  for (const [index, source] of doc.sources.entries()) {
    const { verify, suppliedAs } = sourceKindOf(source.kind) ?? {};
    const name = verify && !suppliedAs ? source.id.replace(/-\d+$/, '') : undefined;
    if (!name || source.not_used || parts.has(name)) continue;
    const { signature, key, key_publisher, key_source } = source;
    const ignored = new Set(source.uncovered?.map(withoutPositions));
    const uncovered = ignored.size > 0 ? [...ignored] : undefined;
    const value = { signature, key, key_publisher, uncovered };
    parts.set(name, { at: `/sources/${index}`, value, alsoRestsOn: key_source ? [key_source] : [] });
  }
  return { at: '/sources', value: {}, parts };
}

/** A section and its groups are opened up, so that each statement in them is a change of its own. */
const isGroup = (keys: string[]) =>
  keys.length < 2 ||
  (keys.length === 2 && /^((incomplete_)?offerings|own_words|interfaces)$/.test(keys[1] ?? '')) ||
  (keys.length === 2 && itemListAt(keys) !== undefined);

function canOpen(before: Statement | undefined, after: Statement | undefined, keys: string[]): boolean {
  if (before && after) return before.parts !== undefined && after.parts !== undefined;
  const { parts, value } = before ?? after ?? {};
  // An empty list says "none", which is a statement too.
  return isGroup(keys) && parts !== undefined && (parts.size > 0 || !Array.isArray(value));
}

export function* differences(
  before: Statement | undefined,
  after: Statement | undefined,
  keys: string[] = [],
): Generator<Difference> {
  if (canOpen(before, after, keys)) {
    for (const key of new Set([...(before?.parts?.keys() ?? []), ...(after?.parts?.keys() ?? [])])) {
      yield* differences(before?.parts?.get(key), after?.parts?.get(key), [...keys, key]);
    }
  } else if (!before || !after || fingerprint(before.value) !== fingerprint(after.value)) {
    yield { keys, before, after };
  }
}
