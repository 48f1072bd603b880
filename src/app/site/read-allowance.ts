// How many bytes of large documents each client may have read or parsed in a minute.
import { Problem } from '../../runtime/problem.ts';
import { createAllowance } from './allowance.ts';

export type ReadAllowance = ReturnType<typeof createReadAllowance>;

/** With 0 there is no limit. A request is charged as it goes, so one that has begun may leave a debt. */
export function createReadAllowance(megabytes: number, now: () => Date) {
  const { spend, secondsUntil } = createAllowance(megabytes * 1024 * 1024, now);
  return {
    charge: spend,
    refuseIfSpent(client: string): void {
      const seconds = secondsUntil(client, 0);
      if (seconds === 0) return;
      const detail = `You are past this site's limit of ${megabytes} MB of large documents a minute. Try again in ${seconds} s.`;
      throw new Problem('rate_limited', detail, { retry_after: seconds });
    },
  };
}
