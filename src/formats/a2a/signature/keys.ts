import { didDocumentUrl, signingKeysOf } from '../../../crypto/did-web.ts';
import { keysCarriedIn, keysInSet } from '../../../crypto/jwk.ts';
import type { KeyLoader, KeyPlace } from '../../../crypto/verdict.ts';
import { asObject, isObject, type Json, type JsonObject } from '../../../json/values.ts';

export interface Candidate {
  jwk: JsonObject;
  place?: KeyPlace;
}

const MOST_KEYS_TRIED = 3;

function keysInDidDocument(document: Json, kid: string): JsonObject[] {
  const [did] = kid.split('#');
  if (asObject(document).id !== did) return [];
  return signingKeysOf(document).flatMap(({ id, jwk }) => (id === kid || kid === did ? [jwk] : []));
}

/** The keys that a signature's header leads to, published ones first, and why a published one is missing. */
export async function keysFor(
  header: JsonObject,
  kid: string,
  card: JsonObject,
  load: KeyLoader,
): Promise<{ candidates: Candidate[]; missing?: string }> {
  const carried = (isObject(header.jwk) ? [header.jwk] : keysCarriedIn(card, kid)).slice(0, 1).map((jwk) => ({ jwk }));
  const url = typeof header.jku === 'string' ? header.jku : didDocumentUrl(kid);
  if (url === undefined) {
    const missing = header.x5c
      ? 'Its key is in a certificate chain, which we do not check.'
      : `The signature names the key "${kid}" and does not say where it is.`;
    return { candidates: carried, missing };
  }
  const loaded = await load(url);
  if ('why' in loaded) return { candidates: carried, missing: `Its key could not be had from ${url}. ${loaded.why}` };
  const keys = (url === header.jku ? keysInSet : keysInDidDocument)(loaded.value, kid).slice(0, MOST_KEYS_TRIED);
  return {
    candidates: [...keys.map((jwk) => ({ jwk, place: loaded.place })), ...carried],
    missing: `${url} holds no signing key called "${kid}".`,
  };
}
