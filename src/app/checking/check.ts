// Checks that need no network. The command line loads little else, so this stays light.
import { assemblyFindings } from '../../checks/assembler.ts';
import { resultOf } from '../../checks/finding.ts';
import type { CheckResult } from '../../checks/result.ts';
import { checkDocument } from '../../checks/static-checks.ts';
import { verifyAssembler } from '../../document/assembly-signature.ts';
import { readBundle } from '../../document/bundle.ts';
import { limitFor, recogniseDocument, unwrapped } from '../../document/recognise.ts';
import { type Parsed, parseJson } from '../../json/parse.ts';
import { asObject, type Json } from '../../json/values.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { DOCUMENT_LIMIT, SOURCE_LIMIT } from '../../runtime/limits.ts';
import { Problem } from '../../runtime/problem.ts';

export function readChecked(bytes: Uint8Array): Parsed {
  const limit = limitFor(bytes);
  return parseJson(bytes, limit === SOURCE_LIMIT ? DOCUMENT_LIMIT : limit);
}

/** The format's 12 checks on a document; on a bundle, its digests, signatures and citations too. */
export async function checkContent(value: Json): Promise<CheckResult> {
  const is = recogniseDocument(value);
  if (is?.kind !== 'bundle') return checkDocument(is ? unwrapped(is.doc) : value);
  await yieldToEventLoop();
  const { doc, bytes } = readBundle(value);
  return (await import('../../checks/offline.ts')).checkOffline(doc, bytes);
}

/** For a file on disk: it has to be an AgentDoc, and if it is signed, its signature has to match. */
export async function checkFile(bytes: Uint8Array): Promise<CheckResult & { signedBy?: string }> {
  const { value } = readChecked(bytes);
  const is = recogniseDocument(value);
  if (!is) {
    const other = (await import('../../formats/recognise.ts')).recognise(value);
    throw new Problem(
      'unrecognised',
      other.kind === 'unknown' ? other.why : 'That is not an AgentDoc or a bundle. For a card, use lint.',
    );
  }
  const { findings } = await checkContent(value);
  const verdict = verifyAssembler(is.kind === 'agentdoc' ? is.doc : asObject(asObject(value).agentdoc));
  const result = resultOf([...findings, ...(is.kind === 'agentdoc' ? assemblyFindings(verdict) : [])]);
  return { ...result, signedBy: verdict.state === 'verified' ? verdict.key : undefined };
}
