// The assembler's own signature, on a document or on the wrapper around one.
import { refuseRepeatedKey } from '../crypto/repeated-keys.ts';
import { checkTagged, taggedMessage, verifyTagged } from '../crypto/tagged-signature.ts';
import { UNSIGNED, type Verdict } from '../crypto/verdict.ts';
import type { Parsed } from '../json/parse.ts';
import { asObject, type JsonObject } from '../json/values.ts';
import { isWrappedAgentDoc, unwrapped } from './recognise.ts';

export const ASSEMBLY_TAG = 'agentdoc-assembly-v1';

/** The wrapper that some platforms serve an AgentDoc in. It covers every member but `sig`. */
function verifyWrapper({ value, text }: Parsed): Verdict {
  const { sig, ...body } = asObject(value);
  return sig === undefined
    ? UNSIGNED
    : (refuseRepeatedKey(text) ?? checkTagged(taggedMessage('agentdoc-signed-v1', body), body.by, sig));
}

export function verifyAssembler(doc: JsonObject): Verdict {
  const inner = verifyTagged({ value: unwrapped(doc), text: '' }, ASSEMBLY_TAG);
  return isWrappedAgentDoc(doc) && inner.state === 'unsigned' ? verifyWrapper({ value: doc, text: '' }) : inner;
}
