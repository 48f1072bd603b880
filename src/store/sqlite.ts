import { Kysely, sql, SqliteDialect, type SqliteStatement } from 'kysely';
import { LRUCache } from 'lru-cache';
import { statSync } from 'node:fs';
import { statfs } from 'node:fs/promises';
import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import type { Engine, Fault } from './engine.ts';
import { createSqliteWriter } from './sqlite-writer.ts';
import type { Tables } from './tables.ts';

/** By primary result code: busy, read-only, an I/O error, corrupt, full, and not a database. */
const FAULTS = new Map<number, Fault>([
  [5, 'locked'],
  [8, 'unwritable'],
  [10, 'unwritable'],
  [11, 'corrupt'],
  [13, 'unwritable'],
  [26, 'corrupt'],
]);

const faultOf = (error: unknown) => FAULTS.get(((error as { errcode?: number }).errcode ?? 0) & 0xff);

/** SQLite does not wait for this one lock, which two processes want when they make the file at once. */
async function useWriteAheadLog(database: DatabaseSync, tries = 100): Promise<void> {
  try {
    database.exec('PRAGMA journal_mode = WAL');
  } catch (error) {
    if (faultOf(error) !== 'locked' || tries === 0) throw error;
    await setTimeout(50);
    await useWriteAheadLog(database, tries - 1);
  }
}

export async function openSqlite(path: string): Promise<Engine> {
  const database = new DatabaseSync(path, { timeout: 5000 });
  await useWriteAheadLog(database);
  // FULL: a link is handed out only once its document has reached the disk.
  database.exec('PRAGMA synchronous = FULL; PRAGMA secure_delete = ON');
  const { ino } = statSync(path);

  const statements = new LRUCache<string, SqliteStatement>({
    max: 300,
    memoMethod(query) {
      const statement = database.prepare(query);
      return {
        reader: statement.columns().length > 0,
        all: (values) => statement.all(...(values as SQLInputValue[])),
        run: (values) => statement.run(...(values as SQLInputValue[])),
        iterate: (values) => statement.iterate(...(values as SQLInputValue[])),
      };
    },
  });

  // On a full disk SQLite rolls back by itself, and a second rollback's error would hide that cause.
  const prepare = (query: string) =>
    statements.memo(query === 'rollback' && !database.isTransaction ? 'SELECT 1' : query);
  const adapted = { prepare, close: () => database.close() };
  const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database: adapted }) });

  function assertDurable(): void {
    // SQLite goes on writing to a file that has been deleted.
    if (statSync(path).ino !== ino) throw new Error('The database file was replaced.');
  }

  return {
    kind: 'sqlite',
    db,
    write: createSqliteWriter({ db, assertDurable, faultOf }),
    limitWaits: () => database.exec('PRAGMA busy_timeout = 0'),
    faultOf,
    async bytesUsed() {
      const size = sql<{ bytes: number }>`SELECT (page_count - freelist_count) * page_size AS bytes
        FROM pragma_page_count, pragma_freelist_count, pragma_page_size`;
      return (await size.execute(db)).rows[0]?.bytes ?? 0;
    },
    bytesFree: () => statfs(path).then(({ bavail, bsize }) => bavail * bsize),
    assertDurable,
    forgetCache: () => sql`PRAGMA shrink_memory`.execute(db),
    // SQLite has one writer at a time in any case.
    excludeWriters: () => Promise.resolve(),
    scrub: () => sql`PRAGMA wal_checkpoint(TRUNCATE)`.execute(db),
  };
}
