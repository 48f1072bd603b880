// This folder keeps documents, histories and listings, in SQLite or PostgreSQL. Any fault in it reaches the caller
// as one clear 503.
import type { DocumentRecord } from '../document/record.ts';
import { pack } from './blobs.ts';
import { findComparison, insertComparison } from './comparisons.ts';
import {
  findSources,
  insertDocument,
  type PackedRecord,
  pastedBytes,
  removeDocuments,
  selectDocument,
  type StoredDocument,
} from './documents.ts';
import type { Database, Engine, Writer } from './engine.ts';
import { expiringEntries } from './expiring-entries.ts';
import { createHealth } from './health.ts';
import {
  appendSnapshots,
  findLatest,
  findOrdinal,
  findSnapshots,
  findSnapshotsAfter,
  removeSnapshots,
  type Snapshot,
} from './history.ts';
import { dropListing, endAnswer, type Entered, findListed, findOutdatedListings, putListing } from './listings.ts';
import { createQuota, PASTED_SHARE, pastedFull, storeFull } from './quota.ts';
import { searchListings } from './search.ts';
import { findKeys, insertKey } from './site-keys.ts';
import {
  extendTimeline,
  findRunAt,
  findRuns,
  findTimeline,
  forgetTimeline,
  type Progress,
  type StoredRun,
} from './timelines.ts';

interface Entries {
  snapshots?: Snapshot[];
  listing?: Entered;
}

/** `overtaken`: the document is stored, but another took its place in history, so its entries have to be made again. */
async function insertWithEntries(db: Database, record: PackedRecord, { snapshots = [], listing }: Entries) {
  const outcome = await insertDocument(db, record);
  if (outcome === 'removed') return outcome;
  if (!(await appendSnapshots(db, snapshots))) return 'overtaken';
  if (listing) await putListing(db, listing);
  return outcome;
}

export type Store = ReturnType<typeof createStore>;

/** Hears of what is about to be added, and throws to refuse it. */
type Charge = (bytes: number, isPasted: boolean) => void;

export function createStore(engine: Engine, maxBytes: number, charge?: Charge) {
  const { fail, ping, check } = createHealth(engine);
  const read = <Result>(query: (db: Database) => Promise<Result>) => query(engine.db).catch(fail);
  const write: Writer = (job, options) => engine.write(job, options).catch(fail);
  const takeRoom = createQuota(maxBytes, () => read(() => engine.bytesUsed()), storeFull);
  const takePastedRoom = createQuota(maxBytes * PASTED_SHARE, () => read(pastedBytes), pastedFull);

  /** A write that counts against the store's size. */
  async function grow<Result>(job: (db: Database) => Promise<Result>, bytes: number, isPasted = false) {
    // What is refused must use up nobody else's room.
    await takeRoom(0);
    if (isPasted) await takePastedRoom(0);
    if (bytes > 0) charge?.(bytes, isPasted);
    if (isPasted) await takePastedRoom(bytes);
    await takeRoom(bytes);
    return write(job, { bytes });
  }

  return {
    /** Resolves once it is on disk. */
    async save(record: DocumentRecord, entries: Entries = {}) {
      // This is done before the write begins, so that no other write waits for it.
      const sources = await Promise.all(record.sources.map(pack));
      const size = sources.reduce((sum, { bytes }) => sum + bytes.length, Buffer.byteLength(record.json));
      return grow((db) => insertWithEntries(db, { ...record, sources }, entries), size, record.origin !== 'assembled');
    },
    find: (id: string) => read((db) => selectDocument(db, id)),
    sources: (id: string, sourceId?: string) => read((db) => findSources(db, id, sourceId)),
    async remove(...documents: Pick<StoredDocument, 'id' | 'agentUrl'>[]) {
      const ids = documents.map(({ id }) => id);
      await write(async (db) => {
        // Otherwise a source could be deleted just as a new document comes to rely on it.
        await engine.excludeWriters(db);
        for (const [agentUrl, id] of await removeSnapshots(db, ids)) await forgetTimeline(db, agentUrl, id);
        await removeDocuments(db, ids);
        for (const { id, agentUrl } of documents) if (agentUrl) await dropListing(db, agentUrl, id);
      });
      await read(() => engine.scrub());
    },

    snapshots: (agentUrl: string, limit: number, before?: number) =>
      read((db) => findSnapshots(db, agentUrl, limit, before)),
    snapshotsAfter: (agentUrl: string, ordinal: number, limit: number) =>
      read((db) => findSnapshotsAfter(db, agentUrl, ordinal, limit)),
    latestSnapshots: (agentUrls: string[]) => read((db) => findLatest(db, agentUrls)),
    ordinalOf: (agentUrl: string, documentId: string) => read((db) => findOrdinal(db, agentUrl, documentId)),
    /** These add little, and a history that stopped in a full store would mislead. */
    append: (snapshots: Snapshot[]) => write((db) => appendSnapshots(db, snapshots)),
    enterOutage: (outage: Snapshot) =>
      write(async (db) => {
        if (await appendSnapshots(db, [outage])) await endAnswer(db, outage.agent_url, outage.assembled_at);
      }),

    timeline: (agentUrl: string) => read((db) => findTimeline(db, agentUrl)),
    extendTimeline: (from: Progress | undefined, to: Progress, runs: StoredRun[]) =>
      write((db) => extendTimeline(db, from, to, runs)),
    runs: (agentUrls: string[], limit: number) => read((db) => findRuns(db, agentUrls, limit)),
    runAt: (agentUrl: string, ordinal: number) => read((db) => findRunAt(db, agentUrl, ordinal)),

    list: (listing: Entered) => grow((db) => putListing(db, listing), 0),
    unlist: (agentUrl: string) => write((db) => dropListing(db, agentUrl)),
    outdatedListings: (after: number, limit: number) => read((db) => findOutdatedListings(db, after, limit)),
    /** Replaces what was derived before, so it is allowed in a full store. */
    relist: (listing: Entered) => write((db) => putListing(db, listing)),
    listedDocument: (agentUrl: string) => read((db) => findListed(db, agentUrl)),
    isListed: async (agentUrl: string) => (await read((db) => findListed(db, agentUrl))) !== undefined,
    search: (terms: string[], after: number, limit: number, answeringAt?: string) =>
      read((db) => searchListings(db, terms, after, limit, answeringAt)),

    saveComparison: (id: string, json: string) => grow((db) => insertComparison(db, id, json), Buffer.byteLength(json)),
    findComparison: (id: string) => read((db) => findComparison(db, id)),

    addKey: (nkey: string) => write((db) => insertKey(db, nkey)),
    keys: () => read(findKeys),

    expiringEntries: expiringEntries(read, write),

    ping,
    /** As `ping`, and it also fails if the disk is full or the database is damaged. */
    checkHealth: check,
    close: () => engine.db.destroy(),
  };
}
