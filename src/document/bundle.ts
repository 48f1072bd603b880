// A document with the bytes of all its sources, key sets included.
import { overLimit, parseJson } from '../json/parse.ts';
import { asObject, type Json, type JsonObject, objectsIn } from '../json/values.ts';
import { ASSEMBLY_LIMIT, DOCUMENT_LIMIT, PAGE_LIMIT, sizeInWords } from '../runtime/limits.ts';
import { Problem } from '../runtime/problem.ts';
import { BUNDLE_FORMAT, recogniseDocument } from './recognise.ts';
import type { SourceBytes } from './record.ts';

export const writeBundle = (doc: JsonObject, sources: SourceBytes[]): JsonObject => ({
  format: BUNDLE_FORMAT,
  agentdoc: doc,
  sources: sources.map(({ id, digest, bytes }) => ({ id, digest, base64: Buffer.from(bytes).toString('base64') })),
});

/** Our own lists and supplied records come on top of what an assembly may fetch. */
const MOST_SOURCES = 2 * ASSEMBLY_LIMIT.requests;

export function readBundle(bundle: Json): { doc: JsonObject; bytes: Map<string, Uint8Array> } {
  const { agentdoc = null, sources } = asObject(bundle);
  const is = recogniseDocument(parseJson(JSON.stringify(agentdoc), DOCUMENT_LIMIT).value);
  if (is?.kind !== 'agentdoc')
    throw new Problem('unrecognised', 'It calls itself a bundle, and has no AgentDoc under "agentdoc".');
  if (objectsIn(sources).length > MOST_SOURCES) throw overLimit('sources in a bundle', String(MOST_SOURCES));
  const bytes = new Map<string, Uint8Array>();
  for (const { id, base64 } of objectsIn(sources)) {
    if (typeof id !== 'string' || typeof base64 !== 'string') continue;
    const decoded = Buffer.from(base64, 'base64');
    if (decoded.length > PAGE_LIMIT.bytes)
      throw overLimit('the size of a source in a bundle', sizeInWords(PAGE_LIMIT.bytes));
    bytes.set(id, decoded);
  }
  return { doc: is.doc, bytes };
}
