import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import type { Engine } from './engine.ts';
import type { Tables } from './tables.ts';

export function openPostgres(connectionString: string): Engine {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ connectionString, types, connectionTimeoutMillis: 5000, query_timeout: 30_000 });
  // A dropped connection fails the query that meets it; unheard, the event would end the process.
  const ignore = () => undefined;
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  return {
    kind: 'postgres',
    db,
    async bytesUsed() {
      const { rows } = await sql<{ bytes: number }>`SELECT pg_database_size(current_database()) AS bytes`.execute(db);
      return rows[0]?.bytes ?? 0;
    },
    assertDurable: ignore,
    excludeWriters: (transaction) => sql`LOCK TABLE documents IN SHARE ROW EXCLUSIVE MODE`.execute(transaction),
    scrub: () => Promise.resolve(),
  };
}
