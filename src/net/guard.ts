import { lookup as systemLookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { buildConnector } from 'undici';
import { isPublicIp } from '../addresses/web-address.ts';
import { privateAddress } from './failure.ts';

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
