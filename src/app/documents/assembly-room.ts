// A client may have dozens of assemblies running, and each may come to megabytes. They wait on the network side by
// side, within a shared number of bytes, and are written one at a time.
import type { DocumentRecord } from '../../document/record.ts';
import type { Room } from '../../net/budget.ts';
import { NetFailure } from '../../net/failure.ts';
import { clientNow } from '../../runtime/current-client.ts';
import { createTurns } from '../../runtime/turns.ts';
import { readInTurn, SMALL_BYTES, unmetered, waitForTurn } from '../site/workload.ts';

/** What one client's assemblies may have fetched between them. */
const MOST_FETCHED = 36 * 1024 * 1024;
/** An assembly that has fetched no more than this always has room. */
const LITTLE = 256 * 1024;

const fetchedByClient = new Map<string, number>();
const [secondAttempts, lastAttempts, writingTurns] = [createTurns(10), createTurns(1), createTurns(1)];

type Gather<Gathered> = (room?: Room) => Promise<Gathered>;
type Use<Gathered, Result> = (gathered: Gathered) => Promise<Result>;

/** Gives nothing if the room ran out. */
async function attempt<Gathered, Result>(client: string, gather: Gather<Gathered>, use: Use<Gathered, Result>) {
  const own = { bytes: 0, isOver: false };
  function resize(bytes: number): number {
    const total = (fetchedByClient.get(client) ?? 0) + bytes - own.bytes;
    own.bytes = bytes;
    if (total > 0) fetchedByClient.set(client, total);
    else fetchedByClient.delete(client);
    return total;
  }
  function room(bytes: number): void {
    own.isOver ||= resize(bytes) > MOST_FETCHED && bytes > LITTLE;
    if (own.isOver) throw new NetFailure('budget', 'It is waiting for room, and will be asked again.');
  }
  try {
    const [gathered] = await Promise.allSettled([gather(room)]);
    if (own.isOver) return undefined;
    if (gathered.status === 'rejected') throw gathered.reason;
    return { result: await use(gathered.value) };
  } finally {
    own.isOver = true;
    resize(0);
  }
}

/**
 * An assembly that runs out of room is dropped and begun again, with all of its time: first among a few, and then
 * alone. So a crowd never shows in a document as a source that could not be read.
 */
export async function gatherInRoom<Gathered, Result>(
  gather: Gather<Gathered>,
  use: Use<Gathered, Result>,
): Promise<Result> {
  const client = clientNow();
  const withoutRoom = async () => use(await gather());
  if (!client) return withoutRoom();
  const first = await attempt(client, gather, use);
  if (first) return first.result;
  // A request's own turn is taken first, since another request that has that turn may be waiting for this one.
  await waitForTurn(Infinity);
  const second = await secondAttempts.run(client, () => attempt(client, gather, use));
  return second ? second.result : lastAttempts.run(client, withoutRoom);
}

export type WriteInTurn = <Written extends Pick<DocumentRecord, 'json'>>(
  write: () => Promise<Written>,
) => Promise<Written>;

/** For a document that its request goes on to show or to store. */
export const writeForRequest: WriteInTurn = (write) =>
  readInTurn(
    () => writingTurns.run(clientNow(), write),
    ({ json }) => json.length,
  );

/** A large document keeps its turn until `work` has stored it. What other requests may join is charged to none. */
export async function withWritingTurn<Result>(work: (inTurn: WriteInTurn) => Promise<Result>): Promise<Result> {
  const turn: { end?: () => void } = {};
  const inTurn: WriteInTurn = async (write) => {
    turn.end = await writingTurns.take(clientNow());
    const written = await write();
    if (written.json.length <= SMALL_BYTES) {
      turn.end();
      turn.end = undefined;
    }
    return written;
  };
  try {
    return await unmetered(() => work(inTurn));
  } finally {
    turn.end?.();
  }
}
