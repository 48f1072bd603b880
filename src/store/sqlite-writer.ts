// SQLite has one writer at a time. Writes that arrive together share one transaction, and so one wait for the disk.
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { type Database, type Engine, WAIT_MS, type Writer } from './engine.ts';

interface Job {
  write: (db: Database) => Promise<unknown>;
  bytes: number;
  /** When it first found the lock taken. */
  lockedSince?: number;
  resolve: (result: never) => void;
  reject: (error: unknown) => void;
}

/** Bounds how long one commit can hold the event loop. */
const BATCH_BYTES = 2 * 1024 * 1024;
const TRY_AGAIN_MS = 20;

export function createSqliteWriter(engine: Pick<Engine, 'db' | 'assertDurable' | 'faultOf'>): Writer {
  let waiting: Job[] = [];
  let isDraining = false;

  /** SQLite's own wait for a lock would hold the event loop, so it is done here. Reads go on meanwhile. */
  async function waitForLock(batch: Job[], error: unknown): Promise<void> {
    const now = performance.now();
    const byLateness = Map.groupBy([...batch, ...waiting], (job) => now - (job.lockedSince ??= now) >= WAIT_MS);
    for (const { reject } of byLateness.get(true) ?? []) reject(error);
    waiting = byLateness.get(false) ?? [];
    await sleep(TRY_AGAIN_MS);
  }

  async function commit(batch: Job[]): Promise<void> {
    try {
      const results = await engine.db.transaction().execute(async (transaction) => {
        const done: unknown[] = [];
        for (const { write } of batch) done.push(await write(transaction));
        return done;
      });
      engine.assertDurable();
      batch.forEach(({ resolve }, index) => resolve(results[index] as never));
    } catch (error) {
      if (engine.faultOf(error) === 'locked') await waitForLock(batch, error);
      else if (batch.length === 1) batch[0]?.reject(error);
      // One write's fault should not fail its neighbours.
      else for (const job of batch) await commit([job]);
    }
  }

  function nextBatch(): Job[] {
    let bytes = 0;
    for (const [index, job] of waiting.entries()) {
      bytes += job.bytes;
      if (bytes > BATCH_BYTES && index > 0) return waiting.splice(0, index);
    }
    return waiting.splice(0);
  }

  async function drain(): Promise<void> {
    while (waiting.length > 0) {
      await setImmediate();
      await commit(nextBatch());
    }
    isDraining = false;
  }

  return (write, { bytes = 0 } = {}) =>
    new Promise((resolve, reject) => {
      waiting.push({ write, bytes, resolve, reject });
      if (isDraining) return;
      isDraining = true;
      void drain();
    });
}
