import { isSameSite } from '../addresses/web-address.ts';
import type { Verdict } from '../crypto/verdict.ts';
import { KINDS } from '../document/evidence.ts';
import type { KeyLoader } from '../formats/a2a/signature/keys.ts';
import { verifyCard } from '../formats/a2a/signature/verify.ts';
import { lakeIdentity } from '../formats/lake/identity.ts';
import { cursorOver } from '../formats/recognise.ts';
import type { Parsed } from '../json/parse.ts';
import { asObject, type Json } from '../json/values.ts';
import { isMiss } from '../net/retrieve.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import { combine, type Findings, follow, type GatherContext, numbered, sourceOf, unreadOf } from './context.ts';

function holdsKeys(value: Json): boolean {
  const { keys, kty, verificationMethod, assertionMethod, ...named } = asObject(value);
  return (
    Boolean(keys ?? kty ?? verificationMethod ?? assertionMethod) ||
    Object.values(named).some((pem) => typeof pem === 'string' && pem.includes('-----BEGIN'))
  );
}

/** Verifies a card, and keeps each key set that it led to, so that the check can be repeated offline. */
export async function checkCardSignature(
  context: GatherContext,
  parsed: Parsed,
  root: string,
): Promise<{ verdict: Verdict; found: Findings }> {
  const loading = new Map<string, ReturnType<KeyLoader>>();
  const found: Findings[] = [];

  async function load(link: string, index: number): ReturnType<KeyLoader> {
    found[index] = {};
    const result = await follow(context, 'Signing key', link);
    if (isMiss(result) || !holdsKeys(result.parsed.value)) {
      const why = isMiss(result) ? result.why : 'It holds no keys.';
      found[index] = { unread: [unreadOf(KINDS.keys, link, why)] };
      return { why };
    }
    const source = sourceOf(numbered('keys', index), KINDS.keys, result, { link });
    found[index] = { sources: [source] };
    // Both ends count: a site's open redirect does not make a stranger's key its own.
    const { home } = context;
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
