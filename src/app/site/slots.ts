// How many assemblies run at once. One that finds no slot waits, and a freed slot goes to whoever has the fewest.
import { currentClient } from '../../runtime/current-client.ts';
import { ASSEMBLY_LIMIT } from '../../runtime/limits.ts';
import { Problem } from '../../runtime/problem.ts';

const SLOTS = 200;
/** Enough for a comparison. */
const MOST_PER_CLIENT = 60;
/** The last slots go only to clients that have few running, so that slow addresses cannot hold them all. */
const [KEPT, FEW] = [60, 2];
const MOST_WAITING = 1000;
/** By then every assembly that was running has ended. */
const WAIT_MS = (ASSEMBLY_LIMIT.seconds + 1) * 1000;

/** Without `isRationed`, one client may have every slot. */
export function createSlots(isRationed: boolean) {
  const running = new Map<string, number>();
  const waiting = new Set<{ client: string; begin: () => void }>();
  let total = 0;

  const runningFor = (client: string) => running.get(client) ?? 0;
  const hasItsMost = (client: string) => isRationed && runningFor(client) >= MOST_PER_CLIENT;
  const mayBegin = (client: string) =>
    !hasItsMost(client) && total < (isRationed && runningFor(client) >= FEW ? SLOTS - KEPT : SLOTS);

  function count(client: string, change: number): void {
    total += change;
    running.set(client, runningFor(client) + change);
    if (runningFor(client) === 0) running.delete(client);
  }

  function refusalFor(client: string): Problem {
    const [code, why] = hasItsMost(client)
      ? (['rate_limited', `You have ${MOST_PER_CLIENT} assemblies running.`] as const)
      : (['busy', 'This site is running as many assemblies as it can.'] as const);
    return new Problem(code, `${why} Try again in a few seconds.`, { retry_after: 5 });
  }

  async function waitForSlot(client: string): Promise<void> {
    if (waiting.size >= MOST_WAITING) throw refusalFor(client);
    const { promise, resolve, reject } = Promise.withResolvers<undefined>();
    const waiter = { client, begin: () => resolve(undefined) };
    const timer = setTimeout(() => waiting.delete(waiter) && reject(refusalFor(client)), WAIT_MS);
    waiting.add(waiter);
    await promise.finally(() => clearTimeout(timer));
  }

  function handOn(): void {
    const [next] = [...waiting]
      .filter(({ client }) => mayBegin(client))
      .sort((a, b) => runningFor(a.client) - runningFor(b.client));
    if (!next) return;
    waiting.delete(next);
    count(next.client, 1);
    next.begin();
    handOn();
  }

  return async function inFlight<Result>(client: string, work: () => Promise<Result>): Promise<Result> {
    if (mayBegin(client)) count(client, 1);
    else await waitForSlot(client);
    try {
      return await currentClient.run(client, work);
    } finally {
      count(client, -1);
      handOn();
    }
  };
}
