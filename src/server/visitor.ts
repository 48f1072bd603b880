// Who is asking, and under what address. Forwarded headers are believed only where the settings say so.
import type { IncomingMessage } from 'node:http';
import type { APIContext } from 'astro';
import ipaddr from 'ipaddr.js';
import type { Settings } from '../app/site/settings.ts';
import { Problem } from '../runtime/problem.ts';
import { isEndpoint } from './endpoint-files.ts';

/** Each trusted proxy appends one address, so the client's is counted from the right. Some add its port. */
function forwardedAddress(forwardedFor: string, trustedProxies: number): string | undefined {
  if (trustedProxies === 0) return undefined;
  const [entry = ''] = forwardedFor.split(',').slice(-trustedProxies);
  const address = entry.trim().replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  return ipaddr.isValid(address) ? address : undefined;
}

/** One IPv6 client has a whole /64. */
export function clientOf(socketAddress: string, forwardedFor: string, { trustedProxies }: Settings): string {
  const address = forwardedAddress(forwardedFor, trustedProxies) ?? socketAddress;
  if (!address.includes(':')) return address;
  const ip = ipaddr.process(address);
  return ip instanceof ipaddr.IPv6 ? ip.parts.slice(0, 4).join(':') : ip.toString();
}

/** A `Host` header as a URL, which spells each name and address in one way. */
const parseHost = (host: string): URL | null => (/^[\w.:[\]-]{1,260}$/.test(host) ? URL.parse(`http://${host}`) : null);

export function originOf({ headers }: Request, { publicUrl, trustedProxies }: Settings): string {
  if (publicUrl) return publicUrl;
  const scheme = trustedProxies > 0 && headers.get('x-forwarded-proto') === 'https' ? 'https' : 'http';
  const host = headers.get('host') ?? '';
  return `${scheme}://${parseHost(host) ? host : 'localhost'}`;
}

export function publicUrlOf(request: Request, settings: Settings): URL {
  const { pathname, search } = new URL(request.url);
  return new URL(originOf(request, settings) + pathname + search);
}

/** Only browsers send an `Origin`, so a request without one is no other site's. */
function hasForeignOrigin({ request: { headers }, locals }: APIContext): boolean {
  const origin = headers.get('origin');
  return origin !== null && ![locals.url.host, headers.get('host')].some((host) => host === URL.parse(origin)?.host);
}

/** A form that another site made a visitor's browser send. Endpoints are open to other sites, apart from those that our forms call. */
export function refuseCrossSiteForm(context: APIContext): void {
  const { method, headers } = context.request;
  const isForm = !isEndpoint(context.routePattern) || context.routePattern.startsWith('/progress/');
  if (method !== 'POST' || !isForm) return;
  const site = headers.get('sec-fetch-site');
  const isOurs = site ? site === 'same-origin' || site === 'none' : !hasForeignOrigin(context);
  if (!isOurs) {
    throw new Problem('cross_site', 'Open this site and send the form from there. Programs can use /api/v1.');
  }
}

/** A GET of these pages may fetch and probe an agent. Another site may link to them, and may not load them unseen. */
const PAGES_THAT_FETCH = ['/view', '/agent'];

export function refuseEmbedding({ request: { headers }, routePattern }: APIContext): void {
  if (!PAGES_THAT_FETCH.includes(routePattern) || !/^(cross|same)-site$/.test(headers.get('sec-fetch-site') ?? ''))
    return;
  const destination = headers.get('sec-fetch-dest');
  if (destination ? destination === 'document' : headers.get('sec-fetch-mode') === 'navigate') return;
  throw new Problem('cross_site', 'Another site may link to this page, and may not load it. Programs can use /api/v1.');
}

/** An instance that reaches private addresses would otherwise read them for any page that its operator visits. */
export function refuseBorrowedReach(context: APIContext): void {
  if (!context.locals.app.settings.allowPrivate) return;
  const { headers } = context.request;
  const isEmbedded = headers.get('sec-fetch-site') === 'cross-site' && headers.get('sec-fetch-mode') !== 'navigate';
  if (isEmbedded || hasForeignOrigin(context)) {
    throw new Problem('cross_site', "With AGENTDOC_ALLOW_PRIVATE on, other sites' pages may not call this one.");
  }
}

/** The port is not compared, since a container or a tunnel may change it. */
export function isOwnHost(host: string, { host: listening, publicUrl }: Settings): boolean {
  const hostname = parseHost(host)?.hostname;
  if (hostname === undefined) return false;
  if (publicUrl && hostname === new URL(publicUrl).hostname) return true;
  const name = hostname.replace(/^\[|\]$/g, '');
  if (!ipaddr.isValid(name)) return /(^|\.)localhost$/.test(name) || name === listening.toLowerCase();
  const [address, bound] = [ipaddr.process(name), ipaddr.isValid(listening) ? ipaddr.process(listening) : undefined];
  // On every interface, the site cannot know which addresses are forwarded to it. Only a name can be rebound, though.
  return address.range() === 'loopback' || bound?.range() === 'unspecified' || address.toString() === bound?.toString();
}

/**
 * A stranger can point a name of theirs at this machine, and a browser then takes this site for their own, with no
 * foreign `Origin` to tell by. Only the `Host` shows it. A request with none is not a browser's.
 */
export function problemWithHost({ headers }: IncomingMessage, settings: Settings): Problem | undefined {
  if (!settings.allowPrivate) return undefined;
  const forwarded = settings.trustedProxies > 0 ? headers['x-forwarded-host']?.toString().split(',') : undefined;
  const hosts = [headers.host, ...(forwarded ?? [])];
  if (hosts.every((host) => host === undefined || isOwnHost(host.trim(), settings))) return undefined;
  return new Problem(
    'cross_site',
    'With AGENTDOC_ALLOW_PRIVATE on, this site answers only under its own name. Use localhost, or set AGENTDOC_PUBLIC_URL to the address that you use.',
  );
}
