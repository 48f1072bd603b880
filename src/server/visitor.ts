// Who is asking, and under what address. Forwarded headers are believed only where the settings say so.
import type { APIContext } from 'astro';
import ipaddr from 'ipaddr.js';
import type { Settings } from '../app/site/settings.ts';
import { Problem } from '../runtime/problem.ts';
import { isEndpoint } from './endpoint-files.ts';

/** Each trusted proxy appends one address, so the client's is counted from the right. Some add its port. */
function forwardedAddress({ headers }: Request, trustedProxies: number): string | undefined {
  if (trustedProxies === 0) return undefined;
  const [entry = ''] = (headers.get('x-forwarded-for') ?? '').split(',').slice(-trustedProxies);
  const address = entry.trim().replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  return ipaddr.isValid(address) ? address : undefined;
}

/** One IPv6 client has a whole /64. */
export function clientOf(socketAddress: string, request: Request, { trustedProxies }: Settings): string {
  const address = forwardedAddress(request, trustedProxies) ?? socketAddress;
  if (!address.includes(':')) return address;
  const ip = ipaddr.process(address);
  return ip instanceof ipaddr.IPv6 ? ip.parts.slice(0, 4).join(':') : ip.toString();
}

export function originOf({ headers }: Request, { publicUrl, trustedProxies }: Settings): string {
  if (publicUrl) return publicUrl;
  const scheme = trustedProxies > 0 && headers.get('x-forwarded-proto') === 'https' ? 'https' : 'http';
  const host = headers.get('host') ?? '';
  const isHost = /^[\w.:[\]-]{1,260}$/.test(host) && URL.canParse(`http://${host}`);
  return `${scheme}://${isHost ? host : 'localhost'}`;
}

export function publicUrlOf(request: Request, settings: Settings): URL {
  const { pathname, search } = new URL(request.url);
  return new URL(originOf(request, settings) + pathname + search);
}

/** A form that another site made a visitor's browser send. Endpoints are open to other sites. */
export function refuseCrossSiteForm({ request: { method, headers }, locals, routePattern }: APIContext): void {
  if (method !== 'POST' || isEndpoint(routePattern)) return;
  const [site, origin] = [headers.get('sec-fetch-site'), headers.get('origin')];
  const isOurs = site
    ? site === 'same-origin' || site === 'none'
    : !origin || [locals.url.host, headers.get('host')].some((host) => host === URL.parse(origin)?.host);
  if (!isOurs) {
    throw new Problem('cross_site', 'Open this site and send the form from there. Programs can use /api/v1.');
  }
}

/** An instance that reaches private addresses would otherwise read them for any page that its operator visits. */
export function refuseBorrowedReach({ request: { headers }, locals }: APIContext): void {
  if (!locals.app.settings.allowPrivate) return;
  if (headers.get('sec-fetch-site') === 'cross-site' && headers.get('sec-fetch-mode') !== 'navigate') {
    throw new Problem('cross_site', "With AGENTDOC_ALLOW_PRIVATE on, other sites' pages may not call this one.");
  }
}
