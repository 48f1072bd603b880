// What an assembly needs. It includes no store, so the library can assemble without one.
import type { Signer } from '../crypto/signer.ts';
import { createHttpCache } from '../net/http-cache.ts';
import { createNet, type NetOptions } from '../net/net.ts';
import { PRODUCT_TOKEN } from '../net/robots.ts';
import { sampleTransport } from '../net/sample-transport.ts';
import type { ProbeCooldown } from '../probes/probe.ts';
import { VERSION } from '../runtime/version.ts';
import type { Settings } from './site/settings.ts';

export interface Services extends ReturnType<typeof createNetwork> {
  settings: Settings;
  now: () => Date;
  signer?: Signer;
  cooldown: ProbeCooldown;
}

export function createNetwork(
  settings: Settings,
  now: () => Date,
  { admit, local = sampleTransport() }: Pick<NetOptions, 'admit' | 'local'> = {},
) {
  const { publicUrl, allowPrivate, hostMap, dnsServers } = settings;
  const userAgent = `${PRODUCT_TOKEN}/${VERSION} (reads agent cards at a visitor's request${publicUrl ? `; +${publicUrl}/docs/probes` : ''})`;
  return {
    net: createNet({ userAgent, allowPrivate, hostMap, dnsServers, local, admit }),
    httpCache: createHttpCache(now),
  };
}
