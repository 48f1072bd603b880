// Whether the store is fit to be used. It learns from the faults that requests meet, and looks for itself a little
// at a time, so that asking often costs no more than asking once a second.
import { randomBytes } from 'node:crypto';
import { Problem } from '../runtime/problem.ts';
import type { Engine, Fault } from './engine.ts';
import { replaceEntry } from './expiring-entries.ts';
import { findKeys } from './site-keys.ts';
import { TABLE_KEYS } from './tables.ts';
import { hasLargeRows, readPage, type Row } from './walk.ts';

const LOOK_EVERY_MS = 1000;
const READING_MS = 20;
/** Room for an ordinary document with its sources. A smaller write may still fit in space that the store has freed. */
const ENOUGH_BYTES = 256 * 1024;
const TABLES = Object.entries(TABLE_KEYS);

const DETAILS: Record<Fault | 'unknown', string> = {
  locked: "Another program has locked this site's database, so nothing new can be kept just now. Try again shortly.",
  unwritable:
    "This site's database cannot be written: its disk is full, or takes no writes. Existing links still open. Its operator has to make room.",
  corrupt: "This site's database is damaged. Its operator has to restore it from a backup, and start the site again.",
  unknown: 'This site cannot use its database just now: it is out of reach, or does not answer. Try again shortly.',
};

const unavailable = (fault: Fault | undefined, cause?: unknown) =>
  new Problem(
    'store_unavailable',
    DETAILS[fault ?? 'unknown'],
    { retry_after: fault === 'locked' ? 5 : 30 },
    { cause },
  );

export function createHealth(engine: Engine) {
  /** A damaged page stays damaged, so that fault is never forgotten. */
  const met = new Set<Fault | undefined>();
  const place: { table: number; after?: Row } = { table: 0 };
  let nextLookAt = 0;

  function fail(error: unknown): never {
    const fault = engine.faultOf(error);
    met.add(fault);
    throw unavailable(fault, error);
  }

  /** Goes on from where it stopped last time, so that in the end every row has been read. */
  async function readSomeRows(): Promise<void> {
    await engine.forgetCache();
    const deadline = performance.now() + READING_MS;
    for (const [table, keys] of TABLES.slice(place.table)) {
      const limit = hasLargeRows(table) ? 4 : 200;
      do {
        if (performance.now() > deadline) return;
        const row = (await readPage(engine.db, table, keys, limit, place.after))[limit - 1];
        place.after = row && Object.fromEntries(keys.map((key) => [key, row[key]]));
      } while (place.after);
      place.table = (place.table + 1) % TABLES.length;
    }
  }

  /** A site that was taken out of service gets no writes that could show that it has room again. */
  async function tryWriting(): Promise<void> {
    const [filler, now] = [randomBytes(ENOUGH_BYTES / 2).toString('hex'), new Date()];
    await engine.write((db) => replaceEntry(db, 'health', filler, now));
    met.delete('unwritable');
  }

  async function look(): Promise<void> {
    await readSomeRows();
    if (met.has('unwritable')) await tryWriting();
  }

  /** Fails unless the database answers, and would still be there after a restart. */
  const ping = () =>
    findKeys(engine.db)
      .then(() => engine.assertDurable())
      .catch(fail);

  return {
    /** Turns a database's error into one clear 503, and remembers its kind. */
    fail,
    ping,
    check: async (): Promise<void> => {
      await ping();
      if ((await engine.bytesFree().catch(fail)) < ENOUGH_BYTES) throw unavailable('unwritable');
      if (performance.now() >= nextLookAt) {
        nextLookAt = Infinity;
        await look()
          .catch(fail)
          .finally(() => (nextLookAt = performance.now() + LOOK_EVERY_MS));
      }
      for (const fault of ['corrupt', 'unwritable'] as const) if (met.has(fault)) throw unavailable(fault);
    },
  };
}
