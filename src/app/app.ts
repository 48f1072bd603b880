// This folder holds the use cases, which the pages, the API, MCP, the command line and the library all call.
// Here are the services that each use case is handed. There is one of each in a process.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createSigner } from '../crypto/signer.ts';
import type { DocumentRecord } from '../document/record.ts';
import { Problem } from '../runtime/problem.ts';
import { openEngine } from '../store/open.ts';
import { createStore } from '../store/store.ts';
import { rebuildListings } from './agents/rebuild-listings.ts';
import { recentInMemory, recentInStore } from './documents/recent.ts';
import { createNetwork } from './services.ts';
import { readOrMakeKey } from './site/key-file.ts';
import { createLimits } from './site/rate-limits.ts';
import { createReadAllowance } from './site/read-allowance.ts';
import { type Settings, sqlitePath } from './site/settings.ts';
import { withChargedReads } from './site/workload.ts';

export type App = Awaited<ReturnType<typeof createApp>>;

function readDataFolder({ dataDir, databaseUrl, signingKey }: Settings): { key: string } {
  if (databaseUrl && signingKey) return { key: signingKey };
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    return { key: signingKey ?? readOrMakeKey(join(dataDir, 'signing-key.pem')) };
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    throw new Problem(
      'store_unavailable',
      `${dataDir} cannot be used (${code}). Set AGENTDOC_DATA_DIR to a folder that can be written.`,
    );
  }
}

export async function createApp(
  settings: Settings,
  now: () => Date = () => new Date(),
  onFault?: (error: unknown) => unknown,
) {
  const { databaseUrl } = settings;
  const signer = createSigner(readDataFolder(settings).key);
  const limits = createLimits(settings.rateLimit, now);
  const engine = await openEngine(databaseUrl ?? sqlitePath(settings));
  engine.limitWaits();
  const store = createStore(engine, settings.maxStoreBytes, limits.chargeStored);
  await store.addKey(signer.nkey);
  await rebuildListings(store);
  const network = createNetwork(settings, now);

  return {
    settings,
    now,
    signer,
    store: withChargedReads(store),
    limits,
    readAllowance: createReadAllowance(settings.rateLimit, now),
    ...network,
    cooldown: store.expiringEntries,
    recent: databaseUrl ? recentInStore(store, now) : recentInMemory(now),
    /** Hears of a fault of ours that was worked around, and so reaches no caller. */
    onFault,
    /** Assemblies under way, which later requests for the same address join. */
    underWay: new Map<string, Promise<DocumentRecord>>(),
    /** Goes up whenever a page that may be cached has gone out of date. */
    revision: 0,
    async close(): Promise<void> {
      await network.net.close();
      await store.close();
    },
  };
}
