import { createPublicKey, hash, X509Certificate } from 'node:crypto';
import {
  asList,
  asObject,
  asText,
  isObject,
  type Json,
  type JsonObject,
  memberOf,
  objectsIn,
  textsIn,
} from '../json/values.ts';
import { canonical } from './canonical.ts';

/** RFC 7638 §3.2. */
const PUBLIC_MEMBERS: JsonObject = { OKP: ['crv', 'kty', 'x'], EC: ['crv', 'kty', 'x', 'y'], RSA: ['e', 'kty', 'n'] };

export const publicPart = (jwk: JsonObject): JsonObject =>
  Object.fromEntries(
    (asList(memberOf(PUBLIC_MEMBERS, asText(jwk.kty) ?? '')) as string[]).map((name) => [name, jwk[name]]),
  );

export const thumbprintOf = (jwk: JsonObject): string => hash('sha256', canonical(publicPart(jwk)), 'base64url');

export const ed25519Jwk = (publicKey: Uint8Array): JsonObject => ({
  kty: 'OKP',
  crv: 'Ed25519',
  x: Buffer.from(publicKey).toString('base64url'),
});

function fromPem(pem: string): JsonObject[] {
  try {
    return [createPublicKey(pem).export({ format: 'jwk' }) as JsonObject];
  } catch {
    return [];
  }
}

/** The key of an `x5c` chain's first certificate, with that certificate's dates. Nobody's trust in it is checked. */
export function leafKeyOf(chain: Json | undefined): JsonObject | undefined {
  try {
    const { publicKey, validFromDate, validToDate } = new X509Certificate(
      Buffer.from(textsIn(chain)[0] ?? '', 'base64'),
    );
    const dates = { nbf: validFromDate.toISOString(), exp: validToDate.toISOString() };
    return { ...(publicKey.export({ format: 'jwk' }) as JsonObject), ...dates };
  } catch {
    return undefined;
  }
}

/** The keys called `kid` in a JWKS, a lone JWK, or the map of PEMs that the official sample serves. */
export function keysInSet(set: Json, kid: string): JsonObject[] {
  const named = memberOf(set, kid);
  if (typeof named === 'string') return fromPem(named);
  const keys = isObject(set) && set.kty ? [set] : objectsIn(memberOf(set, 'keys'));
  const revoked = ['revoked', 'revoked_keys', 'revokedKeys'].flatMap((name) => asList(memberOf(set, name)));
  const isRevoked = revoked.some((entry) => entry === kid || asObject(entry).kid === kid);
  return keys.filter((key) => key.kid === kid).map((key) => (isRevoked ? { ...key, revoked: true } : key));
}

/** A JWK called `kid` anywhere in a document. */
export function keysCarriedIn(value: Json | undefined, kid: string): JsonObject[] {
  if (typeof value !== 'object' || value === null) return [];
  if (asObject(value).kty && asObject(value).kid === kid) return [asObject(value)];
  return Object.values(value).flatMap((child) => keysCarriedIn(child, kid));
}
