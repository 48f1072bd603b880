// A passage must stand, unbroken, in the text of the source that it names.
import { valueAt } from '../json/pointer.ts';
import { asText, type JsonObject, objectsIn } from '../json/values.ts';
import { clipped } from '../words/text.ts';
import type { Fault } from './finding.ts';
import type { ReadSource } from './read-source.ts';

/** Several times what a document may hold. Each one is looked for in a whole page. */
const MOST_PASSAGES = 200;

function textAt({ value, text }: ReadSource, pointer: string | undefined): string {
  if (pointer === undefined) return text ?? '';
  const there = valueAt(value, pointer);
  return there === undefined || typeof there === 'object' ? '' : String(there);
}

/** `sources` holds those whose bytes are at hand. One that is missing is reported elsewhere. */
export function checkPassages(doc: JsonObject, sources: Map<string, ReadSource>): Fault[] {
  const passages = objectsIn(doc.passages);
  if (passages.length > MOST_PASSAGES) return [['/passages', 'There are too many passages to be checked.']];
  const quotable = new Set(objectsIn(doc.sources).flatMap(({ id, digest }) => (digest ? [id] : [])));
  return passages.flatMap((passage, index): Fault[] => {
    const [id = '', text = '', heading] = [passage.source, passage.text, passage.heading].map(asText);
    const [at, source] = [`/passages/${index}`, sources.get(id)];
    if (!quotable.has(id)) return [[at, `It is quoted from "${id}", which is no source with a digest.`]];
    if (!source) return [];
    const pointer = typeof passage.pointer === 'string' ? passage.pointer : undefined;
    const whole = textAt(source, pointer);
    if (!whole.includes(text)) return [[at, `"${id}" does not say ${JSON.stringify(clipped(text, 80))}.`]];
    // In JSON, a heading is made from the names around its text.
    const isForeign = heading && pointer === undefined && !whole.includes(heading.replace(/…$/, ''));
    return isForeign ? [[`${at}/heading`, `"${id}" has no heading ${JSON.stringify(clipped(heading, 80))}.`]] : [];
  });
}
