import type { Insertable, Selectable } from 'kysely';
import type { Database } from './engine.ts';
import type { Tables } from './tables.ts';

export type Snapshot = Selectable<Tables['snapshots']>;
export type NewSnapshot = Insertable<Tables['snapshots']>;

/** Newest first. */
export function findSnapshots(db: Database, agentUrl: string, limit: number, before?: number): Promise<Snapshot[]> {
  const all = db
    .selectFrom('snapshots')
    .selectAll()
    .where('agent_url', '=', agentUrl)
    .orderBy('seq', 'desc')
    .limit(limit);
  return (before === undefined ? all : all.where('seq', '<', before)).execute();
}

export interface Run {
  count: number;
  first: Snapshot;
  last: Snapshot;
}

/** Newest first. */
export async function findRuns(db: Database, agentUrl: string, limit: number): Promise<Run[]> {
  const runs = await db
    .selectFrom('snapshots')
    .select(({ fn }) => [fn.min('seq').as('first'), fn.max('seq').as('last'), fn.countAll<number>().as('count')])
    .where('agent_url', '=', agentUrl)
    .groupBy('run')
    .orderBy('run', 'desc')
    .limit(limit)
    .execute();
  if (runs.length === 0) return [];
  const ends = await db
    .selectFrom('snapshots')
    .selectAll()
    .where(
      'seq',
      'in',
      runs.flatMap(({ first, last }) => [first, last]),
    )
    .execute();
  const bySeq = new Map(ends.map((snapshot) => [snapshot.seq, snapshot]));
  return runs.flatMap(({ count, ...seqs }) => {
    const [first, last] = [bySeq.get(seqs.first), bySeq.get(seqs.last)];
    return first && last ? [{ count, first, last }] : [];
  });
}
