import { sql } from 'kysely';
import { Problem } from '../runtime/problem.ts';
import type { Database, Engine } from './engine.ts';
import { TABLE_KEYS } from './tables.ts';
import { hasLargeRows, readPage, untyped } from './walk.ts';

async function copyTable(source: Database, target: Database, table: string, keys: string[]): Promise<number> {
  const limit = hasLargeRows(table) ? 25 : 2000;
  let rows = await readPage(source, table, keys, limit);
  let copied = 0;
  while (rows.length > 0) {
    // A site that has only been started on the target has already left its key there.
    await untyped(target)
      .insertInto(table)
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    copied += rows.length;
    rows = await readPage(source, table, keys, limit, rows.at(-1));
  }
  return copied;
}

/** Copies one consistent view of a store into an empty PostgreSQL one, all or nothing. Returns the rows in each table. */
export async function copyStore(from: Engine, to: Engine): Promise<Record<string, number>> {
  const copied: Record<string, number> = {};
  await from.db.transaction().execute((source) =>
    to.db.transaction().execute(async (target) => {
      await to.excludeWriters(target);
      if (await target.selectFrom('documents').select('id').limit(1).executeTakeFirst()) {
        throw new Problem('bad_request', 'The target database already holds documents. Copy into an empty one.');
      }
      for (const [table, keys] of Object.entries(TABLE_KEYS)) {
        copied[table] = await copyTable(source, target, table, keys);
      }
      await sql`SELECT setval(pg_get_serial_sequence('listings', 'seq'), max(seq)) FROM listings`.execute(target);
    }),
  );
  return copied;
}
