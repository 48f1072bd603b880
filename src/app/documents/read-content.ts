// Text that somebody pasted or uploaded. Nothing here touches the store or the network.
import { documentSources } from '../../checks/against-sources.ts';
import { digestMatches, digestOf, documentId } from '../../crypto/canonical.ts';
import { readBundle } from '../../document/bundle.ts';
import { readLeniently } from '../../document/lenient.ts';
import { limitFor } from '../../document/recognise.ts';
import type { DocumentRecord } from '../../document/record.ts';
import { recognise, type Recognised } from '../../formats/recognise.ts';
import { type Parsed, parseIfJson, parseJson } from '../../json/parse.ts';
import type { JsonObject } from '../../json/values.ts';
import { DOCUMENT_LIMIT, SOURCE_LIMIT } from '../../runtime/limits.ts';
import { Problem } from '../../runtime/problem.ts';

export interface Content {
  bytes: Uint8Array;
  parsed: Parsed;
  is: Recognised;
}

export function readContent(input: Uint8Array | string): Content {
  const bytes = typeof input === 'string' ? Buffer.from(input) : input;
  const limit = limitFor(bytes);
  const parsed = parseJson(bytes, limit);
  const is = recognise(parsed.value);
  // A card that merely mentions an AgentDoc gets no more room than any other.
  if (is.kind === 'bundle') return { bytes, parsed, is };
  const ownLimit = is.kind === 'agentdoc' ? DOCUMENT_LIMIT : SOURCE_LIMIT;
  return { bytes, parsed: ownLimit === limit ? parsed : parseJson(bytes, ownLimit), is };
}

export function refuseUnknown({ is }: Content): never {
  if (is.kind === 'unknown') throw new Problem('unrecognised', is.why);
  throw new Problem(
    'unrecognised',
    'That is a signed document, not a card or an AgentDoc. Paste it on the home page, or send it to /api/v1/inspect.',
  );
}

/** Somebody else's AgentDoc, as it came. Of a bundle's bytes, only those that the document names by digest are kept. */
export function suppliedDocument({ parsed, is }: Pick<Content, 'parsed' | 'is'>): DocumentRecord | undefined {
  if (is.kind !== 'agentdoc' && is.kind !== 'bundle') return undefined;
  const { doc, bytes }: { doc: JsonObject; bytes?: Map<string, Uint8Array> } =
    is.kind === 'agentdoc' ? is : readBundle(parsed.value);
  const sources = documentSources(doc).flatMap(({ id, entry: { digest } }) => {
    const held = bytes?.get(id);
    bytes?.delete(id);
    if (!held || typeof digest !== 'string') return [];
    if (digestMatches(digest, held) || digestMatches(digest, held, parseIfJson(held)?.value))
      return [{ id, digest: digestOf(held), bytes: held }];
    throw new Problem(
      'unrecognised',
      `This bundle is damaged: the bytes of "${id}" do not match their digest. Download it again, or paste its AgentDoc alone.`,
    );
  });
  return {
    id: documentId(doc),
    doc: readLeniently(doc),
    original: doc,
    json: JSON.stringify(doc),
    origin: 'supplied',
    sources,
    isBundle: is.kind === 'bundle',
  };
}
