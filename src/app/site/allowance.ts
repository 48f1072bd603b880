// Token buckets: so much may be spent at once, and it comes back evenly over a period.
import { LRUCache } from 'lru-cache';

const MINUTE_MS = 60_000;

/** One bucket for each key. An amount of 0 is no limit. */
export function createAllowance(amount: number, now: () => Date, periodMs = MINUTE_MS) {
  const buckets = new LRUCache<string, { tokens: number; at: number }>({
    maxSize: 4 * 1024 * 1024,
    sizeCalculation: (_, key) => key.length + 100,
  });

  function left(key: string): number {
    const last = buckets.get(key);
    return last ? Math.min(amount, last.tokens + ((now().getTime() - last.at) * amount) / periodMs) : amount;
  }

  /** A job larger than the bucket needs a full one, and leaves a debt. */
  function secondsUntil(key: string, cost: number): number {
    const lacking = Math.min(cost, amount) - left(key);
    return lacking > 0 ? Math.ceil((lacking * periodMs) / amount / 1000) : 0;
  }

  /** Takes `cost` whatever is left. */
  function spend(key: string, cost: number): void {
    if (amount > 0) buckets.set(key, { tokens: left(key) - cost, at: now().getTime() });
  }

  /** Takes `cost` and returns 0, or returns the seconds to wait. */
  function take(key: string, cost = 1): number {
    const seconds = secondsUntil(key, cost);
    if (seconds === 0) spend(key, cost);
    return seconds;
  }

  return { left, secondsUntil, spend, take };
}

/**
 * What may be asked of one target in a minute: `each` by one client, and twice that by all. The last quarter is kept
 * for clients that have asked for little, so that a few who ask for all they can lock nobody out.
 */
export function createSharedAllowance(each: number, now: () => Date): (client: string, target: string) => number {
  const [own, all] = [createAllowance(each, now), createAllowance(2 * each, now)];
  return (client, target) => {
    const key = `${client} ${target}`;
    const kept = own.left(key) - 1 >= each * 0.9 ? 0 : each / 2;
    const seconds = Math.max(own.secondsUntil(key, 1), all.secondsUntil(target, kept + 1));
    return seconds || own.take(key) || all.take(target);
  };
}
