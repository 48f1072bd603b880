// What is derived from each address's snapshots. Any instance may derive it, and the first to finish is kept.
import type { Database } from './engine.ts';
import type { Tables } from './tables.ts';

export type Progress = Tables['timelines'];
export type StoredRun = Tables['runs'];

export const findTimeline = (db: Database, agentUrl: string): Promise<Progress | undefined> =>
  db.selectFrom('timelines').selectAll().where('agent_url', '=', agentUrl).executeTakeFirst();

const dropRuns = (db: Database, agentUrl: string) => db.deleteFrom('runs').where('agent_url', '=', agentUrl).execute();

async function moveOn(db: Database, from: Progress | undefined, to: Progress): Promise<boolean> {
  if (!from) {
    const inserting = db
      .insertInto('timelines')
      .values(to)
      .onConflict((conflict) => conflict.doNothing());
    return Boolean((await inserting.executeTakeFirstOrThrow()).numInsertedOrUpdatedRows);
  }
  const updating = db
    .updateTable('timelines')
    .set(to)
    .where((row) => row.and(from));
  return (await updating.executeTakeFirstOrThrow()).numUpdatedRows > 0;
}

/** Writes nothing, and is false, if the timeline is no longer at `from`. Another version's runs are replaced. */
export async function extendTimeline(
  db: Database,
  from: Progress | undefined,
  to: Progress,
  runs: StoredRun[],
): Promise<boolean> {
  if (!(await moveOn(db, from, to))) return false;
  if (from && from.version !== to.version) await dropRuns(db, to.agent_url);
  if (runs.length === 0) return true;
  await db
    .insertInto('runs')
    .values(runs)
    .onConflict((conflict) =>
      conflict.columns(['agent_url', 'ordinal']).doUpdateSet((row) => ({ json: row.ref('excluded.json') })),
    )
    .execute();
  return true;
}

/** It leaves a version that nobody has seen, so that whoever is deriving from the removed document just now cannot write. */
export async function forgetTimeline(db: Database, agentUrl: string, removedId: string): Promise<void> {
  const forgotten = { version: `without ${removedId}`, ordinal: 0 };
  await db
    .insertInto('timelines')
    .values({ agent_url: agentUrl, ...forgotten })
    .onConflict((conflict) => conflict.column('agent_url').doUpdateSet(forgotten))
    .execute();
  await dropRuns(db, agentUrl);
}

/** Newest first. */
export async function findRuns(db: Database, agentUrls: string[], limit: number): Promise<StoredRun[]> {
  if (agentUrls.length === 0) return [];
  const all = db.selectFrom('runs').selectAll().where('agent_url', 'in', agentUrls);
  return (agentUrls.length > 1 ? all.orderBy('at', 'desc') : all).orderBy('ordinal', 'desc').limit(limit).execute();
}

/** The run that holds a snapshot. */
export const findRunAt = (db: Database, agentUrl: string, ordinal: number): Promise<StoredRun | undefined> =>
  db
    .selectFrom('runs')
    .selectAll()
    .where('agent_url', '=', agentUrl)
    .where('ordinal', '<=', ordinal)
    .orderBy('ordinal', 'desc')
    .limit(1)
    .executeTakeFirst();
