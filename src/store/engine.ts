import type { Kysely } from 'kysely';
import type { Tables } from './tables.ts';

export type Database = Kysely<Tables>;

export interface WriteOptions {
  /** Roughly how much it adds. */
  bytes?: number;
  /** It is whole or nothing even without a transaction. */
  isOneStatement?: boolean;
}

/** Resolves once all of the job is on disk. The job may be run more than once. */
export type Writer = <Result>(job: (db: Database) => Promise<Result>, options?: WriteOptions) => Promise<Result>;

/** `locked`: another program is in the way. `unwritable`: the disk is full, or takes no writes for another reason. */
export type Fault = 'locked' | 'unwritable' | 'corrupt';

/** How long a request waits for a lock, or for a database that says nothing. */
export const WAIT_MS = 3000;

/** The little that differs between SQLite and PostgreSQL. */
export interface Engine {
  kind: 'sqlite' | 'postgres';
  db: Database;
  write: Writer;
  /** From now on no query waits for long. A migration or an operator's command may, so this is not the default. */
  limitWaits(): void;
  faultOf(error: unknown): Fault | undefined;
  bytesUsed(): Promise<number>;
  /** What is left on its disk, or Infinity where that cannot be seen. */
  bytesFree(): Promise<number>;
  /** Throws if what is written would not be there after a restart. */
  assertDurable(): void;
  /** Makes the next reads come from the disk, where it can. */
  forgetCache(): Promise<unknown>;
  /** Until this transaction ends, no other can store a document. */
  excludeWriters(transaction: Database): Promise<unknown>;
  /** Clears what was just deleted out of the engine's log, where it can. */
  scrub(): Promise<unknown>;
}
