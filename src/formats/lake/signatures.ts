// Lake's envelopes and credentials, and the DID configuration that ties a key to a domain.
import { canonical } from '../../crypto/canonical.ts';
import { thumbprintOf } from '../../crypto/jwk.ts';
import { base64url, checkJws, decodeSegment, type Jws, refuseHeader, splitCompact } from '../../crypto/jws.ts';
import { failed, notChecked, UNSIGNED, type Verdict } from '../../crypto/verdict.ts';
import { valueAt } from '../../json/pointer.ts';
import { asObject, asText, type Json, type JsonObject, textsIn } from '../../json/values.ts';

const NO_KEY = "Its signer's card is not here, and the key is in that card. Give the two together.";

async function verifyWith(jws: Jws, jwk: JsonObject | undefined): Promise<Verdict> {
  const header = decodeSegment(jws.protected);
  if (!header) return failed("The signature's protected header cannot be decoded.");
  const refusal = refuseHeader(header);
  if (refusal) return refusal;
  if (!jwk) return notChecked(NO_KEY);
  if (jwk.kid !== undefined && header.kid !== jwk.kid) return failed('It names another key than the one in its card.');
  const outcome = await checkJws(jws, header.alg as string, jwk);
  if (outcome === 'unusable') return notChecked('Its key is malformed, or of a kind that we cannot use.');
  if (outcome === 'differs') return failed('It does not match its signature.');
  const key = thumbprintOf(jwk);
  return { state: 'verified', key, thumbprints: [key], uncovered: [], covers: () => true };
}

/** A detached JWS over the canonical payload, empty values included. */
export async function verifyEnvelope({ payload, jws }: JsonObject, jwk: JsonObject | undefined): Promise<Verdict> {
  if (jws === undefined) return UNSIGNED;
  const { protected: head, signature } = asObject(jws);
  return verifyWith(
    { protected: asText(head) ?? '', payload: base64url(canonical(payload)), signature: asText(signature) ?? '' },
    jwk,
  );
}

export function decodeJwt(jwt: unknown): { header: JsonObject; claims: JsonObject } | undefined {
  const jws = splitCompact(jwt);
  const claims = decodeSegment(jws?.payload);
  return claims && { header: decodeSegment(jws?.protected) ?? {}, claims };
}

export async function verifyJwt(jwt: unknown, jwk: JsonObject | undefined): Promise<Verdict> {
  const jws = splitCompact(jwt);
  return jws ? verifyWith(jws, jwk) : failed('It is not a compact JWS.');
}

/** The DID that a linkage JWT ties to this domain, if its claims say so and are in date. Its signature comes next. */
export function linkedDid(jwt: Json, domain: string, now: Date): { did: string; kid: string } | undefined {
  const { header = {}, claims = {} } = decodeJwt(jwt) ?? {};
  const did = asText(claims.iss);
  const { id, origin } = asObject(valueAt(claims, '/vc/credentialSubject'));
  const seconds = now.getTime() / 1000;
  const isCurrent = !(Number(claims.exp) < seconds) && !(Number(claims.nbf) > seconds);
  const isLinkage = textsIn(valueAt(claims, '/vc/type')).includes('DomainLinkageCredential');
  if (!did || claims.sub !== did || id !== did || origin !== `https://${domain}` || !isLinkage || !isCurrent)
    return undefined;
  return { did, kid: (asText(header.kid) ?? '').replace(/^#/, () => `${did}#`) };
}
