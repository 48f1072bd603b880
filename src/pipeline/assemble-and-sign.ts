// From evidence to a finished document: within the limits, signed, and with its id.
import { canonical, documentId, withoutSignatures } from '../crypto/canonical.ts';
import type { Signer } from '../crypto/signer.ts';
import { TAGS } from '../crypto/tagged-signature.ts';
import { type Evidence, isUsed, KINDS } from '../document/evidence.ts';
import type { DocumentRecord } from '../document/record.ts';
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import { checkShape, overLimit } from '../json/parse.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { DOCUMENT_LIMIT, sizeInWords } from '../runtime/limits.ts';
import { isProblem, Problem } from '../runtime/problem.ts';
import { assemble } from './assemble.ts';
import { unreadOf } from './context.ts';

interface Authorship {
  by: string;
  at: Date;
  signer?: Signer;
}

/** Leaves room for the signature. */
const SIGNATURE_TO_COME = { tag: '', by: '', alg: '', sig: '' };

async function write(evidence: Evidence, assembler: Authorship): Promise<{ doc: AgentDoc; body: string }> {
  const doc = assemble(evidence, assembler);
  await yieldToEventLoop();
  // Whatever we write must reopen.
  const { canonical: isCanonical } = checkShape({ ...doc, signatures: [SIGNATURE_TO_COME] }, DOCUMENT_LIMIT);
  if (!isCanonical) throw new Problem('unrecognised', 'It holds text that cannot be written as Unicode.');
  const body = canonical(withoutSignatures(doc));
  if (Buffer.byteLength(body) > DOCUMENT_LIMIT.bytes - 512)
    throw overLimit('the size of an AgentDoc', sizeInWords(DOCUMENT_LIMIT.bytes));
  await yieldToEventLoop();
  return { doc, body };
}

/** Sets aside the largest linked source and any near it in size. Gives nothing if there is none left. */
function withoutLargest(evidence: Evidence): Evidence | undefined {
  const linked = evidence.sources
    .slice(1)
    .filter(
      (source) =>
        isUsed(source) &&
        !source.entry.published_by &&
        ![KINDS.keys, KINDS.domainProof].some((kind) => kind === source.entry.kind),
    );
  const [largest, ...others] = linked.toSorted((a, b) => b.bytes.length - a.bytes.length);
  if (!largest) return undefined;
  const dropped = new Set([largest, ...others.filter(({ bytes }) => bytes.length * 2 > largest.bytes.length)]);
  const why = 'Quoting it would take this document past the limits of an AgentDoc.';
  const sources = evidence.sources.map((source) =>
    dropped.has(source) ? { ...source, entry: { ...source.entry, not_used: why } } : source,
  );
  return {
    ...evidence,
    sources,
    interfaces: evidence.interfaces
      .filter(({ declaredIn }) => !dropped.has(declaredIn))
      .map((one) => (one.definition && dropped.has(one.definition) ? { ...one, definition: undefined } : one)),
    unread: [
      ...evidence.unread,
      ...[...dropped].map(({ entry }) => unreadOf(entry.kind, entry.requested_url ?? entry.url, why)),
    ],
  };
}

export async function assembleAndSign(
  evidence: Evidence,
  assembler: Authorship,
): Promise<Omit<DocumentRecord, 'origin'> & { doc: AgentDoc }> {
  try {
    const { doc, body } = await write(evidence, assembler);
    if (assembler.signer) doc.signatures.push(assembler.signer.entry(TAGS.assembly, body));
    const sources = evidence.sources.map(({ id, entry, bytes }) => ({ id, digest: entry.digest, bytes }));
    return { id: documentId(doc, body), doc, json: JSON.stringify(doc), sources };
  } catch (error) {
    // A linked source that is too much costs only itself.
    const smaller = isProblem(error) && error.code === 'over_limit' ? withoutLargest(evidence) : undefined;
    if (!smaller) throw error;
    await yieldToEventLoop();
    return assembleAndSign(smaller, assembler);
  }
}
