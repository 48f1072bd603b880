// What was read from each address, in order.
import type { Database } from './engine.ts';
import type { Tables } from './tables.ts';

export type Snapshot = Tables['snapshots'];

const snapshotsOf = (db: Database, agentUrl: string) => db.selectFrom('snapshots').where('agent_url', '=', agentUrl);

/** Those that have a document, newest first. */
export function findSnapshots(db: Database, agentUrl: string, limit: number, before?: number): Promise<Snapshot[]> {
  const all = snapshotsOf(db, agentUrl)
    .selectAll()
    .where('trouble', 'is', null)
    .orderBy('ordinal', 'desc')
    .limit(limit);
  return (before === undefined ? all : all.where('ordinal', '<', before)).execute();
}

/** Oldest first, outages included. */
export const findSnapshotsAfter = (
  db: Database,
  agentUrl: string,
  ordinal: number,
  limit: number,
): Promise<Snapshot[]> =>
  snapshotsOf(db, agentUrl).selectAll().where('ordinal', '>', ordinal).orderBy('ordinal').limit(limit).execute();

/** The last snapshot of each of these addresses that has one, in the order given. It may be an outage. */
export async function findLatest(db: Database, agentUrls: string[]): Promise<Snapshot[]> {
  if (agentUrls.length === 0) return [];
  // Most addresses have none, and this finds that out in one query.
  const known = await db
    .selectFrom('snapshots')
    .select('agent_url')
    .distinct()
    .where('agent_url', 'in', agentUrls)
    .execute();
  const latest = [...new Set(agentUrls)]
    .filter((url) => known.some(({ agent_url }) => agent_url === url))
    .map((url) => snapshotsOf(db, url).selectAll().orderBy('ordinal', 'desc').limit(1).execute());
  return (await Promise.all(latest)).flat();
}

export async function findOrdinal(db: Database, agentUrl: string, documentId: string): Promise<number | undefined> {
  const newest = snapshotsOf(db, agentUrl)
    .select('ordinal')
    .where('document_id', '=', documentId)
    .orderBy('ordinal', 'desc');
  return (await newest.limit(1).executeTakeFirst())?.ordinal;
}

/** Stops, and is false, at the first whose place another snapshot has taken meanwhile. */
export async function appendSnapshots(db: Database, snapshots: Snapshot[]): Promise<boolean> {
  for (const snapshot of snapshots) {
    const { numInsertedOrUpdatedRows } = await db
      .insertInto('snapshots')
      .values(snapshot)
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirstOrThrow();
    if (!numInsertedOrUpdatedRows) return false;
  }
  return true;
}

/** Gives each address whose history held one of the documents, with that one. It is one scan, since an index would tax every write. */
export async function removeSnapshots(db: Database, documentIds: string[]): Promise<Map<string, string>> {
  const removed = await db
    .deleteFrom('snapshots')
    .where('document_id', 'in', documentIds)
    .returning(['agent_url', 'document_id'])
    .execute();
  return new Map(removed.map(({ agent_url, document_id }) => [agent_url, document_id]));
}
