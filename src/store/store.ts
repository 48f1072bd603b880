// Keep, find, search. Any fault below this line reaches the caller as one clear 503.
import { hash } from 'node:crypto';
import type { Opened } from '../model/opened.ts';
import { isProblem, Problem } from '../model/problem.ts';
import { findDocument, findSources, insertDocument, removeDocument, type Stored } from './documents.ts';
import type { Database, Engine } from './engine.ts';
import { findRuns, findSnapshots, type NewSnapshot } from './history.ts';
import { dropListing, isListed, type Listing, putListing, searchListings } from './listings.ts';
import { migrate } from './migrations.ts';
import { createWriter } from './writer.ts';

const MEASURE_EVERY_MS = 5000;

function unavailable(error: unknown): never {
  if (isProblem(error)) throw error;
  const detail = 'This site cannot use its database just now, so nothing was stored. Try again shortly.';
  throw new Problem('store_unavailable', detail, { retry_after: 30 }, { cause: error });
}

export async function openEngine(location: string): Promise<Engine> {
  const isPostgres = /^postgres(ql)?:/.test(location);
  const engine = isPostgres
    ? (await import('./postgres.ts')).openPostgres(location)
    : (await import('./sqlite.ts')).openSqlite(location);
  await migrate(engine).catch(async (error: unknown) => {
    await engine.db.destroy();
    throw error;
  });
  return engine;
}

export function createStore(engine: Engine, maxBytes: number) {
  const writer = createWriter(engine);
  const read = <Result>(query: (db: Database) => Promise<Result>) => query(engine.db).catch(unavailable);
  const write: typeof writer = (job, bytes) => writer(job, bytes).catch(unavailable);
  let usage = { bytes: 0, measuredAt: -Infinity };

  async function grow<Result>(job: (db: Database) => Promise<Result>, bytes: number): Promise<Result> {
    if (performance.now() - usage.measuredAt > MEASURE_EVERY_MS)
      usage = { bytes: await read(() => engine.bytesUsed()), measuredAt: performance.now() };
    if (usage.bytes >= maxBytes) {
      throw new Problem(
        'store_unavailable',
        "This site's store is full, so nothing new can be kept. Existing links still open. Its operator can raise AGENTDOC_MAX_STORE.",
      );
    }
    usage.bytes += bytes;
    return write(job, bytes);
  }
  const memoKey = (key: string) => hash('sha256', key);

  return {
    /** Resolves once it is on disk. */
    save: (opened: Opened, { snapshot, listing }: { snapshot?: NewSnapshot; listing?: Listing } = {}) =>
      grow(
        async (db) => {
          const outcome = await insertDocument(db, opened);
          if (snapshot && outcome === 'created') await db.insertInto('snapshots').values(snapshot).execute();
          if (listing && outcome !== 'removed') await putListing(db, listing);
          return outcome;
        },
        opened.sources.reduce((sum, { bytes }) => sum + bytes.length, opened.json.length),
      ),
    find: (id: string) => read((db) => findDocument(db, id)),
    sources: (id: string, sourceId?: string) => read((db) => findSources(db, id, sourceId)),
    remove: (stored: Stored) =>
      write(async (db) => {
        await removeDocument(db, stored);
        await dropListing(db, stored.agentUrl ?? '', stored.id);
      }),

    snapshots: (agentUrl: string, limit: number, before?: number) =>
      read((db) => findSnapshots(db, agentUrl, limit, before)),
    runs: (agentUrl: string, limit: number) => read((db) => findRuns(db, agentUrl, limit)),

    list: (listing: Listing) => grow((db) => putListing(db, listing), 0),
    isListed: (agentUrl: string) => read((db) => isListed(db, agentUrl)),
    search: (terms: string[], after: number, limit: number) => read((db) => searchListings(db, terms, after, limit)),

    saveComparison: (id: string, json: string) =>
      grow(
        (db) =>
          db
            .insertInto('comparisons')
            .values({ id, json })
            .onConflict((conflict) => conflict.doNothing())
            .execute(),
        json.length,
      ),
    findComparison: async (id: string) =>
      (await read((db) => db.selectFrom('comparisons').select('json').where('id', '=', id).executeTakeFirst()))?.json,

    addKey: (nkey: string) =>
      write((db) =>
        db
          .insertInto('site_keys')
          .values({ nkey })
          .onConflict((conflict) => conflict.doNothing())
          .execute(),
      ),
    keys: async () => (await read((db) => db.selectFrom('site_keys').select('nkey').execute())).map(({ nkey }) => nkey),

    /** Short-lived notes that every instance sees. */
    memos: {
      reserve: (key: string, until: Date, now: Date) =>
        write(async (db) => {
          await db.deleteFrom('memos').where('until', '<=', now.toISOString()).execute();
          const entry = { key: memoKey(key), until: until.toISOString(), value: null };
          return (
            (
              await db
                .insertInto('memos')
                .values(entry)
                .onConflict((conflict) => conflict.doNothing())
                .returning('key')
                .execute()
            ).length > 0
          );
        }),
      async record(key: string, value: string) {
        await write((db) => db.updateTable('memos').set({ value }).where('key', '=', memoKey(key)).execute());
      },
      recall: async (key: string, now: Date) =>
        (
          await read((db) =>
            db
              .selectFrom('memos')
              .select('value')
              .where('key', '=', memoKey(key))
              .where('until', '>', now.toISOString())
              .executeTakeFirst(),
          )
        )?.value ?? undefined,
    },

    ping: () =>
      read(async (db) => {
        await db.selectFrom('site_keys').select('nkey').limit(1).execute();
        engine.assertDurable();
      }),
    close: () => engine.db.destroy(),
  };
}
