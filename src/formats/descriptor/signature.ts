// A Descriptor is signed by its own subject, Common Agent §6.5.
import { canonical, withoutSignatures } from '../../crypto/canonical.ts';
import type { Signer } from '../../crypto/signer.ts';
import { verifyTagged } from '../../crypto/tagged-signature.ts';
import type { Verdict } from '../../crypto/verdict.ts';
import type { Parsed } from '../../json/parse.ts';
import { valueAt } from '../../json/pointer.ts';
import { asObject, asText, type JsonObject } from '../../json/values.ts';
import { type Inspect, inspection, partyAt, signatureRemark, withoutText } from '../inspection.ts';

const TAG = 'descriptor-statement-v1';

export const verifyDescriptor = (parsed: Parsed): Verdict =>
  verifyTagged(parsed, TAG, { key: valueAt(parsed.value, '/subject/id'), whose: 'its own subject' });

export function signDescriptor(descriptor: JsonObject, signer: Signer): JsonObject {
  const body = { ...withoutSignatures(descriptor), subject: { ...asObject(descriptor.subject), id: signer.nkey } };
  return { ...body, signatures: [signer.entry(TAG, canonical(body))] };
}

export const inspectDescriptor: Inspect = (document) => {
  const verdict = verifyDescriptor(withoutText(document));
  const facts = [
    signatureRemark('Signature', verdict, 'That is its own subject. It names no site, so anyone can re-serve it.'),
  ];
  const summary =
    `The Descriptor of ${partyAt(document, '/name', '/subject/handle', '/subject/id')}. ${asText(document.does) ?? ''}`.trim();
  return inspection('agent-descriptor', summary, verdict, facts, withoutSignatures(document));
};
