// Stores a document, and enters it in its agent's history and listing.
import { diffDocuments } from '../../changes/index.ts';
import { listingOf } from '../../comparison/search-keys.ts';
import type { DocumentRecord } from '../../document/record.ts';
import type { AgentDoc } from '../../document/schema/agentdoc.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { Problem } from '../../runtime/problem.ts';
import type { Snapshot } from '../../store/history.ts';
import type { App } from '../app.ts';
import { findIfStored, removed } from './find.ts';

const LOOK_BACK = 20;

function evidenceOf({ sources, unread }: AgentDoc): string {
  return JSON.stringify([sources.map(({ fetched_at, at, ...source }) => source), unread]);
}

/** The same bytes and the same answers are no change, even if a later version of ours reads them differently. */
async function isUnchanged(before: DocumentRecord, after: DocumentRecord): Promise<boolean> {
  return evidenceOf(before.doc) === evidenceOf(after.doc) || (await diffDocuments(before, after)).length === 0;
}

/** Continues the latest run, or starts one if anything has changed. `earlier` is newest first. */
async function snapshotOf(app: App, record: DocumentRecord, agentUrl: string, earlier: Snapshot[]): Promise<Snapshot> {
  const { id, doc } = record;
  const [latest] = earlier;
  const ordinal = (latest?.ordinal ?? 0) + 1;
  const snapshot = {
    agent_url: agentUrl,
    ordinal,
    document_id: id,
    assembled_at: doc.assembled_at,
    probed: Number(doc.sources.some((source) => source.id === 'probe-task')),
    whole: Number(doc.unread.length === 0),
  };
  if (!latest) return { ...snapshot, run: ordinal, changed_from: null };

  // An assembly without probes, or one during an outage, must not hide what changed across it.
  const baseline = earlier.find(({ run, probed }) => run === latest.run && probed) ?? latest;
  const before = baseline.whole === snapshot.whole ? await findIfStored(app, baseline.document_id) : undefined;
  if (before && (await isUnchanged(before, record))) {
    return { ...snapshot, run: latest.run, changed_from: latest.changed_from };
  }
  const beforeOutage = snapshot.whole && !baseline.whole ? earlier.find(({ whole }) => whole) : undefined;
  return { ...snapshot, run: ordinal, changed_from: (beforeOutage ?? baseline).document_id };
}

async function entriesFor(app: App, record: DocumentRecord, agentUrl: string, list: boolean) {
  const doc = record.doc;
  const earlier = await app.store.snapshots(agentUrl, LOOK_BACK);
  const isListed = list || (earlier.length > 0 && (await app.store.isListed(agentUrl)));
  const isEntered = earlier[0]?.document_id === record.id;
  return {
    snapshot: isEntered ? undefined : await snapshotOf(app, record, agentUrl, earlier),
    listing: isListed ? listingOf(doc, record.id, agentUrl) : undefined,
  };
}

/** Stored, it would be a plain AgentDoc, and its page would pass what the bundle fails. */
function refuseEmptyBundle({ isBundle, sources, doc }: DocumentRecord): void {
  if (!isBundle || sources.length > 0 || !doc.sources.some(({ digest }) => digest)) return;
  const detail =
    'This bundle holds the bytes of none of its sources, so it fails the check bundle-complete. Download it again, or give its AgentDoc alone.';
  throw new Problem('unrecognised', detail);
}

export async function saveDocument(app: App, record: DocumentRecord, list = false): Promise<void> {
  refuseEmptyBundle(record);
  await yieldToEventLoop();
  const entries = record.agentUrl ? await entriesFor(app, record, record.agentUrl, list) : undefined;
  const outcome = await app.store.save(record, entries);
  if (outcome === 'removed') throw removed();
  if (outcome === 'overtaken') return saveDocument(app, record, list);
  const hasPredecessor = (entries?.snapshot?.ordinal ?? 1) > 1;
  if (hasPredecessor || entries?.listing || outcome === 'known') app.revision++;
}

/** Lists an agent by its latest document. */
export async function listAgent(app: App, agentUrl: string): Promise<void> {
  if (await app.store.isListed(agentUrl)) return;
  const [latest] = await app.store.snapshots(agentUrl, 1);
  const record = latest && (await findIfStored(app, latest.document_id));
  if (!record) return;
  await app.store.list(listingOf(record.doc, record.id, agentUrl));
  app.revision++;
}
