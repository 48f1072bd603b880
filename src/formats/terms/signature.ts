// Each seat of a SoW is signed with its owner's key.
import { canonical, withoutSignatures } from '../../crypto/canonical.ts';
import type { Signer } from '../../crypto/signer.ts';
import { signatureEntries, verifyEntries } from '../../crypto/tagged-signature.ts';
import { failed, type Verdict } from '../../crypto/verdict.ts';
import type { Parsed } from '../../json/parse.ts';
import { valueAt } from '../../json/pointer.ts';
import { asObject, type Json, type JsonObject, objectsIn } from '../../json/values.ts';

const TAG = 'agent-sow-v1';

const isCanonicalBase64 = (text: Json | undefined) =>
  typeof text === 'string' && Buffer.from(text, 'base64').toString('base64') === text;

/** Agent SoW §6. A document from before `owner_key` existed binds no key, and may spell its signatures loosely. */
export function verifyTerms(parsed: Parsed, seat: 'provider' | 'client' = 'provider'): Verdict {
  const parties = asObject(valueAt(parsed.value, '/parties'));
  const entries = signatureEntries(parsed).filter(({ role }) => role === seat);
  const ownerKeys = objectsIn([parties.provider, parties.client]).map(({ owner_key }) => owner_key ?? null);
  if (entries.length === 0 || ownerKeys.every((key) => key === null)) return verifyEntries(parsed, TAG, entries);
  if (ownerKeys.includes(null))
    return failed('One seat names an owner key and the other does not, which Agent SoW refuses.');
  const wellSpelt = entries.filter(({ sig }) => isCanonicalBase64(sig));
  if (wellSpelt.length === 0) return failed('Its signature is not in standard padded base64, as Agent SoW requires.');
  const binding = { key: asObject(parties[seat]).owner_key, whose: `the ${seat}'s owner key` };
  return verifyEntries(parsed, TAG, wellSpelt, binding);
}

export function signTerms(terms: JsonObject, signer: Signer, signedAt: string): JsonObject {
  const parties = asObject(terms.parties);
  const provider = { agent: signer.nkey, ...asObject(parties.provider), owner_key: signer.nkey };
  const body = { ...withoutSignatures(terms), parties: { ...parties, provider } };
  const sig = signer.signBody(TAG, canonical(body));
  return { ...body, signatures: [{ role: 'provider', key: signer.nkey, signed_at: signedAt, sig }] };
}
