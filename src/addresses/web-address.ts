// What an address is, judged from its text alone.
import ipaddr from 'ipaddr.js';
import { getDomain } from 'tldts';

/** An absolute http or https URL. */
export function webUrl(text: unknown): URL | undefined {
  const url = typeof text === 'string' ? URL.parse(text) : null;
  return url && (url.protocol === 'https:' || url.protocol === 'http:') ? url : undefined;
}

export const namesJsonFile = (address: string | URL): boolean =>
  URL.parse(address, 'https://host.invalid')?.pathname.endsWith('.json') ?? false;

/** The registrable domain, by the public suffix list with its private suffixes: a.github.io is not b.github.io. */
export const siteOf = (url: URL): string => getDomain(url.hostname, { allowPrivateDomains: true }) ?? url.hostname;

const isLoopback = ({ hostname }: URL) => /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])$/.test(hostname);

export const isSameSite = (a: URL, b: URL): boolean => siteOf(a) === siteOf(b) || (isLoopback(a) && isLoopback(b));

/** A loop, since the regular expression for this takes quadratic time on a run of slashes. */
export function withoutTrailingSlashes(path: string): string {
  let end = path.length;
  while (path[end - 1] === '/') end--;
  return path.slice(0, end);
}

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

export function isPublicIp(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const ip = ipaddr.process(address);
  // ipaddr.js counts IPv4-compatible addresses such as ::7f00:1 as unicast.
  return ip.range() === 'unicast' && (ip.kind() === 'ipv4' || ip.match(GLOBAL_IPV6));
}

/** A private IP literal, or a name that only a private network can resolve. Other names are judged on connecting. */
export function isPrivateHost({ hostname }: URL): boolean {
  const host = hostname.replace(/^\[|\]$|\.$/g, '');
  if (host.includes(':') || /^[\d.]+$/.test(host)) return !isPublicIp(host);
  return !host.includes('.') || /\.(localhost|local|internal|lan|svc|home\.arpa)$/.test(host);
}
