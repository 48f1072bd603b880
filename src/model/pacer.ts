import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 12;

/** Returns a function to await between the steps of a long job, so that other requests get their turn. */
export function pacer(): () => Promise<void> | undefined {
  let since = performance.now();
  return () => {
    if (performance.now() - since < SLICE_MS) return undefined;
    return setImmediate().then(() => {
      since = performance.now();
    });
  };
}
