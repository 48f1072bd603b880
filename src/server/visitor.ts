// Who is asking, and under what address. Forwarded headers are believed only where the settings say so.
import ipaddr from 'ipaddr.js';
import type { IncomingMessage } from 'node:http';
import type { Settings } from '../app/site/settings.ts';
import { Problem } from '../runtime/problem.ts';

/** Each trusted proxy appends one address, so the client's is counted from the right. Some add its port. */
function forwardedAddress({ headers }: IncomingMessage, trustedProxies: number): string | undefined {
  if (trustedProxies === 0) return undefined;
  const [entry = ''] = String(headers['x-forwarded-for'] ?? '')
    .split(',')
    .slice(-trustedProxies);
  const address = entry.trim().replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  return ipaddr.isValid(address) ? address : undefined;
}

/** One IPv6 client has a whole /64. */
export function clientOf(request: IncomingMessage, { trustedProxies }: Settings): string {
  const address = forwardedAddress(request, trustedProxies) ?? request.socket.remoteAddress ?? '';
  if (!address.includes(':')) return address;
  const ip = ipaddr.process(address);
  return ip instanceof ipaddr.IPv6 ? ip.parts.slice(0, 4).join(':') : ip.toString();
}

export function originOf({ headers }: IncomingMessage, { publicUrl, trustedProxies }: Settings): string {
  if (publicUrl) return publicUrl;
  const { host = '', 'x-forwarded-proto': forwardedScheme } = headers;
  const scheme = trustedProxies > 0 && forwardedScheme === 'https' ? 'https' : 'http';
  return `${scheme}://${/^[\w.:[\]-]{1,260}$/.test(host) ? host : 'localhost'}`;
}

/** A form that another site made a visitor's browser send. */
export function refuseCrossSite({ headers }: IncomingMessage, url: URL): void {
  const site = headers['sec-fetch-site'];
  const isOurs = site
    ? site === 'same-origin' || site === 'none'
    : !headers.origin || [url.host, headers.host].includes(URL.parse(headers.origin)?.host);
  if (!isOurs) {
    throw new Problem('cross_site', 'Open this site and send the form from there. Programs can use /api/v1.');
  }
}

/** An instance that reaches private addresses would otherwise read them for any page that its operator visits. */
export function refuseBorrowedReach({ headers }: IncomingMessage, { allowPrivate }: Settings): void {
  if (allowPrivate && headers['sec-fetch-site'] === 'cross-site' && headers['sec-fetch-mode'] !== 'navigate') {
    throw new Problem('cross_site', "With AGENTDOC_ALLOW_PRIVATE on, other sites' pages may not call this one.");
  }
}
