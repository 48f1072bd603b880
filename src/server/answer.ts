// Writing an answer: security headers, compression and ETags.
import { hash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { promisify } from 'node:util';
import { brotliCompress, brotliCompressSync, constants, gzip, gzipSync } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import Negotiator from 'negotiator';
import type { Problem } from '../runtime/problem.ts';
import type { Answer } from './route.ts';

const PAGE_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
/** Whatever a stranger's bytes hold, a browser runs none of it. */
const DATA_POLICY = "default-src 'none'; frame-ancestors 'none'; sandbox";

export const securityHeaders = (type: string): Record<string, string> => ({
  'content-security-policy': type.startsWith('text/html') ? PAGE_POLICY : DATA_POLICY,
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'referrer-policy': 'same-origin',
});

export type Encoding = 'br' | 'gzip' | 'identity';

const encodings = new LRUCache<string, Encoding>({
  max: 100,
  memoMethod(header) {
    const accepted = new Negotiator({ headers: { 'accept-encoding': header } }).encodings(['br', 'gzip']);
    return (['br', 'gzip'] as const).find((encoding) => accepted.includes(encoding)) ?? 'identity';
  },
});
export const encodingFor = ({ headers }: IncomingMessage): Encoding =>
  encodings.memo((headers['accept-encoding'] ?? '').slice(0, 100));

/** Above this, compressing moves off the event loop; below it, the move would cost more than the work. */
const LARGE = 256 * 1024;
const SMALL = 1024;

async function compressed(body: Uint8Array, encoding: 'br' | 'gzip', quality: number): Promise<Uint8Array> {
  if (encoding === 'gzip') return body.length > LARGE ? promisify(gzip)(body) : gzipSync(body);
  const options = {
    params: {
      [constants.BROTLI_PARAM_QUALITY]: quality,
      [constants.BROTLI_PARAM_LGWIN]: 18,
      [constants.BROTLI_PARAM_SIZE_HINT]: body.length,
    },
  };
  return body.length > LARGE ? promisify(brotliCompress)(body, options) : brotliCompressSync(body, options);
}

/** Ready to send, as often as need be. */
export interface Encoded {
  status: number;
  headers: Record<string, string>;
  body: Uint8Array;
}

/** Brotli's lowest quality takes a quarter of the time of the next but one, for a page that is a tenth larger. */
export async function encode(
  { status = 200, type, body, headers }: Answer,
  encoding: Encoding,
  method: string,
  quality = body.length < LARGE ? 0 : 2,
): Promise<Encoded> {
  const plain = typeof body === 'string' ? Buffer.from(body) : body;
  const isCompressed = encoding !== 'identity' && plain.length >= SMALL && type !== 'image/png';
  const sent = isCompressed ? await compressed(plain, encoding, quality) : plain;
  const isCacheable = method !== 'POST' && status === 200;
  return {
    status,
    body: sent,
    headers: {
      ...securityHeaders(type),
      'cache-control': isCacheable ? 'no-cache' : 'no-store',
      ...headers,
      'content-type': type,
      'content-length': String(sent.length),
      vary: 'accept-encoding',
      ...(isCompressed && { 'content-encoding': encoding }),
      ...(isCacheable && { etag: `"${hash('sha1', sent, 'base64url')}"` }),
    },
  };
}

export function send(request: IncomingMessage, response: ServerResponse, { status, headers, body }: Encoded): void {
  const isUnchanged = headers.etag !== undefined && request.headers['if-none-match']?.includes(headers.etag);
  response.writeHead(isUnchanged ? 304 : status, headers).end(isUnchanged ? undefined : body);
}

export const problemAnswer = (problem: Problem): Answer => ({
  status: problem.status,
  type: 'application/problem+json',
  body: JSON.stringify(problem),
  headers: problem.headers,
});
