// What stands in a document outside its sections.
import { keysOf } from '../json/pointer.ts';
import { asList, asObject, isObject, type Json, type JsonObject } from '../json/values.ts';
import type { Attribution } from './attribution.ts';
import { type Group, type Line, Part } from './line.ts';
import { linesOf, restRows, rowOf } from './lines.ts';

const pathOf = (keys: string[]) =>
  keys
    .map((key) => (/^\d+$/.test(key) ? `[${key}]` : `.${key}`))
    .join('')
    .replace(/^\./, '');

/** The card's leftovers, a row for each of its top-level members. */
export function alsoStated(doc: JsonObject, attribution: Attribution): Group[] {
  const entries = asList(doc.also_stated).map((entry, index) => {
    const { pointer, value } = asObject(entry);
    const [label = 'value', ...below] = typeof pointer === 'string' ? keysOf(pointer) : [];
    const at = `/also_stated/${index}`;
    const lines = linesOf(new Part(isObject(entry) ? value : entry, at), attribution).map((line): Line => ({
      ...line,
      at,
      label: pathOf(below) || line.label,
    }));
    return { label, lines };
  });
  const rows = [...Map.groupBy(entries, ({ label }) => label)].map(([label, same]) => ({
    label,
    isCode: true,
    lines: same.flatMap(({ lines }) => lines),
  }));
  return rows.length > 0 ? [{ rows }] : [];
}

const listOf = (fits: (item: Json) => unknown) => (value: Json) => Array.isArray(value) && value.every(fits);
const isText = (value: Json) => typeof value === 'string';
const only = (shape: Record<string, (value: Json) => boolean>) => (value: Json) =>
  isObject(value) &&
  Object.entries(value).every(([key, member = null]) => Object.hasOwn(shape, key) && shape[key]?.(member));

/** Members that the page shows elsewhere, so long as they have the shape that it expects. */
const SHOWN_ELSEWHERE: Record<string, (value: Json) => boolean> = {
  agentdoc: (value) => value === 'v1',
  sections: isObject,
  sources: listOf(isObject),
  not_stated: listOf(isText),
  unread: listOf(only({ kind: isText, url: isText, why: isText, affects: listOf(isText) })),
  notes: listOf(only({ code: isText, section: isText, text: isText })),
  also_stated: listOf(only({ source: isText, pointer: isText, value: () => true, signed: () => true })),
  citations: Array.isArray,
};

/** The subject, the assembly and its signatures, and whatever else the document holds. */
export function aboutTheDocument(doc: JsonObject, wrapper: JsonObject | undefined, attribution: Attribution): Group[] {
  const root = new Part(doc, '');
  for (const [key, fits] of Object.entries(SHOWN_ELSEWHERE)) root.take(key, fits);
  const wrapped = wrapper ? [rowOf(new Part(wrapper, '/wrapper'), attribution, 'signed wrapper')] : [];
  return [{ rows: [...restRows(root, attribution), ...wrapped] }];
}
