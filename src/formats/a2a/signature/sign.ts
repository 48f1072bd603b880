// Signing an operator's own documents. Earlier signatures are dropped: the document has presumably changed.
import { canonical, withoutSignatures } from '../../../crypto/canonical.ts';
import type { Signer } from '../../../crypto/signer.ts';
import { TAGS } from '../../../crypto/tagged-signature.ts';
import { asObject, type JsonObject } from '../../../json/values.ts';
import { sdkPayload } from './payload-forms.ts';

/**
 * Signs the official SDK's form, so that its verifier agrees. Where that form leaves anything out, a second
 * signature covers the card exactly as served.
 */
export function signCard(card: JsonObject, signer: Signer, header: JsonObject): JsonObject {
  const body = withoutSignatures(card);
  const payloads = new Set([sdkPayload(body) ?? canonical(body), canonical(body)]);
  return { ...body, signatures: [...payloads].map((payload) => signer.detached({ typ: 'JOSE', ...header }, payload)) };
}

export function signDescriptor(descriptor: JsonObject, signer: Signer): JsonObject {
  const body = { ...withoutSignatures(descriptor), subject: { ...asObject(descriptor.subject), id: signer.nkey } };
  return { ...body, signatures: [signer.entry(TAGS.descriptor, canonical(body))] };
}

export function signTerms(terms: JsonObject, signer: Signer, signedAt: string): JsonObject {
  const parties = asObject(terms.parties);
  const provider = { agent: signer.nkey, ...asObject(parties.provider), owner_key: signer.nkey };
  const body = { ...withoutSignatures(terms), parties: { ...parties, provider } };
  const sig = signer.signBody(TAGS.terms, canonical(body));
  return { ...body, signatures: [{ role: 'provider', key: signer.nkey, signed_at: signedAt, sig }] };
}
