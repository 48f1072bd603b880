// Short-lived notes that every instance sees.
import { hash } from 'node:crypto';
import type { Database, Writer } from './engine.ts';

const SWEEP_EVERY_MS = 60_000;

/** Hashed, since a key may be long and may hold an address. */
const stored = (key: string) => hash('sha256', key);

const dropExpired = (db: Database, now: Date) =>
  db.deleteFrom('memos').where('until', '<=', now.toISOString()).execute();

/** True for one caller only, until the entry expires. */
async function reserveEntry(db: Database, key: string, until: Date, now: Date): Promise<boolean> {
  const entry = { value: null, until: until.toISOString() };
  const { numInsertedOrUpdatedRows } = await db
    .insertInto('memos')
    .values({ key: stored(key), ...entry })
    .onConflict((conflict) => conflict.column('key').doUpdateSet(entry).where('memos.until', '<=', now.toISOString()))
    .executeTakeFirstOrThrow();
  return Boolean(numInsertedOrUpdatedRows);
}

/** Fills in an entry that was reserved. */
async function fillEntry(db: Database, key: string, value: string): Promise<void> {
  await db.updateTable('memos').set({ value }).where('key', '=', stored(key)).execute();
}

export async function replaceEntry(db: Database, key: string, value: string, until: Date): Promise<void> {
  const entry = { value, until: until.toISOString() };
  await db
    .insertInto('memos')
    .values({ key: stored(key), ...entry })
    .onConflict((conflict) => conflict.column('key').doUpdateSet(entry))
    .execute();
}

async function findEntry(db: Database, key: string, now: Date): Promise<string | undefined> {
  const entry = await db
    .selectFrom('memos')
    .select('value')
    .where('key', '=', stored(key))
    .where('until', '>', now.toISOString())
    .executeTakeFirst();
  return entry?.value ?? undefined;
}

export function expiringEntries(read: Writer, write: Writer) {
  const writeOne: Writer = (job) => write(job, { isOneStatement: true });
  let sweptAt = 0;

  /** Now and then is enough, and writes that each deleted the same rows would wait for one another. */
  async function sweep(now: Date): Promise<void> {
    if (now.getTime() - sweptAt < SWEEP_EVERY_MS) return;
    sweptAt = now.getTime();
    await writeOne((db) => dropExpired(db, now));
  }

  return {
    async reserve(key: string, until: Date, now: Date) {
      await sweep(now);
      return writeOne((db) => reserveEntry(db, key, until, now));
    },
    record: (key: string, value: string) => writeOne((db) => fillEntry(db, key, value)),
    async replace(key: string, value: string, until: Date, now: Date) {
      await sweep(now);
      await writeOne((db) => replaceEntry(db, key, value, until));
    },
    recall: (key: string, now: Date) => read((db) => findEntry(db, key, now)),
  };
}
