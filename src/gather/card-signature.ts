import { lakeIdentity } from '../dialects/lake.ts';
import { cursorOver } from '../dialects/recognise.ts';
import { isSameSite } from '../model/address.ts';
import { KINDS } from '../model/evidence.ts';
import { getOrMake } from '../model/get-or-make.ts';
import { asObject, type Json } from '../model/json.ts';
import type { Parsed } from '../model/parse.ts';
import type { Verdict } from '../model/verdict.ts';
import type { KeyLoader } from '../signatures/card-keys.ts';
import { verifyCard } from '../signatures/card.ts';
import { combine, type Errand, type Findings, follow, numbered, sourceOf, unreadOf } from './errand.ts';
import { isMiss } from './retrieve.ts';

function holdsKeys(value: Json): boolean {
  const { keys, kty, verificationMethod, assertionMethod, ...named } = asObject(value);
  return (
    Boolean(keys ?? kty ?? verificationMethod ?? assertionMethod) ||
    Object.values(named).some((pem) => typeof pem === 'string' && pem.includes('-----BEGIN'))
  );
}

/** Verifies a card, and keeps each key set that it led to, so that the check can be repeated offline. */
export async function checkCardSignature(
  errand: Errand,
  parsed: Parsed,
  root: string,
): Promise<{ verdict: Verdict; found: Findings }> {
  const loading = new Map<string, ReturnType<KeyLoader>>();
  const found: Findings[] = [];

  async function load(link: string, index: number): ReturnType<KeyLoader> {
    found[index] = {};
    const result = await follow(errand, 'Signing key', link);
    if (isMiss(result) || !holdsKeys(result.parsed.value)) {
      const why = isMiss(result) ? result.why : 'It holds no keys.';
      found[index] = { unread: [unreadOf(KINDS.keys, link, why)] };
      return { why };
    }
    const source = sourceOf(numbered('keys', index), KINDS.keys, result, { link });
    found[index] = { sources: [source] };
    // Both ends count: a site's open redirect does not make a stranger's key its own.
    const { home } = errand;
    const ownSite = home !== undefined && isSameSite(home, new URL(link)) && isSameSite(home, result.url);
    return { value: source.value, place: { url: source.entry.url ?? link, sourceId: source.id, ownSite } };
  }

  const loadKeys: KeyLoader = (link) => getOrMake(loading, link, () => load(link, loading.size));
  const verdict = await verifyCard(parsed, {
    at: root,
    loadKeys,
    onlyKey: lakeIdentity(cursorOver(parsed.value, root))?.key,
  });
  return { verdict, found: combine(found) };
}
