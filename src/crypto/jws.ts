import { errors, flattenedVerify, importJWK } from 'jose';
import { parseIfJson } from '../json/parse.ts';
import { asText, isObject, type JsonObject } from '../json/values.ts';
import { verifyEd25519 } from './ed25519.ts';
import { publicPart } from './jwk.ts';
import { failed, notChecked, type Verdict } from './verdict.ts';

export interface Jws {
  protected: string;
  /** Base64url. */
  payload: string;
  signature: string;
}

export const base64url = (text: string): string => Buffer.from(text).toString('base64url');

export const isBase64url = (text: unknown): text is string => typeof text === 'string' && /^[\w-]+={0,2}$/.test(text);

/** A header or a JWT's claims. */
export function decodeSegment(segment: unknown): JsonObject | undefined {
  if (!isBase64url(segment)) return undefined;
  const value = parseIfJson(Buffer.from(segment, 'base64url'))?.value;
  return isObject(value) ? value : undefined;
}

export function splitCompact(jwt: unknown): Jws | undefined {
  const [, head, payload, signature] = /^([\w-]+)\.([\w-]+)\.([\w-]*)$/.exec(asText(jwt) ?? '') ?? [];
  return head && payload ? { protected: head, payload, signature: signature ?? '' } : undefined;
}

/** What a header alone settles, before any key is looked for. */
export function refuseHeader(header: JsonObject): Verdict | undefined {
  const alg = asText(header.alg);
  if (!alg) return notChecked('The signature names no algorithm.');
  if (alg.toLowerCase() === 'none') return failed('Its algorithm is "none", which signs nothing.');
  if (/^HS\d+$/.test(alg)) return notChecked(`It uses ${alg}, a shared secret, which no outsider can check.`);
  if (!/^(EdDSA|Ed25519|[ERP]S(256|384|512))$/.test(alg)) return notChecked(`We cannot check the algorithm ${alg}.`);
  // RFC 7515 §4.1.11.
  if (header.crit !== undefined) return notChecked('It depends on a JWS extension that we do not know.');
  return undefined;
}

/** `unusable` is about the key, and says nothing of the document. */
export async function checkJws(jws: Jws, alg: string, jwk: JsonObject): Promise<'matches' | 'differs' | 'unusable'> {
  const wantedType = alg.startsWith('Ed') ? 'OKP' : alg.startsWith('ES') ? 'EC' : 'RSA';
  if (jwk.kty !== wantedType) return 'unusable';
  if (!isBase64url(jws.signature)) return 'differs';
  if (wantedType === 'OKP') {
    const publicKey = Buffer.from(asText(jwk.x) ?? '', 'base64url');
    if (jwk.crv !== 'Ed25519' || publicKey.length !== 32) return 'unusable';
    const message = Buffer.from(`${jws.protected}.${jws.payload}`);
    return verifyEd25519(Buffer.from(jws.signature, 'base64url'), message, publicKey) ? 'matches' : 'differs';
  }
  try {
    await flattenedVerify(jws, await importJWK(publicPart(jwk), alg), { algorithms: [alg] });
    return 'matches';
  } catch (error) {
    const isMismatch = error instanceof errors.JWSSignatureVerificationFailed || error instanceof errors.JWSInvalid;
    return isMismatch ? 'differs' : 'unusable';
  }
}
