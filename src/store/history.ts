import type { Database } from './engine.ts';
import type { Tables } from './tables.ts';

export type Snapshot = Tables['snapshots'];

const snapshotsOf = (db: Database, agentUrl: string) => db.selectFrom('snapshots').where('agent_url', '=', agentUrl);

/** Newest first. */
export function findSnapshots(db: Database, agentUrl: string, limit: number, before?: number): Promise<Snapshot[]> {
  const all = snapshotsOf(db, agentUrl).selectAll().orderBy('ordinal', 'desc').limit(limit);
  return (before === undefined ? all : all.where('ordinal', '<', before)).execute();
}

/** False if another snapshot has taken its place meanwhile. */
export async function insertSnapshot(db: Database, snapshot: Snapshot): Promise<boolean> {
  const { numInsertedOrUpdatedRows } = await db
    .insertInto('snapshots')
    .values(snapshot)
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  return Boolean(numInsertedOrUpdatedRows);
}

export interface Run {
  count: number;
  first: Snapshot;
  last: Snapshot;
}

/** Newest first. */
export async function findRuns(db: Database, agentUrl: string, limit: number): Promise<Run[]> {
  const runs = await snapshotsOf(db, agentUrl)
    .select(({ fn }) => [
      fn.min('ordinal').as('first'),
      fn.max('ordinal').as('last'),
      fn.countAll<number>().as('count'),
    ])
    .groupBy('run')
    .orderBy('run', 'desc')
    .limit(limit)
    .execute();
  if (runs.length === 0) return [];
  const ordinals = runs.flatMap(({ first, last }) => [first, last]);
  const ends = await snapshotsOf(db, agentUrl).selectAll().where('ordinal', 'in', ordinals).execute();
  const byOrdinal = new Map(ends.map((snapshot) => [snapshot.ordinal, snapshot]));
  return runs.flatMap((run) => {
    const [first, last] = [byOrdinal.get(run.first), byOrdinal.get(run.last)];
    return first && last ? [{ count: run.count, first, last }] : [];
  });
}
