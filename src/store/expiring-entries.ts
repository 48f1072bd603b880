// Short-lived notes that every instance sees.
import { hash } from 'node:crypto';
import type { Database } from './engine.ts';

/** Hashed, since a key may be long and may hold an address. */
const stored = (key: string) => hash('sha256', key);

const dropExpired = (db: Database, now: Date) =>
  db.deleteFrom('memos').where('until', '<=', now.toISOString()).execute();

/** True for one caller only, until the entry expires. */
export async function reserveEntry(db: Database, key: string, until: Date, now: Date): Promise<boolean> {
  await dropExpired(db, now);
  const { numInsertedOrUpdatedRows } = await db
    .insertInto('memos')
    .values({ key: stored(key), until: until.toISOString(), value: null })
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  return Boolean(numInsertedOrUpdatedRows);
}

/** Fills in a entry that was reserved. */
export async function fillEntry(db: Database, key: string, value: string): Promise<void> {
  await db.updateTable('memos').set({ value }).where('key', '=', stored(key)).execute();
}

export async function replaceEntry(db: Database, key: string, value: string, until: Date, now: Date): Promise<void> {
  await dropExpired(db, now);
  const entry = { value, until: until.toISOString() };
  await db
    .insertInto('memos')
    .values({ key: stored(key), ...entry })
    .onConflict((conflict) => conflict.column('key').doUpdateSet(entry))
    .execute();
}

export async function findEntry(db: Database, key: string, now: Date): Promise<string | undefined> {
  const entry = await db
    .selectFrom('memos')
    .select('value')
    .where('key', '=', stored(key))
    .where('until', '>', now.toISOString())
    .executeTakeFirst();
  return entry?.value ?? undefined;
}
