import { base58 } from '@scure/base';
import { asList, asObject, asText, isObject, type Json, type JsonObject, objectsIn } from '../json/values.ts';
import { ed25519Jwk } from './jwk.ts';
import { whyKeyVerifiesNothing, whyNotInForce } from './key-status.ts';

/** Where a did:web identifier's document is served. */
export function didDocumentUrl(did: string): string | undefined {
  const [, host, path = ''] = /^did:web:([a-z\d.-]+(?:%3A\d+)?)((?::[\w.%-]+)*)(?:#.*)?$/i.exec(did) ?? [];
  return host && `https://${host.replace(/%3A/i, ':')}${path.replaceAll(':', '/') || '/.well-known'}/did.json`;
}

function keyOf({ publicKeyJwk, publicKeyMultibase }: JsonObject): JsonObject | undefined {
  if (isObject(publicKeyJwk)) return publicKeyJwk;
  const multibase = asText(publicKeyMultibase) ?? '';
  // "z6Mk" is base58 for the two bytes that announce an Ed25519 key.
  const isEd25519 = /^z6Mk[1-9A-HJ-NP-Za-km-z]{44}$/.test(multibase);
  return isEd25519 ? ed25519Jwk(base58.decode(multibase.slice(1)).slice(2)) : undefined;
}

const MOST_METHODS = 50;
const firstOf = (list: Json | undefined) => asList(list).slice(0, MOST_METHODS);

interface DidKey {
  /** Absolute. */
  id: string;
  jwk: JsonObject;
  /** Why it verifies nothing. It reads after "The key". */
  barred?: string;
}

/** Every key in a DID document. One that is merely listed, or is for key agreement, may not sign for it. */
export function keysOfDid(didDocument: Json, now: Date): DidKey[] {
  const { id: did, verificationMethod, assertionMethod, authentication, deactivated } = asObject(didDocument);
  const absolute = (id: Json | undefined) => (asText(id) ?? '').replace(/^#/, () => `${asText(did) ?? ''}#`);
  const signing = [...firstOf(assertionMethod), ...firstOf(authentication)];
  const signers = new Set(signing.map((method) => absolute(isObject(method) ? method.id : method)));
  return [...objectsIn(signing), ...objectsIn(firstOf(verificationMethod))].flatMap((method) => {
    const [id, jwk] = [absolute(method.id), keyOf(method)];
    if (!jwk) return [];
    const withdrawn =
      whyNotInForce({ deactivated }, now) ?? whyNotInForce(method, now) ?? whyKeyVerifiesNothing(jwk, now);
    return [{ id, jwk, barred: withdrawn ?? (signers.has(id) ? undefined : 'is not meant for signing') }];
  });
}

/** The keys that a DID document lets sign for it at that time. */
export const signingKeysOf = (didDocument: Json, now: Date): DidKey[] =>
  keysOfDid(didDocument, now).filter(({ barred }) => !barred);
