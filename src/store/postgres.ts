import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { createTurns } from '../runtime/turns.ts';
import { type Database, type Engine, type Fault, WAIT_MS, type Writer } from './engine.ts';
import type { Tables } from './tables.ts';

const CONNECTIONS = 20;
/** Fewer than all, so that reads go on while every write is waiting for a lock. */
const WRITES_AT_ONCE = 16;

/** By SQLSTATE. */
const FAULTS = new Map<unknown, Fault>([
  ['55P03', 'locked'],
  ['53100', 'unwritable'],
  ['58030', 'unwritable'],
  ['25006', 'unwritable'],
  ['XX001', 'corrupt'],
  ['XX002', 'corrupt'],
]);
const DEADLOCK = '40P01';

const codeOf = (error: unknown) => (error instanceof pg.DatabaseError ? error.code : undefined);
const ignore = () => undefined;

/** Each write has a connection and a transaction of its own, so that no agent waits for another's round trips. */
function createWriter(db: Database): Writer {
  const turns = createTurns(WRITES_AT_ONCE);
  let lastStall: { at: number; error: unknown } | undefined;

  return (job, { isOneStatement } = {}) => {
    const queuedAt = performance.now();
    const attempt = () => (isOneStatement ? job(db) : db.transaction().execute(job));
    return turns.run('', async () => {
      // The write before it waited in vain, and trying each in turn would only keep them all waiting.
      if (lastStall && lastStall.at > queuedAt) throw lastStall.error;
      const begunAt = performance.now();
      try {
        return await attempt();
      } catch (error) {
        if (codeOf(error) === DEADLOCK) return await attempt();
        if (performance.now() - begunAt > WAIT_MS / 2) lastStall = { at: performance.now(), error };
        throw error;
      }
    });
  };
}

/**
 * The server gives up on a lock by itself. Where it says nothing at all, the connection is ended, since a query's own
 * timeout would leave it in the pool, still waiting.
 */
function limitWaits(pool: pg.Pool): void {
  const [limited, timers] = [new WeakSet<pg.PoolClient>(), new Map<pg.PoolClient, NodeJS.Timeout>()];
  pool.on('acquire', (client) => {
    const { stream } = client.connection;
    const timer = setTimeout(() => stream.destroy(new Error('The database did not answer.')), WAIT_MS + 500);
    timers.set(client, timer);
    if (limited.has(client)) return;
    limited.add(client);
    // Every answer starts the time again.
    stream.on('data', () => timers.get(client)?.refresh());
    client.query(`SET lock_timeout = ${WAIT_MS}`).catch(ignore);
  });
  pool.on('release', (_error, client) => {
    clearTimeout(timers.get(client));
    timers.delete(client);
  });
}

export function openPostgres(connectionString: string): Engine {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ connectionString, types, max: CONNECTIONS, connectionTimeoutMillis: WAIT_MS });
  // A dropped connection fails the query that meets it; unheard, the event would end the process.
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  return {
    kind: 'postgres',
    db,
    write: createWriter(db),
    limitWaits: () => limitWaits(pool),
    faultOf: (error) => FAULTS.get(codeOf(error)),
    async bytesUsed() {
      const { rows } = await sql<{ bytes: number }>`SELECT pg_database_size(current_database()) AS bytes`.execute(db);
      return rows[0]?.bytes ?? 0;
    },
    bytesFree: () => Promise.resolve(Infinity),
    assertDurable: ignore,
    forgetCache: () => Promise.resolve(),
    excludeWriters: (transaction) => sql`LOCK TABLE documents IN SHARE ROW EXCLUSIVE MODE`.execute(transaction),
    scrub: () => Promise.resolve(),
  };
}
