// The services that every use case is handed. There is one of each in a process.
import { LRUCache } from 'lru-cache';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Opened } from '../model/opened.ts';
import { VERSION } from '../model/version.ts';
import { createHttpCache } from '../net/http-cache.ts';
import { createNet } from '../net/net.ts';
import { sampleTransport } from '../samples/transport.ts';
import { createSigner } from '../signatures/signer.ts';
import { createStore, openEngine } from '../store/store.ts';
import { readOrMakeKey } from './key-file.ts';
import { createLimits } from './limits.ts';
import type { Settings } from './settings.ts';

export const sqlitePath = ({ dataDir }: Settings): string => join(dataDir, 'agentdoc.sqlite');

export type App = Awaited<ReturnType<typeof createApp>>;

export async function createApp(settings: Settings, now: () => Date = () => new Date()) {
  const { dataDir, databaseUrl, signingKey, publicUrl, allowPrivate, hostMap, dnsServers } = settings;
  if (!databaseUrl || !signingKey) mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const signer = createSigner(signingKey ?? readOrMakeKey(join(dataDir, 'signing-key.pem')));
  const store = createStore(await openEngine(databaseUrl ?? sqlitePath(settings)), settings.maxStoreBytes);
  await store.addKey(signer.nkey);
  const limits = createLimits(settings.rateLimit, now);
  const userAgent = `agentdoc-viewer/${VERSION} (reads agent cards at a visitor's request${publicUrl ? `; +${publicUrl}/docs/probes` : ''})`;
  const net = createNet({
    userAgent,
    allowPrivate,
    hostMap,
    dnsServers,
    local: sampleTransport(),
    admit: limits.admitRequest,
  });

  return {
    settings,
    now,
    signer,
    store,
    limits,
    net,
    httpCache: createHttpCache(now),
    /** The last document made from each address, for repeats within a minute. */
    recent: new LRUCache<string, { id: string; at: number }>({
      maxSize: 4 * 1024 * 1024,
      sizeCalculation: (_, key) => key.length + 200,
    }),
    /** Assemblies under way, which later requests for the same address join. */
    underWay: new Map<string, Promise<Opened>>(),
    /** Goes up whenever a page that may be cached has gone out of date. */
    revision: 0,
    async close(): Promise<void> {
      await net.close();
      await store.close();
    },
  };
}
