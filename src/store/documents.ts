import type { DocumentRecord, SourceBytes } from '../document/record.ts';
import { type PackedSource, unpack } from './blobs.ts';
import type { Database } from './engine.ts';

export type StoredDocument = Omit<DocumentRecord, 'sources' | 'doc' | 'original'>;

export type PackedRecord = StoredDocument & { sources: PackedSource[] };

export async function selectDocument(db: Database, id: string): Promise<StoredDocument | 'removed' | undefined> {
  const row = await db.selectFrom('documents').selectAll().where('id', '=', id).executeTakeFirst();
  if (!row) return undefined;
  return row.removed_at ? 'removed' : { id, json: row.json, origin: row.origin, agentUrl: row.agent_url ?? undefined };
}

/** Gives the number of bytes that the store did not have yet. */
async function insertSources(db: Database, id: string, sources: PackedSource[]): Promise<number> {
  if (sources.length === 0) return 0;
  const linked = await db
    .insertInto('document_sources')
    .values(sources.map((source) => ({ document_id: id, source_id: JSON.stringify(source.id), digest: source.digest })))
    .onConflict((conflict) => conflict.doNothing())
    .returning('digest')
    .execute();
  const byDigest = new Map(sources.map(({ digest, bytes, encoding }) => [digest, { digest, bytes, encoding }]));
  // In one order, or two documents that share sources could each wait for the other.
  const digests = [...new Set(linked.map(({ digest }) => digest))].sort();
  if (digests.length === 0) return 0;
  const added = await db
    .insertInto('blobs')
    .values(digests.flatMap((digest) => byDigest.get(digest) ?? []))
    .onConflict((conflict) => conflict.doNothing())
    .returning('digest')
    .execute();
  return added.reduce((sum, { digest }) => sum + (byDigest.get(digest)?.bytes.length ?? 0), 0);
}

const countAsPasted = (db: Database, id: string, bytes: number) =>
  db
    .insertInto('pasted')
    .values({ document_id: id, bytes })
    .onConflict((conflict) =>
      conflict.column('document_id').doUpdateSet((row) => ({ bytes: row('pasted.bytes', '+', bytes) })),
    )
    .execute();

export async function pastedBytes(db: Database): Promise<number> {
  const all = db.selectFrom('pasted').select(({ fn }) => fn.sum<number | null>('bytes').as('bytes'));
  return (await all.executeTakeFirstOrThrow()).bytes ?? 0;
}

/** Whoever stored a document first decides what it is; later comers can only add what it lacked. */
export async function insertDocument(
  db: Database,
  { id, json, origin, agentUrl, sources }: PackedRecord,
): Promise<'created' | 'known' | 'removed'> {
  const { numInsertedOrUpdatedRows: isNew } = await db
    .insertInto('documents')
    .values({ id, origin, agent_url: agentUrl ?? null, stored_at: new Date().toISOString(), json })
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  if (!isNew && (await selectDocument(db, id)) === 'removed') return 'removed';
  // Within one second, an address gives the very same document with a query string as without.
  if (!isNew && agentUrl) await db.updateTable('documents').set({ agent_url: agentUrl }).where('id', '=', id).execute();
  const added = await insertSources(db, id, sources);
  if (origin !== 'assembled') await countAsPasted(db, id, added + (isNew ? Buffer.byteLength(json) : 0));
  return isNew ? 'created' : 'known';
}

/** All of a document's sources, or the one named. */
export async function findSources(db: Database, id: string, sourceId?: string): Promise<SourceBytes[]> {
  const all = db
    .selectFrom('document_sources')
    .innerJoin('blobs', 'blobs.digest', 'document_sources.digest')
    .select(['source_id', 'blobs.digest', 'bytes', 'encoding'])
    .where('document_id', '=', id);
  const rows = await (sourceId === undefined ? all : all.where('source_id', '=', JSON.stringify(sourceId))).execute();
  const sources = await Promise.all(
    rows.map(async (row) => ({
      id: JSON.parse(row.source_id) as string,
      digest: row.digest,
      bytes: await unpack(row),
    })),
  );
  // Sorted here, because the engines collate differently and a bundle should not.
  return sources.sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** Empties these documents, and deletes every source that no other document holds. */
export async function removeDocuments(db: Database, ids: string[]): Promise<void> {
  const emptied = { removed_at: new Date().toISOString(), json: '', agent_url: null };
  await db.updateTable('documents').set(emptied).where('id', 'in', ids).execute();
  await db.deleteFrom('pasted').where('document_id', 'in', ids).execute();
  const theirs = db.selectFrom('document_sources').select('digest').where('document_id', 'in', ids);
  // One scan, since removal is rare and an index would tax every write.
  const stillHeld = db
    .selectFrom('document_sources')
    .select('digest')
    .distinct()
    .where('digest', 'in', theirs)
    .where('document_id', 'not in', ids);
  await db.deleteFrom('blobs').where('digest', 'in', theirs).where('digest', 'not in', stillHeld).execute();
  await db.deleteFrom('document_sources').where('document_id', 'in', ids).execute();
}
