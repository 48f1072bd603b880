// How many bytes of large documents each client may have read or parsed in a minute.
import { LRUCache } from 'lru-cache';
import { Problem } from '../../runtime/problem.ts';

const MINUTE_MS = 60_000;
const MB = 1024 * 1024;

export type ReadAllowance = ReturnType<typeof createReadAllowance>;

/** With 0 there is no limit. A request is charged as it goes, so one that has begun may leave a debt. */
export function createReadAllowance(megabytes: number, now: () => Date) {
  /** When all that a client has read will have been paid off. */
  const paidAt = new LRUCache<string, number>({ max: 10_000 });
  const owedMs = (client: string) => Math.max(0, (paidAt.get(client) ?? 0) - now().getTime());

  return {
    charge(client: string, bytes: number): void {
      if (megabytes > 0) paidAt.set(client, now().getTime() + owedMs(client) + (bytes / MB / megabytes) * MINUTE_MS);
    },
    refuseIfSpent(client: string): void {
      const seconds = Math.ceil((owedMs(client) - MINUTE_MS) / 1000);
      if (seconds <= 0) return;
      const detail = `You are past this site's limit of ${megabytes} MB of large documents a minute. Try again in ${seconds} s.`;
      throw new Problem('rate_limited', detail, { retry_after: seconds });
    },
  };
}
