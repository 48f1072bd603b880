import { getOrMake } from './get-or-make.ts';

/** For each key, so many have a turn at once, and the others wait in the order in which they came. */
export function createTurns(atOnce: number) {
  const queues = new Map<string, { running: number; waiting: (() => void)[] }>();

  /** Resolves to the function that ends the turn. */
  async function take(key: string): Promise<() => void> {
    const queue = getOrMake(queues, key, () => ({ running: 0, waiting: [] }));
    if (queue.running < atOnce) queue.running++;
    else await new Promise<void>((begin) => queue.waiting.push(begin));
    return () => {
      const next = queue.waiting.shift();
      if (next) next();
      else if (--queue.running === 0) queues.delete(key);
    };
  }

  async function run<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const end = await take(key);
    try {
      return await work();
    } finally {
      end();
    }
  }

  /** How many have a turn or wait for one. */
  function lengthOf(key: string): number {
    const { running = 0, waiting = [] } = queues.get(key) ?? {};
    return running + waiting.length;
  }

  return { take, run, lengthOf };
}
