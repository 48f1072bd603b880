import { lookup as systemLookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { LRUCache } from 'lru-cache';
import { buildConnector } from 'undici';
import { isPrivateHost, isPublicIp } from '../addresses/web-address.ts';
import { NetFailure, orLate, privateAddress } from './failure.ts';

/** Judges the very addresses that will be dialled, so a name cannot answer differently the second time. */
const publicOnly =
  (lookup: LookupFunction): LookupFunction =>
  (hostname, options, callback) =>
    lookup(hostname, options, (error, found, family) => {
      if (error) return callback(error, found, family);
      const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address);
      callback(addresses.every(isPublicIp) ? null : privateAddress(hostname), found, family);
    });

/** Connects to public addresses only. */
export function guardedConnector(lookup: LookupFunction = systemLookup): buildConnector.connector {
  const connect = buildConnector({ lookup: publicOnly(lookup) });
  return (options, callback) => {
    // A literal is never looked up.
    const host = options.hostname.replace(/^\[|\]$/g, '');
    if (isIP(host) && !isPublicIp(host)) callback(privateAddress(host), null);
    else connect(options, callback);
  };
}

/** Where only the proxy can look names up, a look-up here may take long to fail. */
const LOOK_UP_MS = 1000;

/**
 * A proxy makes the connection itself, so a name is judged beforehand: by its text, and by what it resolves to here, if
 * it does. The function that this returns throws for a private one.
 */
export function guardedNames(lookup: LookupFunction = systemLookup): (url: URL) => Promise<void> {
  const failures = new LRUCache<string, Promise<unknown>>({
    max: 1000,
    ttl: 10_000,
    memoMethod(hostname) {
      const looking = new Promise((done) => publicOnly(lookup)(hostname, { all: true }, done));
      return orLate(looking, LOOK_UP_MS, () => new NetFailure('no_answer', 'It was not looked up in time.'));
    },
  });
  return async (url) => {
    const failure = isPrivateHost(url) ? privateAddress(url.hostname) : await failures.memo(url.hostname);
    if (failure instanceof NetFailure && failure.kind === 'private') throw failure;
  };
}
