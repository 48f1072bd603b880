import { verifyAssembly, verifyWrapper } from '../crypto/tagged-signature.ts';
import type { Verdict } from '../crypto/verdict.ts';
import { isWrappedAgentDoc, unwrapped } from '../formats/recognise.ts';
import type { JsonObject } from '../json/values.ts';
import { findingsOf } from './finding.ts';
import type { CheckFinding } from './result.ts';

/** The assembler's own signature, on a document or on the wrapper around one. */
export function verifyAssembler(doc: JsonObject): Verdict {
  const inner = verifyAssembly({ value: unwrapped(doc), text: '' });
  return isWrappedAgentDoc(doc) && inner.state === 'unsigned' ? verifyWrapper({ value: doc, text: '' }) : inner;
}

export const assemblyFindings = (verdict: Verdict): CheckFinding[] =>
  findingsOf('assembly-signature', verdict.state === 'failed' ? [['/signatures', verdict.why]] : []);
