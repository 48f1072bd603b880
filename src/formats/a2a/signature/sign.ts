// Signing an operator's own card. Earlier signatures are dropped, since the card has presumably changed.
import { webUrl } from '../../../addresses/web-address.ts';
import { canonical, withoutSignatures } from '../../../crypto/canonical.ts';
import type { Signer } from '../../../crypto/signer.ts';
import type { JsonObject } from '../../../json/values.ts';
import { Problem } from '../../../runtime/problem.ts';
import type { SignOptions } from '../../format.ts';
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

/** How a card's signature says where its key is. */
export function keyHeader({ signer, jku, onlyKey }: SignOptions): JsonObject {
  if (onlyKey && onlyKey.x !== signer.jwk.x) {
    throw new Problem(
      'bad_request',
      "This card has to be signed with its extension's publicJwk, and that is another key.",
    );
  }
  if (onlyKey) return { kid: onlyKey.kid };
  if (jku === undefined) return { jwk: signer.jwk };
  if (webUrl(jku)) return { jku };
  throw new Problem(
    'bad_request',
    'Give --jku as a whole address, such as https://agent.example/.well-known/jwks.json.',
  );
}
