import { Kysely, sql, SqliteDialect, type SqliteStatement } from 'kysely';
import { LRUCache } from 'lru-cache';
import { statSync } from 'node:fs';
import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import type { Engine } from './engine.ts';
import type { Tables } from './tables.ts';

const SQLITE_BUSY = 5;

/** SQLite does not wait for this one lock, which two processes want when they make the file at once. */
async function useWriteAheadLog(database: DatabaseSync, tries = 100): Promise<void> {
  try {
    database.exec('PRAGMA journal_mode = WAL');
  } catch (error) {
    if ((error as { errcode?: number }).errcode !== SQLITE_BUSY || tries === 0) throw error;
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
  const size = database.prepare(
    'SELECT (page_count - freelist_count) * page_size AS bytes FROM pragma_page_count, pragma_freelist_count, pragma_page_size',
  );

  // On a full disk SQLite rolls back by itself, and a second rollback's error would hide that cause.
  const prepare = (query: string) =>
    statements.memo(query === 'rollback' && !database.isTransaction ? 'SELECT 1' : query);
  const adapted = { prepare, close: () => database.close() };
  const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database: adapted }) });

  return {
    kind: 'sqlite',
    db,
    bytesUsed: () => Promise.resolve(Number(size.get()?.bytes)),
    assertDurable() {
      // SQLite goes on writing to a file that has been deleted.
      if (statSync(path).ino !== ino) throw new Error('The database file was replaced.');
    },
    // SQLite has one writer at a time in any case.
    excludeWriters: () => Promise.resolve(),
    scrub: () => sql`PRAGMA wal_checkpoint(TRUNCATE)`.execute(db),
  };
}
