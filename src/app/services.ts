// What an assembly needs. It includes no store, so the library can assemble without one.
import type { Signer } from '../crypto/signer.ts';
import { createHttpCache } from '../net/http-cache.ts';
import { createNet, type NetOptions } from '../net/net.ts';
import { PRODUCT_TOKEN } from '../net/robots.ts';
import { sampleTransport } from '../net/sample-transport.ts';
import type { ProbeCooldown } from '../probes/probe.ts';
import { VERSION } from '../runtime/version.ts';
import type { Limits } from './site/rate-limits.ts';
import type { Settings } from './site/settings.ts';

export interface Services extends ReturnType<typeof createNetwork> {
  settings: Settings;
  now: () => Date;
  signer?: Signer;
  cooldown: ProbeCooldown;
  /** Only a site has any. */
  limits?: Pick<Limits, 'meter'>;
}

export function createNetwork(
  settings: Settings,
  now: () => Date,
  { local = sampleTransport() }: Pick<NetOptions, 'local'> = {},
) {
  const { publicUrl, allowPrivate, hostMap, dnsServers, proxy } = settings;
  const userAgent = `${PRODUCT_TOKEN}/${VERSION} (reads agent cards at a visitor's request${publicUrl ? `; +${publicUrl}/docs/probes` : ''})`;
  return {
    net: createNet({ userAgent, allowPrivate, hostMap, dnsServers, local, proxy }),
    httpCache: createHttpCache(now),
  };
}
