// Everything that can be re-verified with a document and its sources' bytes, and no network.
import { verifyAssembler } from '../document/assembly-signature.ts';
import { unwrapped } from '../document/recognise.ts';
import type { JsonObject } from '../json/values.ts';
import { checkAgainstSources, documentSources } from './against-sources.ts';
import { assemblyFindings } from './assembler.ts';
import { findingsOf, resultOf } from './finding.ts';
import type { CheckResult } from './result.ts';
import { checkSignatures } from './source-signatures.ts';
import { checkDocument } from './static-checks.ts';

export async function checkOffline(supplied: JsonObject, bytes: Map<string, Uint8Array>): Promise<CheckResult> {
  const doc = unwrapped(supplied);
  const { findings, parsed } = await checkAgainstSources(doc, bytes);
  const missing = documentSources(doc).filter(({ id, entry }) => entry.digest && !bytes.has(id));
  return resultOf([
    ...(await checkDocument(doc)).findings,
    ...findings,
    ...findingsOf(
      'bundle-complete',
      missing.map(({ id, pointer }) => [
        pointer,
        `The bytes of "${id}" are missing, so nothing cited from it was checked.`,
      ]),
    ),
    ...findingsOf('source-signature', await checkSignatures(doc, parsed, new Set(missing.map(({ id }) => id)))),
    ...assemblyFindings(verifyAssembler(supplied)),
  ]);
}
