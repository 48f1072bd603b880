// Keeps what one client asks for from filling the memory or the processor. A client's requests that handle something
// large take turns, and what they read is charged to it by the byte. Small requests never wait for large ones.
import { AsyncLocalStorage } from 'node:async_hooks';
import { clientNow, currentClient } from '../../runtime/current-client.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { Problem } from '../../runtime/problem.ts';
import { createTurns } from '../../runtime/turns.ts';
import type { Store } from '../../store/store.ts';
import type { ReadAllowance } from './read-allowance.ts';

/** A request that reads no more than this is neither charged nor made to wait. Most documents are far smaller. */
export const SMALL_BYTES = 128 * 1024;
/** How many of a client's large requests may wait for their turn. */
export const MOST_WAITING = 256;

/** The work of one request. */
interface Job {
  client: string;
  allowance: ReadAllowance;
  /** Aborted when the client has left. */
  signal: AbortSignal;
  /** What it has read so far. */
  bytes: number;
  /** Resolves to the function that ends its turn. */
  turn?: Promise<() => void>;
  hasTurn?: boolean;
  /** How many parts of its work are still running. */
  parts: number;
}

const currentJob = new AsyncLocalStorage<Job | undefined>();
const [largeTurns, loadingTurns] = [createTurns(1), createTurns(4)];

async function runPart<Result>(job: Job, work: () => Promise<Result>): Promise<Result> {
  job.parts++;
  try {
    return await work();
  } finally {
    if (--job.parts === 0) void job.turn?.then((end) => end());
  }
}

/** A read may outlive its request, and must then take no turn that nobody would end. */
function runningJob(): Job | undefined {
  const job = currentJob.getStore();
  return job?.parts ? job : undefined;
}

export function runAsJob<Result>(given: Pick<Job, 'client' | 'allowance' | 'signal'>, work: () => Promise<Result>) {
  const job = { ...given, bytes: 0, parts: 0 };
  return currentClient.run(job.client, () => currentJob.run(job, () => runPart(job, work)));
}

/** For work that goes on after its answer has begun. */
export function continueJob<Result>(work: () => Promise<Result>): Promise<Result> {
  const job = runningJob();
  return job ? runPart(job, work) : work();
}

/** Work that is done in here is never refused, and waits for no large request. */
export const unmetered = <Result>(work: () => Result): Result => currentJob.run(undefined, work);

export const hasRequestsWaiting = (client: string): boolean => largeTurns.lengthOf(client) > 1;

/** Call this before handling so many bytes. If they are large, it waits for the client's turn. Throws `rate_limited`. */
export async function waitForTurn(bytes: number): Promise<void> {
  const job = runningJob();
  if (!job || job.hasTurn || bytes <= SMALL_BYTES) return;
  if (!job.turn && largeTurns.lengthOf(job.client) > MOST_WAITING) {
    const detail = `You have ${MOST_WAITING} large requests waiting. Try again when they are done.`;
    throw new Problem('rate_limited', detail, { retry_after: 5 });
  }
  await (job.turn ??= largeTurns.take(job.client));
  job.hasTurn = true;
  await yieldToEventLoop();
  if (job.signal.aborted) throw new Problem('bad_request', 'The client left before it was answered.');
}

/** The same, and charges the client for what the request has read past a small amount. */
export async function chargeRead(bytes: number): Promise<void> {
  const job = runningJob();
  if (!job) return;
  await waitForTurn(bytes);
  const wasSmall = job.bytes <= SMALL_BYTES;
  if (job.bytes + bytes > SMALL_BYTES) {
    // A request that has been let past the allowance once may finish.
    if (wasSmall) job.allowance.refuseIfSpent(job.client);
    job.allowance.charge(job.client, Math.min(bytes, job.bytes + bytes - SMALL_BYTES));
  }
  job.bytes += bytes;
}

/** For what is of unknown size until it is there. If it has to wait for its turn, it is let go and made again. */
export async function readInTurn<Result>(read: () => Promise<Result>, sizeOf: (result: Result) => number) {
  const job = runningJob();
  let held: [Result] | undefined = [await read()];
  const bytes = sizeOf(held[0]);
  if (job && bytes > SMALL_BYTES && !job.hasTurn && largeTurns.lengthOf(job.client) > 0) held = undefined;
  await chargeRead(bytes);
  return held ? held[0] : read();
}

/** The store, with every read of a document or of its sources charged to the request that makes it. */
export function withChargedReads(store: Store): Store {
  const oneOfFew = <Result>(read: () => Promise<Result>) =>
    loadingTurns.run(clientNow(), async () => {
      await yieldToEventLoop();
      return read();
    });
  return {
    ...store,
    find: (id) =>
      readInTurn(
        () => oneOfFew(() => store.find(id)),
        (found) => (typeof found === 'object' ? found.json.length : 0),
      ),
    sources: (id, sourceId) =>
      readInTurn(
        () => oneOfFew(() => store.sources(id, sourceId)),
        (found) => found.reduce((sum, { bytes }) => sum + bytes.length, 0),
      ),
  };
}
