// This folder is the one way out. Everything that reaches another machine goes through the client below, with its
// address guard.
import { Resolver } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import { Agent } from 'undici';
import { NetFailure } from './failure.ts';
import { guardedConnector } from './guard.ts';
import { type Bounds, send } from './send.ts';
import type { HttpReply, HttpRequest, Transport } from './transport.ts';

export interface NetOptions {
  userAgent: string;
  allowPrivate?: boolean;
  /** Host, or `*`, to the origin that gets its requests. */
  hostMap?: Map<string, string>;
  dnsServers?: string[];
  local?: Transport;
  /** Asked before each request; false holds it back. */
  admit?: (url: URL, isForSite: boolean) => boolean;
  lookup?: LookupFunction;
}

const NO_RECORD = /^(ENOTFOUND|ENODATA)$/;

export type Net = ReturnType<typeof createNet>;

export function createNet({ userAgent, allowPrivate, hostMap, dnsServers, local, admit, lookup }: NetOptions) {
  const unguarded = new Agent();
  const guarded = allowPrivate ? unguarded : new Agent({ connect: guardedConnector(lookup) });
  const resolver = new Resolver({ timeout: 1500, tries: 2 });
  if (dnsServers?.length) resolver.setServers(dnsServers);

  return {
    /** `isTrusted` lifts the guard for an origin that the machine's own user typed. Throws a `NetFailure`. */
    async send(
      request: HttpRequest,
      bounds: Bounds,
      { isTrusted = false, isForSite = false } = {},
    ): Promise<HttpReply> {
      const { url } = request;
      if (local?.serves(url.hostname)) return local.answer(request);
      if (admit && !admit(url, isForSite)) {
        throw new NetFailure(
          'throttled',
          `This site has sent ${url.hostname} as many requests as it allows in a minute.`,
        );
      }
      const mapped = hostMap?.get(url.host) ?? hostMap?.get(url.hostname) ?? hostMap?.get('*');
      const headers = {
        'user-agent': userAgent,
        accept: 'application/json',
        'accept-encoding': 'gzip, br',
        ...request.headers,
      };
      return send(mapped || isTrusted ? unguarded : guarded, mapped ?? url.origin, { ...request, headers }, bounds);
    },

    /** Each record with its chunks joined. */
    async txt(name: string): Promise<string[]> {
      if (local?.serves(name)) return local.txt(name);
      try {
        return (await resolver.resolveTxt(name)).map((chunks) => chunks.join(''));
      } catch (error) {
        if (NO_RECORD.test((error as NodeJS.ErrnoException).code ?? '')) return [];
        throw new NetFailure('no_answer', 'The DNS look-up failed.');
      }
    },

    async close(): Promise<void> {
      resolver.cancel();
      await Promise.all([...new Set([guarded, unguarded])].map((agent) => agent.destroy()));
    },
  };
}
