// Checks that need no network. The command line loads little else, so this stays light.
import { assemblyFindings } from '../../checks/assembler.ts';
import { resultOf } from '../../checks/finding.ts';
import type { CheckResult } from '../../checks/result.ts';
import { checkDocument } from '../../checks/static-checks.ts';
import { verifyAssembler } from '../../document/assembly-signature.ts';
import { readBundle } from '../../document/bundle.ts';
import { limitFor, recogniseDocument, unwrapped } from '../../document/recognise.ts';
import type { DocumentRecord } from '../../document/record.ts';
import { type Parsed, parseJson } from '../../json/parse.ts';
import { asObject, type Json, type JsonObject } from '../../json/values.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { DOCUMENT_LIMIT, SOURCE_LIMIT } from '../../runtime/limits.ts';
import { Problem } from '../../runtime/problem.ts';

export function readChecked(bytes: Uint8Array): Parsed {
  const limit = limitFor(bytes);
  return parseJson(bytes, limit === SOURCE_LIMIT ? DOCUMENT_LIMIT : limit);
}

/**
 * The one check behind the API, MCP, the pages and the command: the format's 12 checks and the assembly signature,
 * and with a bundle's bytes, its digests, signatures and citations too.
 */
async function checkAgentDoc(doc: JsonObject, bytes?: Map<string, Uint8Array>): Promise<CheckResult> {
  if (bytes) return (await import('../../checks/offline.ts')).checkOffline(doc, bytes);
  const { findings } = await checkDocument(unwrapped(doc));
  await yieldToEventLoop();
  return resultOf([...findings, ...assemblyFindings(verifyAssembler(doc))]);
}

export async function checkContent(value: Json): Promise<CheckResult> {
  const is = recogniseDocument(value);
  if (is?.kind !== 'bundle') return is ? checkAgentDoc(is.doc) : checkDocument(value);
  await yieldToEventLoop();
  const { doc, bytes } = readBundle(value);
  return checkAgentDoc(doc, bytes);
}

export const isFromBundle = ({ origin, sources, isBundle = sources.length > 0 }: DocumentRecord): boolean =>
  origin === 'supplied' && isBundle;

export function checkRecord(record: DocumentRecord): Promise<CheckResult> {
  const { original, origin, sources } = record;
  // We signed it ourselves before we stored it.
  if (origin === 'assembled') return checkDocument(original);
  return checkAgentDoc(
    original,
    isFromBundle(record) ? new Map(sources.map(({ id, bytes }) => [id, bytes])) : undefined,
  );
}

/** A file that is no AgentDoc at all is a mistake in the command, and no failed check. */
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
  const result = await checkContent(value);
  const verdict = verifyAssembler(is.kind === 'agentdoc' ? is.doc : asObject(asObject(value).agentdoc));
  return { ...result, signedBy: verdict.state === 'verified' ? verdict.key : undefined };
}
