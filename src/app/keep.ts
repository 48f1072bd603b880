// Stores a document, and enters it in its agent's history and listing.
import type { AgentDoc } from '../model/document.ts';
import type { Opened } from '../model/opened.ts';
import { diffDocuments } from '../review/diff.ts';
import { facetsOf } from '../review/facets.ts';
import type { NewSnapshot, Snapshot } from '../store/history.ts';
import type { App } from './app.ts';
import { findIfKept, removed } from './documents.ts';

const LOOK_BACK = 20;

async function snapshotOf(
  app: App,
  id: string,
  doc: AgentDoc,
  agentUrl: string,
  earlier: Snapshot[],
): Promise<NewSnapshot> {
  const snapshot = {
    agent_url: agentUrl,
    document_id: id,
    assembled_at: doc.assembled_at,
    probed: Number(doc.sources.some((source) => source.id === 'probe-task')),
    whole: Number(doc.unread.length === 0),
  };
  const [latest] = earlier;
  if (!latest) return { ...snapshot, run: 0 };
  // An assembly without probes, or one during an outage, must not hide what changed across it.
  const baseline = earlier.find(({ run, probed }) => run === latest.run && probed) ?? latest;
  const before = await findIfKept(app, baseline.document_id);
  if (before && baseline.whole === snapshot.whole && (await diffDocuments(before.doc, doc)).length === 0)
    return { ...snapshot, run: latest.run };
  const lastWhole = snapshot.whole && !baseline.whole ? earlier.find(({ whole }) => whole) : undefined;
  return { ...snapshot, run: latest.run + 1, changed_from: (lastWhole ?? baseline).document_id };
}

export async function keep(app: App, opened: Opened, list = false): Promise<void> {
  const { id, agentUrl } = opened;
  const doc = opened.doc as AgentDoc;
  const earlier = agentUrl ? await app.store.snapshots(agentUrl, LOOK_BACK) : [];
  const isListed = agentUrl && (list || (earlier.length > 0 && (await app.store.isListed(agentUrl))));
  const outcome = await app.store.save(opened, {
    snapshot: agentUrl ? await snapshotOf(app, id, doc, agentUrl, earlier) : undefined,
    listing: isListed ? facetsOf(doc, id, agentUrl) : undefined,
  });
  if (outcome === 'removed') throw removed();
  if (earlier.length > 0 || isListed || outcome === 'known') app.revision++;
}

/** Lists an agent by its latest document. */
export async function listAgent(app: App, agentUrl: string): Promise<void> {
  const [latest] = await app.store.snapshots(agentUrl, 1);
  const opened = latest && (await findIfKept(app, latest.document_id));
  if (!opened) return;
  await app.store.list(facetsOf(opened.doc as AgentDoc, opened.id, agentUrl));
  app.revision++;
}
