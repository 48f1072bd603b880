// Who is asking, and under what address. Forwarded headers are believed only where the settings say so.
import ipaddr from 'ipaddr.js';
import type { IncomingMessage } from 'node:http';
import type { Settings } from '../app/settings.ts';
import { REQUEST_BYTES, sizeInWords } from '../model/limits.ts';
import { Problem } from '../model/problem.ts';

/** Each trusted proxy appends one address, so the client's is counted from the right. One IPv6 client has a whole /64. */
export function clientOf({ headers, socket }: IncomingMessage, { trustedProxies }: Settings): string {
  const forwarded =
    trustedProxies > 0
      ? String(headers['x-forwarded-for'] ?? '')
          .split(',')
          .slice(-trustedProxies)[0]
          ?.trim()
      : undefined;
  const address = forwarded && ipaddr.isValid(forwarded) ? forwarded : (socket.remoteAddress ?? '');
  if (!address.includes(':')) return address;
  const ip = ipaddr.process(address);
  return ip instanceof ipaddr.IPv6 ? ip.parts.slice(0, 4).join(':') : ip.toString();
}

export function originOf({ headers }: IncomingMessage, { publicUrl, trustedProxies }: Settings): string {
  if (publicUrl) return publicUrl;
  const scheme = trustedProxies > 0 && headers['x-forwarded-proto'] === 'https' ? 'https' : 'http';
  return `${scheme}://${/^[\w.:[\]-]{1,260}$/.test(headers.host ?? '') ? (headers.host ?? '') : 'localhost'}`;
}

/** A form that another site made a visitor's browser send. */
export function refuseCrossSite({ headers }: IncomingMessage, url: URL): void {
  const site = headers['sec-fetch-site'];
  const isOurs = site
    ? site === 'same-origin' || site === 'none'
    : !headers.origin || [url.host, headers.host].includes(URL.parse(headers.origin)?.host);
  if (!isOurs)
    throw new Problem('cross_site', 'Open this site and send the form from there. Programs can use /api/v1.');
}

/** All requests together, so that many slow uploads cannot fill the memory. */
const MOST_BUFFERED = 6 * REQUEST_BYTES;
let buffered = 0;

export function readRequestBody(request: IncomingMessage): Promise<Buffer> {
  const tooLarge = () =>
    new Problem(
      'body_too_large',
      `The request is past the limit of ${sizeInWords(REQUEST_BYTES)}. An AgentDoc may be 4 MB, and a card 512 KB.`,
    );
  return new Promise((resolve, reject) => {
    if (Number(request.headers['content-length']) > REQUEST_BYTES) return reject(tooLarge());
    const chunks: Buffer[] = [];
    let size = 0;
    function release() {
      request.off('data', take);
      buffered -= size;
      size = 0;
      return chunks.splice(0);
    }
    function take(chunk: Buffer) {
      size += chunk.length;
      buffered += chunk.length;
      chunks.push(chunk);
      const isCrowded = buffered > MOST_BUFFERED && size > chunk.length;
      if (size <= REQUEST_BYTES && !isCrowded) return;
      reject(
        size > REQUEST_BYTES
          ? tooLarge()
          : new Problem('busy', 'This site is receiving too much at once. Try again in a few seconds.', {
              retry_after: 5,
            }),
      );
      release();
    }
    request.on('data', take).on('end', () => resolve(Buffer.concat(release())));
    request.on('error', () => {
      release();
      reject(new Problem('bad_request', 'The request ended before its body did.'));
    });
  });
}
