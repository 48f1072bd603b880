import { isWrappedAgentDoc, unwrapped } from '../../dialects/recognise.ts';
import type { JsonObject } from '../../model/json.ts';
import type { CheckFinding } from '../../model/results.ts';
import type { Verdict } from '../../model/verdict.ts';
import { verifyAssembly, verifyWrapper } from '../../signatures/family.ts';
import { findingsOf } from './finding.ts';

/** The assembler's own signature, on a document or on the wrapper around one. */
export function verifyAssembler(doc: JsonObject): Verdict {
  const inner = verifyAssembly({ value: unwrapped(doc), text: '' });
  return isWrappedAgentDoc(doc) && inner.state === 'unsigned' ? verifyWrapper({ value: doc, text: '' }) : inner;
}

export const assemblyFindings = (verdict: Verdict): CheckFinding[] =>
  findingsOf('assembly-signature', verdict.state === 'failed' ? [['/signatures', verdict.why]] : []);
