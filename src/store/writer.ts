// Writes that arrive together share one transaction, and so one wait for the disk.
import { setImmediate } from 'node:timers/promises';
import type { Database, Engine } from './engine.ts';

interface Job {
  write: (db: Database) => Promise<unknown>;
  bytes: number;
  resolve: (result: never) => void;
  reject: (error: unknown) => void;
}

/** Bounds how long one commit can hold the event loop. */
const BATCH_BYTES = 2 * 1024 * 1024;

export type Writer = <Result>(write: (db: Database) => Promise<Result>, bytes?: number) => Promise<Result>;

export function createWriter(engine: Engine): Writer {
  const waiting: Job[] = [];
  let isDraining = false;

  async function commit(batch: Job[], isRetry = false): Promise<void> {
    const progress = { hasBegun: false };
    try {
      const results = await engine.db.transaction().execute(async (transaction) => {
        progress.hasBegun = true;
        const done: unknown[] = [];
        for (const { write } of batch) done.push(await write(transaction));
        return done;
      });
      engine.assertDurable();
      batch.forEach(({ resolve }, index) => resolve(results[index] as never));
    } catch (error) {
      // One write's fault, or a deadlock with another instance, should not fail its neighbours. But where the
      // database is out of reach, trying each in turn would only keep them all waiting.
      if (progress.hasBegun && !isRetry) await Promise.all(batch.map((job) => commit([job], true)));
      else for (const { reject } of batch) reject(error);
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

  return (write, bytes = 0) =>
    new Promise((resolve, reject) => {
      waiting.push({ write, bytes, resolve, reject });
      if (isDraining) return;
      isDraining = true;
      void drain();
    });
}
