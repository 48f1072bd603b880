// Holds the store to its size. Measuring is slow on PostgreSQL, so between measurements the writes are added up.
import { Problem } from '../runtime/problem.ts';

const MEASURE_EVERY_MS = 5000;
/** The rest of the store is kept for what the site fetches itself. */
export const PASTED_SHARE = 1 / 4;

export const storeFull = () =>
  new Problem(
    'store_unavailable',
    "This site's store is full, so nothing new can be kept. Existing links still open. Its operator can raise AGENTDOC_MAX_STORE.",
  );

export const pastedFull = () =>
  new Problem(
    'store_unavailable',
    "Pasted and ready-made documents have filled their quarter of this site's store, so this one was not kept. An agent can still be read from its address. The site's operator can remove some, or raise AGENTDOC_MAX_STORE.",
    { is_pasted_full: true },
  );

/** Returns a function that counts bytes about to be written, or throws what `full` gives if there is no room. */
export function createQuota(
  maxBytes: number,
  measure: () => Promise<number>,
  full: () => Problem,
): (bytes: number) => Promise<void> {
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
    if (used >= maxBytes) throw full();
    used += bytes;
  };
}
