// Compression and ETags. They are added inside the page cache, so a cached page is compressed only once.
import { hash } from 'node:crypto';
import { promisify } from 'node:util';
import { brotliCompress, brotliCompressSync, constants, gzip, gzipSync } from 'node:zlib';
import type { MiddlewareHandler } from 'astro';
import { LRUCache } from 'lru-cache';
import Negotiator from 'negotiator';
import { responseOf, STREAM_TYPE } from './responses.ts';

type Encoding = 'br' | 'gzip' | 'identity';

const encodings = new LRUCache<string, Encoding>({
  max: 100,
  memoMethod(header) {
    const accepted = new Negotiator({ headers: { 'accept-encoding': header } }).encodings(['br', 'gzip']);
    return (['br', 'gzip'] as const).find((encoding) => accepted.includes(encoding)) ?? 'identity';
  },
});
export const encodingFor = ({ headers }: Request): Encoding =>
  encodings.memo((headers.get('accept-encoding') ?? '').slice(0, 100));

/** Above this, compressing moves off the event loop; below it, the move would cost more than the work. */
const LARGE = 256 * 1024;
const SMALL = 1024;

async function compressed(body: Uint8Array, encoding: 'br' | 'gzip'): Promise<Uint8Array> {
  const isLarge = body.length > LARGE;
  if (encoding === 'gzip') return isLarge ? promisify(gzip)(body) : gzipSync(body);
  const params = {
    // Quality 0 takes a quarter of the time of quality 2, for a page that is a tenth larger.
    [constants.BROTLI_PARAM_QUALITY]: isLarge ? 2 : 0,
    [constants.BROTLI_PARAM_LGWIN]: 18,
    [constants.BROTLI_PARAM_SIZE_HINT]: body.length,
  };
  return isLarge ? promisify(brotliCompress)(body, { params }) : brotliCompressSync(body, { params });
}

export const compressAndTag: MiddlewareHandler = async ({ request }, next) => {
  const response = await next();
  const { status, headers } = response;
  if (!response.body || headers.get('content-type') === STREAM_TYPE) return response;
  headers.set('vary', 'accept-encoding');
  const [encoding, isTagged] = [encodingFor(request), request.method === 'GET' && status === 200];
  if (encoding === 'identity' && !isTagged) return response;

  let body: Uint8Array = await response.bytes();
  if (encoding !== 'identity' && body.length >= SMALL) {
    body = await compressed(body, encoding);
    headers.set('content-encoding', encoding);
  }
  headers.set('content-length', String(body.length));
  if (isTagged) headers.set('etag', `"${hash('sha1', body, 'base64url')}"`);
  return responseOf(body, { status, headers });
};
