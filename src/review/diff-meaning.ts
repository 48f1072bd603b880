// A document reduced to what it means: no order, times, digests or citations.
import { asList, asObject, asText, isObject, type Json, type JsonObject, objectsIn } from '../model/json.ts';
import { getOrMake } from '../model/get-or-make.ts';
import { childPointer } from '../model/pointer.ts';
import { isPair } from '../model/value-words.ts';

export interface Meaning {
  /** Where it stands in its document. */
  at: string;
  value: Json;
  /** Absent on what is compared whole. */
  parts?: Map<string, Meaning>;
}

const BOOKKEEPING =
  /^(from|scopes|(?!learns_from)\w+_from|(confirmed|failed|observed)_(at|by)|declared_in|record|terms|digest)$/;
/** One statement each, however many members it takes. */
const WHOLE = new Set([
  'price',
  'volume',
  'trial',
  'slot',
  'most',
  'schemes',
  'other_addresses',
  'other_terms',
  'by_terms',
  'out_of_scope',
]);
const IDENTIFIERS = ['id', 'uri', 'sku', 'name', 'service', 'meter', 'term', 'by', 'system', 'kind'];
const TIME_OR_DIGEST = /^(\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)?|sha256[:-]\S+)$/;

/** Equal for two values that differ only in order and bookkeeping. */
export function fingerprint(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(fingerprint).sort().join()}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  const members = Object.entries(value).filter(([key, member]) => member !== undefined && !BOOKKEEPING.test(key));
  return `{${members
    .map(([key, member]) => `${JSON.stringify(key)}:${fingerprint(member)}`)
    .sort()
    .join()}}`;
}

function keyed(list: Json[], at: string): Map<string, Meaning> | undefined {
  const parts = new Map<string, Meaning>();
  for (const [index, item] of list.entries()) {
    const key = IDENTIFIERS.map((name) => asText(asObject(item)[name])).find(Boolean);
    if (key === undefined || parts.has(key)) return undefined;
    parts.set(
      key,
      isPair(item) ? meaningOf(item.value, `${at}/${index}/value`) : meaningOf(item, childPointer(at, index)),
    );
  }
  return list.length > 0 ? parts : undefined;
}

function meaningOf(value: Json, at: string, key = ''): Meaning {
  if (WHOLE.has(key) && !asList(value).some(isPair)) return { at, value };
  if (!isObject(value)) return { at, value, parts: Array.isArray(value) ? keyed(value, at) : undefined };
  const members = Object.entries(value).filter(([name, member]) => member !== undefined && !BOOKKEEPING.test(name));
  return {
    at,
    value,
    parts: new Map(members.map(([name, member]) => [name, meaningOf(member ?? null, childPointer(at, name), name)])),
  };
}

export const partAt = (meaning: Meaning | undefined, ...keys: string[]): Meaning | undefined =>
  keys.reduce((part, key) => part?.parts?.get(key), meaning);

/** The card's leftovers, by their paths with list positions left out. A skill's own go with its offering. */
function addLeftovers(doc: JsonObject, root: Meaning): void {
  const offerings = new Map(
    [...(partAt(root, 'sells', 'offerings')?.parts?.values() ?? [])].map((offering) => [`${offering.at}/id`, offering]),
  );
  const bySkill = new Map<string, Meaning>();
  for (const { at, source, pointer } of objectsIn(doc.citations)) {
    const offering = offerings.get(asText(at) ?? '');
    if (offering && source === 'card') bySkill.set((asText(pointer) ?? '').replace(/\/[^/]*$/, ''), offering);
  }
  const also: Meaning = { at: '/also_stated', value: [], parts: new Map() };
  for (const [index, { pointer, value = null }] of objectsIn(doc.also_stated).entries()) {
    const path = asText(pointer) ?? '';
    // The links to terms change with the terms, which are compared for themselves.
    if (TIME_OR_DIGEST.test(asText(value) ?? '') || path.includes('/params/proposals/')) continue;
    const [skill = ''] = /^(\/[^/]+)+?\/\d+(?=\/)/.exec(path) ?? [];
    const holder = bySkill.get(skill);
    const key = (holder ? path.slice(skill.length) : path)
      .replace(/\/\d+(?=\/|$)/g, '')
      .slice(1)
      .replaceAll('/', '.');
    const part = getOrMake(
      (holder ?? also).parts ?? new Map<string, Meaning>(),
      holder ? `also_stated.${key}` : key,
      () => ({ at: `/also_stated/${index}`, value: [] }),
    );
    asList(part.value).push(value);
  }
  root.parts?.set('also_stated', also);
}

/** Whose key signed what, for the two sources that say who the agent is. */
function addSignatures(doc: JsonObject, root: Meaning): void {
  const parts = new Map<string, Meaning>();
  for (const [index, source] of objectsIn(doc.sources).entries()) {
    const name = { 'a2a-card': 'card', 'agent-descriptor': 'descriptor', 'sow-standing-proposal': 'terms' }[
      asText(source.kind) ?? ''
    ];
    if (typeof name !== 'string' || source.not_used || parts.has(name)) continue;
    const { signature, key, key_publisher } = source;
    const uncovered = asList(source.uncovered).map((pointer) =>
      (asText(pointer) ?? '').replace(/\/\d+(?=\/|$)/g, '/*'),
    );
    parts.set(name, {
      at: `/sources/${index}`,
      value: { signature, key, key_publisher, uncovered: uncovered.length > 0 ? uncovered : undefined },
    });
  }
  root.parts?.set('signature', { at: '/sources', value: [], parts });
}

export function meaningOfDocument(doc: JsonObject): Meaning {
  const root = meaningOf(asObject(doc.sections), '/sections');
  addLeftovers(doc, root);
  addSignatures(doc, root);
  return root;
}
