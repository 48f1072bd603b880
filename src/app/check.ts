// Checks that need no network. The command line loads little else, so this stays light.
import { limitFor, recognise, unwrapped } from '../dialects/recognise.ts';
import { breathe } from '../model/breathe.ts';
import { DOCUMENT_LIMIT, SOURCE_LIMIT } from '../model/limits.ts';
import { asObject, type Json } from '../model/json.ts';
import { Problem } from '../model/problem.ts';
import { type Parsed, parseJson } from '../model/parse.ts';
import type { CheckResult } from '../model/results.ts';
import { readBundle } from '../review/bundle.ts';
import { assemblyFindings, verifyAssembler } from '../review/check/assembler.ts';
import { resultOf } from '../review/check/finding.ts';
import { checkDocument } from '../review/check/static-checks.ts';

export function readChecked(bytes: Uint8Array): Parsed {
  const limit = limitFor(bytes);
  return parseJson(bytes, limit === SOURCE_LIMIT ? DOCUMENT_LIMIT : limit);
}

/** The format's 12 checks on a document; on a bundle, its digests, signatures and citations too. */
export async function checkContent(value: Json): Promise<CheckResult> {
  const is = recognise(value);
  if (is.kind !== 'bundle') return checkDocument(is.kind === 'agentdoc' ? unwrapped(is.doc) : value);
  await breathe();
  const { doc, bytes } = readBundle(value);
  return (await import('../review/check/offline.ts')).checkOffline(doc, bytes);
}

/** For a file on disk: it has to be an AgentDoc, and if it is signed, its signature has to match. */
export async function checkFile(bytes: Uint8Array): Promise<CheckResult & { signedBy?: string }> {
  const { value } = readChecked(bytes);
  const is = recognise(value);
  if (is.kind !== 'agentdoc' && is.kind !== 'bundle') {
    throw new Problem(
      'unrecognised',
      is.kind === 'unknown' ? is.why : 'That is not an AgentDoc or a bundle. For a card, use lint.',
    );
  }
  const { findings } = await checkContent(value);
  const verdict = verifyAssembler(is.kind === 'agentdoc' ? is.doc : asObject(asObject(value).agentdoc));
  const result = resultOf([...findings, ...(is.kind === 'agentdoc' ? assemblyFindings(verdict) : [])]);
  return { ...result, signedBy: verdict.state === 'verified' ? verdict.key : undefined };
}
