// Which keys a card's signature may be checked against.
import { didDocumentUrl, keysOfDid } from '../../../crypto/did-web.ts';
import { keysCarriedIn, keysInSet, leafKeyOf, thumbprintOf } from '../../../crypto/jwk.ts';
import { whyKeyVerifiesNothing } from '../../../crypto/key-status.ts';
import { type KeyLoader, type KeyPlace, SITE_KEYS } from '../../../crypto/verdict.ts';
import { asObject, asText, isObject, type Json, type JsonObject } from '../../../json/values.ts';

export interface Candidate {
  jwk: JsonObject;
  place?: KeyPlace;
  /** Why it verifies nothing. It reads after "The key". */
  barred?: string;
}

/** The keys that were found, and what to say if there are none. */
interface Found {
  candidates: Candidate[];
  missing: string;
}

export const NO_KEY_ID = 'The signature names no key: A2A requires "kid" in its protected header.';

const MOST_KEYS_TRIED = 3;
/** A set may list one id many times, and each listing has to be read for a mark. */
const MOST_KEYS_READ = 20;

function keysInDidDocument(document: Json, kid: string, now: Date): Candidate[] {
  const [did] = kid.split('#');
  if (asObject(document).id !== did) return [];
  return keysOfDid(document, now).filter(({ id }) => id === kid || kid === did);
}

async function publishedKeys(url: string, load: KeyLoader, pick: (file: Json) => Candidate[]): Promise<Found> {
  const loaded = await load(url);
  if ('why' in loaded) return { candidates: [], missing: `Its key could not be had from ${url}. ${loaded.why}` };
  const { value, place } = loaded;
  const candidates = pick(value)
    .slice(0, MOST_KEYS_READ)
    .map((key) => ({ ...key, place }));
  return { candidates, missing: `${place.url} holds no such key.` };
}

async function findKeys(header: JsonObject, card: JsonObject, load: KeyLoader, now: Date): Promise<Found> {
  const [kid, jku] = [asText(header.kid), asText(header.jku)];
  const inHeader = isObject(header.jwk) ? header.jwk : leafKeyOf(header.x5c);
  const carried = (inHeader ? [inHeader] : kid ? keysCarriedIn(card, kid) : []).slice(0, 1).map((jwk) => ({ jwk }));
  if (!kid) return { candidates: carried, missing: NO_KEY_ID };
  const inSet = (file: Json) => keysInSet(file, kid).map((jwk) => ({ jwk }));
  const didUrl = jku ? undefined : didDocumentUrl(kid);
  const url = jku ?? didUrl;
  if (!url && inHeader) return { candidates: carried, missing: '' };
  const { candidates, missing } = await publishedKeys(
    url ?? SITE_KEYS,
    load,
    didUrl ? (file) => keysInDidDocument(file, kid, now) : inSet,
  );
  return {
    candidates: [...candidates, ...carried],
    missing: url ? missing : `The signature names the key "${kid}" and does not say where it is. ${missing}`,
  };
}

/** A key that is barred in one place is barred in all, so a copy in the card does not outlive its revocation. */
export function markBarred({ candidates, missing }: Found, alg: string, now: Date): Found {
  const reasons = new Map<string, string>();
  for (const { jwk, place, barred = whyKeyVerifiesNothing(jwk, now, alg) } of candidates.toReversed()) {
    if (barred) reasons.set(thumbprintOf(jwk), `${place ? `at ${place.url} ` : ''}${barred}`);
  }
  const marked = candidates
    .map((candidate) => ({ ...candidate, barred: reasons.get(thumbprintOf(candidate.jwk)) }))
    .sort((a, b) => Number(Boolean(a.barred)) - Number(Boolean(b.barred)));
  return { candidates: marked.filter(({ place }, index) => !place || index < MOST_KEYS_TRIED), missing };
}

/** The keys that a signature's header leads to, published ones first. */
export const keysFor = async (header: JsonObject, card: JsonObject, load: KeyLoader, now: Date): Promise<Found> =>
  markBarred(await findKeys(header, card, load, now), asText(header.alg) ?? '', now);
