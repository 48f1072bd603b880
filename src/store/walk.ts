// Reads a whole table in the order of its key, a page at a time.
import { type Kysely, sql } from 'kysely';
import type { Database } from './engine.ts';

export type Row = Record<string, unknown>;
export type AnyDatabase = Kysely<Record<string, Row>>;

export const untyped = (db: Database) => db as unknown as AnyDatabase;

/** A row of these may be megabytes, so a page of them has to be short. */
export const hasLargeRows = (table: string): boolean => ['documents', 'blobs', 'comparisons', 'runs'].includes(table);

/** `after` is the last row of the page before. */
export function readPage(db: Database, table: string, keys: string[], limit: number, after?: Row): Promise<Row[]> {
  const columns = sql.join(keys.map((key) => sql.ref(key)));
  const first = untyped(db).selectFrom(table).selectAll().orderBy(columns).limit(limit);
  const last = after && sql.join(keys.map((key) => after[key]));
  return (last ? first.where(sql<boolean>`(${columns}) > (${last})`) : first).execute();
}
