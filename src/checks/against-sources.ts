// The two checks that need the sources themselves, fetched again or taken from a bundle.
import { digestMatches } from '../crypto/canonical.ts';
import { KEY_SET } from '../document/evidence.ts';
import type { Parsed } from '../json/parse.ts';
import { asList, asObject, asText, type Json, type JsonObject } from '../json/values.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { checkFacts } from './facts.ts';
import { type Fault, findingsOf } from './finding.ts';
import { checkPassages } from './passages.ts';
import { type ReadSource, readSource } from './read-source.ts';
import type { CheckFinding, SourceStatus } from './result.ts';

export type SourceNow = Uint8Array | Pick<SourceStatus, 'status' | 'why'>;

/** Every source that is a document and has an id. */
export const documentSources = (doc: JsonObject): { id: string; entry: JsonObject; pointer: string }[] =>
  asList(doc.sources).flatMap((source, index) => {
    const entry = asObject(source);
    return typeof entry.id === 'string' && entry.kind !== 'observation'
      ? [{ id: entry.id, entry, pointer: `/sources/${index}` }]
      : [];
  });

function compare(
  digest: string | undefined,
  bytes: Uint8Array,
  value: Json | undefined,
): Pick<SourceStatus, 'status' | 'why'> {
  if (!digest) return { status: 'not_compared', why: 'The document records no digest for it.' };
  if (digestMatches(digest, bytes, value)) return { status: 'unchanged' };
  return { status: 'changed', why: 'Its bytes do not match the digest in the document.' };
}

export function faultsOf({ id, status, why = '' }: SourceStatus, pointer: string): Fault[] {
  if (status === 'unchanged') return [];
  const message = `"${id}": ${why}`;
  return [status === 'not_compared' ? [pointer, message, 'warning'] : [pointer, message]];
}

/** Many pages differ in their markup on every request. */
const SAME_TEXT = { status: 'unchanged', why: 'Its bytes differ, and its visible text is the same.' } as const;

/** `isFetchedAgain` says that the bytes are new ones. Those in a bundle have to be the very bytes that were read. */
export async function checkAgainstSources(
  doc: JsonObject,
  now: Map<string, SourceNow>,
  isFetchedAgain = false,
): Promise<{ sources: SourceStatus[]; findings: CheckFinding[]; parsed: Map<string, Parsed> }> {
  const read = new Map<string, ReadSource>();
  const faults: Fault[] = [];
  const statuses = new Map<string, SourceStatus>();
  for (const { id, entry, pointer } of documentSources(doc)) {
    if (statuses.has(id)) {
      faults.push([pointer, `The id "${id}" is used twice, so a citation of it could mean either source.`]);
      continue;
    }
    await yieldToEventLoop();
    const found = now.get(id) ?? { status: 'not_compared', why: 'Its bytes are not at hand.' };
    const digest = asText(entry.digest);
    const source = found instanceof Uint8Array ? await readSource(entry, found) : undefined;
    if (source) read.set(id, source);
    const ofBytes = found instanceof Uint8Array ? compare(digest, found, source?.parsed?.value) : found;
    const hasSameText = isFetchedAgain && source?.textDigest !== undefined && source.textDigest === entry.text_digest;
    const outcome = ofBytes.status === 'changed' && hasSameText ? SAME_TEXT : ofBytes;
    if (digest && outcome.status === 'unchanged' && !/^sha256:[\da-f]+$/.test(digest))
      faults.push([
        `${pointer}/digest`,
        `The digest of "${id}" is right, and is not written as "sha256:" and lower-case hex.`,
      ]);
    statuses.set(id, { id, url: asText(entry.url), ...outcome });
    // Keys that cannot be fetched are reported once, as the signature that could not be checked.
    if (entry.kind !== KEY_SET || outcome.status !== 'unreachable')
      faults.push(...faultsOf({ id, ...outcome }, pointer));
  }
  const readable = new Map([...read].flatMap(([id, { value }]) => (value === undefined ? [] : [[id, value] as const])));
  return {
    sources: [...statuses.values()],
    findings: [
      ...findingsOf('source-digest', faults),
      ...findingsOf('fact-in-source', [...(await checkFacts(doc, readable)), ...checkPassages(doc, read)]),
    ],
    parsed: new Map([...read].flatMap(([id, { parsed }]) => (parsed ? [[id, parsed] as const] : []))),
  };
}
