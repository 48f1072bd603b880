// From evidence to a finished document: within the limits, signed, and with its id.
import { assemble } from '../assemble/assemble.ts';
import { unreadOf } from '../gather/errand.ts';
import type { AgentDoc } from '../model/document.ts';
import { type Evidence, isUsed, KINDS } from '../model/evidence.ts';
import { DOCUMENT_LIMIT, sizeInWords } from '../model/limits.ts';
import type { Opened } from '../model/opened.ts';
import { breathe } from '../model/breathe.ts';
import { checkShape, overLimit } from '../model/parse.ts';
import { isProblem, Problem } from '../model/problem.ts';
import { canonical, documentId, withoutSignatures } from '../signatures/canonical.ts';
import { TAGS } from '../signatures/family.ts';
import type { Signer } from '../signatures/signer.ts';

interface Assembler {
  by: string;
  at: Date;
  signer?: Signer;
}

/** Leaves room for the signature. */
const SIGNATURE_TO_COME = { tag: '', by: '', alg: '', sig: '' };

async function write(evidence: Evidence, assembler: Assembler): Promise<{ doc: AgentDoc; body: string }> {
  const doc = assemble(evidence, assembler);
  await breathe();
  // Whatever we write must reopen.
  const { canonical: isCanonical } = checkShape({ ...doc, signatures: [SIGNATURE_TO_COME] }, DOCUMENT_LIMIT);
  if (!isCanonical) throw new Problem('unrecognised', 'It holds text that cannot be written as Unicode.');
  const body = canonical(withoutSignatures(doc));
  if (Buffer.byteLength(body) > DOCUMENT_LIMIT.bytes - 512)
    throw overLimit('the size of an AgentDoc', sizeInWords(DOCUMENT_LIMIT.bytes));
  await breathe();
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

export async function seal(
  evidence: Evidence,
  assembler: Assembler,
): Promise<Omit<Opened, 'origin'> & { doc: AgentDoc }> {
  try {
    const { doc, body } = await write(evidence, assembler);
    if (assembler.signer) doc.signatures.push(assembler.signer.entry(TAGS.assembly, body));
    const sources = evidence.sources.map(({ id, entry, bytes }) => ({ id, digest: entry.digest, bytes }));
    return { id: documentId(doc, body), doc, json: JSON.stringify(doc), sources };
  } catch (error) {
    // A linked source that is too much costs only itself.
    const smaller = isProblem(error) && error.code === 'over_limit' ? withoutLargest(evidence) : undefined;
    if (!smaller) throw error;
    await breathe();
    return seal(smaller, assembler);
  }
}
