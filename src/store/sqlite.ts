import { Kysely, SqliteDialect, type SqliteStatement } from 'kysely';
import { LRUCache } from 'lru-cache';
import { statSync } from 'node:fs';
import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import type { Engine } from './engine.ts';

export function openSqlite(path: string): Engine {
  const database = new DatabaseSync(path, { timeout: 5000 });
  // FULL: a link is handed out only once its document has reached the disk.
  database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON');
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

  return {
    kind: 'sqlite',
    db: new Kysely({
      dialect: new SqliteDialect({
        database: { prepare: (query) => statements.memo(query), close: () => database.close() },
      }),
    }),
    bytesUsed: () => Promise.resolve(Number(size.get()?.bytes)),
    assertDurable() {
      // SQLite goes on writing to a file that has been deleted.
      if (statSync(path).ino !== ino) throw new Error('The database file was replaced.');
    },
  };
}
