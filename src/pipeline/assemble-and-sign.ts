// From evidence to a finished document: within the limits, signed, and with its id.
import { canonical, documentId, withoutSignatures } from '../crypto/canonical.ts';
import type { Signer } from '../crypto/signer.ts';
import { ASSEMBLY_TAG } from '../document/assembly-signature.ts';
import { type Evidence, isUsed } from '../document/evidence.ts';
import type { DocumentRecord } from '../document/record.ts';
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import { sourceKindOf } from '../formats/index.ts';
import { checkShape, overLimit } from '../json/parse.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { DOCUMENT_LIMIT, sizeInWords } from '../runtime/limits.ts';
import { isProblem, Problem } from '../runtime/problem.ts';
import { withAnswersAhead } from '../topics/answer-ahead.ts';
import { assemble } from './assemble.ts';
import { unreadFor } from './context.ts';

interface Authorship {
  by: string;
  at: Date;
  signer?: Signer;
}

/** Leaves room for the signature. */
const SIGNATURE_TO_COME = { tag: '', by: '', alg: '', sig: '' };

async function write(evidence: Evidence, assembler: Authorship): Promise<{ doc: AgentDoc; body: string }> {
  const doc = await assemble(evidence, assembler);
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

/** Sets aside the largest linked source and any near it in size. Says whether there was one left to set aside. */
function setAsideLargest({ sources, unread }: Evidence): boolean {
  const linked = sources
    .slice(1)
    .filter(
      (source) =>
        isUsed(source) && !source.text && !source.via?.link.bytes && !sourceKindOf(source.entry.kind)?.isNeverQuoted,
    );
  // The site's files make room before any source that may be signed.
  const ofSite = linked.filter(({ entry }) => entry.site_part);
  const quoted = ofSite.length > 0 ? ofSite : linked;
  const largest = Math.max(...quoted.map(({ bytes }) => bytes.length));
  for (const source of quoted.filter(({ bytes }) => bytes.length * 2 >= largest)) {
    source.entry.not_used = 'Quoting it would take this document past the limits of an AgentDoc.';
    unread.push(unreadFor(source, source.entry.not_used));
  }
  return quoted.length > 0;
}

export async function assembleAndSign(
  evidence: Evidence,
  assembler: Authorship,
): Promise<Omit<DocumentRecord, 'origin'>> {
  try {
    const { doc, body } = await write(evidence, assembler);
    if (assembler.signer) doc.signatures.push(assembler.signer.entry(ASSEMBLY_TAG, body));
    const sources = evidence.sources.map(({ id, entry, bytes }) => ({ id, digest: entry.digest, bytes }));
    return await withAnswersAhead({
      id: documentId(doc, body),
      doc,
      original: doc,
      json: JSON.stringify(doc),
      sources,
    });
  } catch (error) {
    // A linked source that is too much costs only itself.
    if (!isProblem(error) || error.code !== 'over_limit' || !setAsideLargest(evidence)) throw error;
    await yieldToEventLoop();
    return assembleAndSign(evidence, assembler);
  }
}
