// What public addresses answered, so that they are asked less often, and an unchanged file is not downloaded again.
import CachePolicy from 'http-cache-semantics';
import { LRUCache } from 'lru-cache';
import type { HttpReply } from './transport.ts';

/** `at` is when the origin last vouched for these bytes, if that was before this request. */
export type CachedReply = HttpReply & { at?: Date };

/**
 * When an earlier answer will do without asking: for as long as its own headers allow (RFC 9111), or for a minute,
 * whatever it was. Otherwise the origin is asked whether it has changed.
 */
export type Reuse = 'by-headers' | 'briefly';

export interface CachedRequest {
  url: URL;
  headers?: Record<string, string>;
  reuse?: Reuse;
  /** Asks the origin even where an earlier answer would do. */
  isFresh?: boolean;
  /** Whether the start of a body is all that this caller needs of it. */
  isUnwanted?: (status: number, opening: Uint8Array) => boolean;
}

type Send = (conditions?: Record<string, string>) => Promise<HttpReply>;

interface Entry {
  /** An answer that is only remembered briefly has none. */
  policy?: CachePolicy;
  reply: HttpReply;
  at: Date;
}

const BRIEFLY_MS = 60_000;
const MOST_BYTES = 32 * 1024 * 1024;
const REQUEST = { method: 'GET', headers: {} };

/** A time counts whole seconds, so it cannot show a second edit within the same one (RFC 9110 §8.8.2.2). */
function conditionsFor({ etag, date, 'last-modified': modified }: HttpReply['headers']) {
  if (etag) return { 'if-none-match': etag } as Record<string, string>;
  return modified && modified !== date ? { 'if-modified-since': modified } : undefined;
}

function entryFor(reply: HttpReply, reuse: Reuse | undefined, at: Date): Entry | undefined {
  const { status, headers } = reply;
  if (!reuse && !conditionsFor(headers)) return undefined;
  const isOutage = status >= 500 || status === 408 || status === 429;
  if (status !== 200) return reuse === 'briefly' && !isOutage ? { reply, at } : undefined;
  // We send no credentials and no cookies, so even a `private` answer is the same for every visitor. It is still not
  // used for as long as its headers allow.
  if (!new CachePolicy(REQUEST, reply, { shared: false }).storable()) return undefined;
  // A small buffer is a slice of a shared one, which it would keep in memory.
  return { policy: new CachePolicy(REQUEST, reply), reply: { ...reply, bytes: new Uint8Array(reply.bytes) }, at };
}

export type HttpCache = ReturnType<typeof createHttpCache>;

export function createHttpCache(now: () => Date) {
  const entries = new LRUCache<string, Entry>({
    maxSize: MOST_BYTES,
    sizeCalculation: ({ reply }, key) => reply.bytes.length + key.length + JSON.stringify(reply.headers).length + 1024,
  });
  const underWay = new Map<string, Promise<unknown>>();

  function willDo({ policy, at }: Entry, reuse: Reuse | undefined): boolean {
    if (reuse === 'briefly') return now().getTime() - at.getTime() < BRIEFLY_MS;
    return reuse === 'by-headers' && policy?.satisfiesWithoutRevalidation(REQUEST) === true;
  }

  /** A body that another caller cut short is of no use to one that wants it whole. */
  function knownFor(key: string, { isUnwanted }: CachedRequest): Entry | undefined {
    const known = entries.get(key);
    return known?.reply.isCut && !isUnwanted?.(known.reply.status, known.reply.bytes) ? undefined : known;
  }

  async function ask(key: string, request: CachedRequest, send: Send): Promise<HttpReply> {
    const known = knownFor(key, request);
    const conditions = known?.policy ? conditionsFor(known.reply.headers) : undefined;
    const answer = await send(conditions);
    const isUnchanged = known && conditions && answer.status === 304;
    const { 'content-type': _type, ...renewed } = answer.headers;
    const reply = isUnchanged ? { ...known.reply, headers: { ...known.reply.headers, ...renewed } } : answer;
    const entry = entryFor(reply, request.reuse, now());
    if (entry) entries.set(key, entry);
    else entries.delete(key);
    return reply;
  }

  /** What `send` throws is never remembered, so one assembly's own limits cannot reach another. */
  return async function fetchCached(request: CachedRequest, send: Send): Promise<CachedReply> {
    const { url, headers, reuse, isFresh } = request;
    const key = `${url.href} ${JSON.stringify(headers)}`;
    if (reuse && !isFresh) {
      if (underWay.has(key)) await underWay.get(key);
      const known = knownFor(key, request);
      if (known && willDo(known, reuse)) return { ...known.reply, at: known.at };
    }
    const asking = ask(key, request, send);
    const forget = () => underWay.delete(key);
    if (reuse) underWay.set(key, asking.then(forget, forget));
    return asking;
  };
}
