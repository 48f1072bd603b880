// Holds the store to its size. Measuring is slow on PostgreSQL, so between measurements the writes are added up.
import { Problem } from '../runtime/problem.ts';

const MEASURE_EVERY_MS = 5000;
const FULL =
  "This site's store is full, so nothing new can be kept. Existing links still open. Its operator can raise AGENTDOC_MAX_STORE.";

/** Returns a function that counts bytes about to be written, or throws if there is no room. */
export function createQuota(maxBytes: number, measure: () => Promise<number>): (bytes: number) => Promise<void> {
  let used = 0;
  let measuredAt = -Infinity;
  let measuring: Promise<void> | undefined;

  async function measureAgain(): Promise<void> {
    used = await measure();
    measuredAt = performance.now();
  }

  return async (bytes) => {
    if (performance.now() - measuredAt > MEASURE_EVERY_MS) {
      await (measuring ??= measureAgain().finally(() => (measuring = undefined)));
    }
    if (used >= maxBytes) throw new Problem('store_unavailable', FULL);
    used += bytes;
  };
}
