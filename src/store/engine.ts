import type { Kysely } from 'kysely';
import type { Tables } from './tables.ts';

export type Database = Kysely<Tables>;

/** The little that differs between SQLite and PostgreSQL. */
export interface Engine {
  kind: 'sqlite' | 'postgres';
  db: Database;
  bytesUsed(): Promise<number>;
  /** Throws if what is written would not be there after a restart. */
  assertDurable(): void;
  /** Until this transaction ends, no other can store a document. */
  excludeWriters(transaction: Database): Promise<unknown>;
  /** Clears what was just deleted out of the engine's log, where it can. */
  scrub(): Promise<unknown>;
}
