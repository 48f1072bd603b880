import { type Kysely, sql } from 'kysely';
import { Problem } from '../runtime/problem.ts';
import type { Engine } from './engine.ts';
import { TABLE_KEYS } from './tables.ts';

type AnyDatabase = Kysely<Record<string, Record<string, unknown>>>;

/** A document may be 4 MB, so a page of them has to be short. */
const pageSize = (table: string) => (['documents', 'blobs', 'comparisons', 'runs'].includes(table) ? 25 : 2000);

async function copyTable(source: AnyDatabase, target: AnyDatabase, table: string, keys: string[]): Promise<number> {
  const columns = sql.join(keys.map((key) => sql.ref(key)));
  const firstPage = source.selectFrom(table).selectAll().orderBy(columns).limit(pageSize(table));
  let rows = await firstPage.execute();
  let copied = 0;
  while (rows.length > 0) {
    // A site that has only been started on the target has already left its key there.
    await target
      .insertInto(table)
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    copied += rows.length;
    const last = keys.map((key) => rows.at(-1)?.[key]);
    rows = await firstPage.where(sql<boolean>`(${columns}) > (${sql.join(last)})`).execute();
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
        copied[table] = await copyTable(
          source as unknown as AnyDatabase,
          target as unknown as AnyDatabase,
          table,
          keys,
        );
      }
      await sql`SELECT setval(pg_get_serial_sequence('listings', 'seq'), max(seq)) FROM listings`.execute(target);
    }),
  );
  return copied;
}
