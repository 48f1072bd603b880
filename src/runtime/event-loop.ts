// Shares the one thread. Work that has had its slice waits, and one waiting job goes on in each round of the event
// loop, so that new requests are read in between. Clients take turns, however many jobs each has waiting.
import { clientNow } from './current-client.ts';
import { getOrMake } from './get-or-make.ts';

const SLICE_MS = 12;

/** When the work now running last let go of the event loop, as far as is known. */
let sliceBegan: number | undefined;
/** By client, beginning with the one whose turn is next. */
const waiting = new Map<string, (() => void)[]>();

function resumeOne(): void {
  const [[client, jobs] = ['', []]] = waiting;
  sliceBegan = performance.now();
  jobs.shift()?.();
  waiting.delete(client);
  if (jobs.length > 0) waiting.set(client, jobs);
  if (waiting.size > 0) scheduleRound();
}

/** The second callback runs once the resumed job has stopped, and gives whatever arrives next a slice of its own. */
function scheduleRound(): void {
  setImmediate(resumeOne);
  setImmediate(endSlice);
}

function endSlice(): void {
  sliceBegan = undefined;
}

function resumeOrQueue(resume: () => void): void {
  if (sliceBegan === undefined) {
    sliceBegan = performance.now();
    setImmediate(endSlice);
  }
  if (performance.now() - sliceBegan <= SLICE_MS) return resume();
  if (waiting.size === 0) scheduleRound();
  getOrMake(waiting, clientNow(), () => []).push(resume);
}

let lastLook = Promise.resolve();

/**
 * Await this just before each step of a job that may be long. Jobs that ask together look at the clock one after
 * another, each once the step before has run. Otherwise all would find time left, and all would then spend it.
 */
export const yieldToEventLoop = (): Promise<void> =>
  new Promise((resume) => void (lastLook = lastLook.then(() => resumeOrQueue(resume))));
