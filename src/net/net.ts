// This folder is the one way out. Everything that reaches another machine goes through the client below, with its
// address guard.
import { Resolver } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import { Agent, buildConnector, type Dispatcher } from 'undici';
import { isPrivateHost } from '../addresses/web-address.ts';
import { NetFailure } from './failure.ts';
import { guardedConnector, guardedNames } from './guard.ts';
import { createProxyRoute, type ProxySettings } from './proxy.ts';
import { type Bounds, send } from './send.ts';
import type { HttpReply, HttpRequest, Transport } from './transport.ts';

export interface NetOptions {
  userAgent: string;
  allowPrivate?: boolean;
  /** Host, or `*`, to the origin that gets its requests. */
  hostMap?: Map<string, string>;
  dnsServers?: string[];
  local?: Transport;
  proxy?: ProxySettings;
  lookup?: LookupFunction;
}

const NO_RECORD = /^(ENOTFOUND|ENODATA)$/;

/** One way for requests to leave. */
interface Route {
  dispatcher: Dispatcher;
  /** Throws if the address may not be asked. */
  check?: (url: URL) => Promise<void>;
  /** Tells the route's own failures from the other side's. */
  attribute?: (url: URL, sending: Promise<HttpReply>) => Promise<HttpReply>;
}

export type Net = ReturnType<typeof createNet>;

export function createNet({ userAgent, allowPrivate, hostMap, dnsServers, local, proxy, lookup }: NetOptions) {
  const direct: Route = { dispatcher: new Agent() };
  const unguarded: Route = proxy ? createProxyRoute(proxy, buildConnector({})) : direct;
  const guarded: Route = proxy
    ? { ...createProxyRoute(proxy, guardedConnector(lookup)), check: guardedNames(lookup) }
    : { dispatcher: new Agent({ connect: guardedConnector(lookup) }) };

  function routeFor(url: URL, isTrusted: boolean): Route {
    // A proxy cannot reach the user's own machine.
    if (isTrusted && isPrivateHost(url)) return direct;
    return isTrusted || allowPrivate ? unguarded : guarded;
  }

  const resolver = new Resolver({ timeout: 1500, tries: 2 });
  if (dnsServers?.length) resolver.setServers(dnsServers);

  return {
    /** `isTrusted` lifts the guard for an origin that the machine's own user typed. Throws a `NetFailure`. */
    async send(request: HttpRequest, bounds: Bounds, { isTrusted = false } = {}): Promise<HttpReply> {
      const { url } = request;
      if (local?.serves(url.hostname)) return local.answer(request);
      const mapped = hostMap?.get(url.host) ?? hostMap?.get(url.hostname) ?? hostMap?.get('*');
      const headers = {
        'user-agent': userAgent,
        accept: 'application/json',
        'accept-encoding': 'gzip, br',
        ...request.headers,
      };
      const { dispatcher, check, attribute } = mapped ? direct : routeFor(url, isTrusted);
      if (check) await check(url);
      const sending = send(dispatcher, mapped ?? url.origin, { ...request, headers }, bounds);
      return attribute?.(url, sending) ?? sending;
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
      await Promise.all([...new Set([guarded, unguarded, direct])].map(({ dispatcher }) => dispatcher.destroy()));
    },
  };
}
