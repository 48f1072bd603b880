import { base58 } from '@scure/base';
import { asList, asObject, asText, isObject, type Json, type JsonObject, objectsIn } from '../json/values.ts';
import { ed25519Jwk } from './jwk.ts';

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

/** The keys that a DID document lets sign for it, by absolute id. One that is merely listed does not count. */
export function signingKeysOf(didDocument: Json): { id: string; jwk: JsonObject }[] {
  const { id: did, verificationMethod, assertionMethod, authentication } = asObject(didDocument);
  const absolute = (id: Json | undefined) => (asText(id) ?? '').replace(/^#/, () => `${asText(did) ?? ''}#`);
  const listed = new Map(objectsIn(firstOf(verificationMethod)).map((method) => [absolute(method.id), method]));
  return [...new Set([...firstOf(assertionMethod), ...firstOf(authentication)])].flatMap((named) => {
    const method = isObject(named) ? named : listed.get(absolute(named));
    const jwk = method && keyOf(method);
    return jwk ? [{ id: absolute(method.id), jwk }] : [];
  });
}
