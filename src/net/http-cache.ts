// Keeps public documents that many agents point at, for as long as their own headers allow (RFC 9111).
import CachePolicy from 'http-cache-semantics';
import { LRUCache } from 'lru-cache';
import { NetFailure } from './failure.ts';
import type { Fetched, Reply, Session } from './session.ts';

interface Entry {
  policy: CachePolicy;
  reply: Reply;
  /** When the origin last vouched for these bytes. */
  at: Date;
}

const REQUEST = { method: 'GET', headers: {} };

export type HttpCache = ReturnType<typeof createHttpCache>;

export function createHttpCache(now: () => Date) {
  const entries = new LRUCache<string, Entry>({
    maxSize: 4 * 1024 * 1024,
    sizeCalculation: ({ reply }, url) => reply.bytes.length + url.length + 2048,
  });

  return async function fetchCached(session: Session, url: URL): Promise<{ fetched: Fetched; at: Date }> {
    const known = entries.get(url.href);
    if (known?.policy.satisfiesWithoutRevalidation(REQUEST)) return { fetched: known.reply, at: known.at };

    const headers = known?.policy.revalidationHeaders(REQUEST) as Record<string, string> | undefined;
    const fetched = await session.fetch(url, { headers });
    const at = now();
    if (fetched instanceof NetFailure) return { fetched, at };

    const entry =
      known && fetched.status === 304
        ? { policy: known.policy.revalidatedPolicy(REQUEST, fetched).policy, reply: known.reply, at }
        : { policy: new CachePolicy(REQUEST, fetched), reply: fetched, at };
    if (entry.reply.status === 200 && entry.policy.storable()) entries.set(url.href, entry);
    else entries.delete(url.href);
    return { fetched: entry.reply, at };
  };
}
