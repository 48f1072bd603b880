import { type Kysely, sql } from 'kysely';
import { Problem } from '../model/problem.ts';
import type { Engine } from './engine.ts';
import { TABLE_KEYS } from './tables.ts';

type AnyTables = Record<string, Record<string, unknown>>;

/** A document may be 4 MB, so a page of them has to be short. */
const pageSize = (table: string) => (table === 'documents' || table === 'blobs' ? 50 : 2000);

/** Copies one consistent view of a store into an empty PostgreSQL one, all or nothing. Returns the rows in each table. */
export async function copyStore(from: Engine, to: Engine): Promise<Record<string, number>> {
  if (await to.db.selectFrom('documents').select('id').limit(1).executeTakeFirst()) {
    throw new Problem('bad_request', 'The target database already holds documents. Copy into an empty one.');
  }
  const copied: Record<string, number> = {};
  await (from.db as unknown as Kysely<AnyTables>).transaction().execute((source) =>
    (to.db as unknown as Kysely<AnyTables>).transaction().execute(async (target) => {
      for (const [table, keys] of Object.entries(TABLE_KEYS)) {
        const columns = sql.join(keys.map((key) => sql.ref(key)));
        const ordered = source.selectFrom(table).selectAll().orderBy(columns).limit(pageSize(table));
        copied[table] = 0;
        for (let rows = await ordered.execute(); rows.length > 0;) {
          await target
            .insertInto(table)
            .values(rows)
            .onConflict((conflict) => conflict.doNothing())
            .execute();
          copied[table] += rows.length;
          const last = keys.map((key) => rows.at(-1)?.[key]);
          rows = await ordered.where(sql<boolean>`(${columns}) > (${sql.join(last)})`).execute();
        }
        if (keys[0] === 'seq')
          await sql`SELECT setval(pg_get_serial_sequence(${table}, 'seq'), max(seq)) FROM ${sql.table(table)}`.execute(
            target,
          );
      }
    }),
  );
  return copied;
}
