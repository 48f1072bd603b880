import type { Opened, SourceBytes } from '../model/opened.ts';
import type { Database } from './engine.ts';

export type Stored = Omit<Opened, 'sources' | 'doc'>;

export async function findDocument(db: Database, id: string): Promise<Stored | 'removed' | undefined> {
  const row = await db.selectFrom('documents').selectAll().where('id', '=', id).executeTakeFirst();
  return (
    row && (row.removed ? 'removed' : { id, json: row.json, origin: row.origin, agentUrl: row.agent_url ?? undefined })
  );
}

/** Whoever stored a document first decides what it is; later comers can only add source bytes that it lacked. */
export async function insertDocument(
  db: Database,
  { id, json, origin, agentUrl, sources }: Opened,
): Promise<'created' | 'known' | 'removed'> {
  const { numInsertedOrUpdatedRows } = await db
    .insertInto('documents')
    .values({ id, origin, agent_url: agentUrl ?? null, removed: 0, json })
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  if (!numInsertedOrUpdatedRows && (await findDocument(db, id)) === 'removed') return 'removed';
  if (sources.length > 0) {
    await db
      .insertInto('blobs')
      .values(sources.map(({ digest, bytes }) => ({ digest, bytes })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    await db
      .insertInto('document_sources')
      .values(
        sources.map((source) => ({ document_id: id, source_id: JSON.stringify(source.id), digest: source.digest })),
      )
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  return numInsertedOrUpdatedRows ? 'created' : 'known';
}

/** All of a document's sources, or the one named. */
export async function findSources(db: Database, id: string, sourceId?: string): Promise<SourceBytes[]> {
  const all = db
    .selectFrom('document_sources')
    .innerJoin('blobs', 'blobs.digest', 'document_sources.digest')
    .select(['source_id', 'blobs.digest', 'bytes'])
    .where('document_id', '=', id);
  const rows = await (sourceId === undefined ? all : all.where('source_id', '=', JSON.stringify(sourceId))).execute();
  return rows.map(({ source_id, digest, bytes }) => ({ id: JSON.parse(source_id) as string, digest, bytes }));
}

/** Empties a document, and deletes its place in history and every source that no other document holds. */
export async function removeDocument(db: Database, { id, agentUrl = '' }: Stored): Promise<void> {
  await db.updateTable('documents').set({ removed: 1, json: '', agent_url: null }).where('id', '=', id).execute();
  await db.deleteFrom('snapshots').where('agent_url', '=', agentUrl).where('document_id', '=', id).execute();
  const links = await db.deleteFrom('document_sources').where('document_id', '=', id).returning('digest').execute();
  for (const { digest } of links) {
    // A scan, since removal is rare and an index would tax every write.
    const holder = await db
      .selectFrom('document_sources')
      .select('digest')
      .where('digest', '=', digest)
      .limit(1)
      .executeTakeFirst();
    if (!holder) await db.deleteFrom('blobs').where('digest', '=', digest).execute();
  }
}
