// The public half of every key that this site has signed with.
import type { Database } from './engine.ts';

export async function insertKey(db: Database, nkey: string): Promise<void> {
  await db
    .insertInto('site_keys')
    .values({ nkey, first_used_at: new Date().toISOString() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Oldest first. */
export async function findKeys(db: Database): Promise<string[]> {
  const rows = await db.selectFrom('site_keys').select('nkey').orderBy('first_used_at').execute();
  return rows.map(({ nkey }) => nkey);
}
