// Stores a document, and enters it in its agent's history and listing.
import type { DocumentRecord } from '../../document/record.ts';
import { hasNote } from '../../document/schema/agentdoc.ts';
import type { Probing } from '../../probes/probe.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { Problem } from '../../runtime/problem.ts';
import { listingAfter } from '../agents/listing.ts';
import { enterOutage, whyDown, whyNotItsOwn } from '../agents/outage.ts';
import { type Asked, placeReading } from '../agents/snapshots.ts';
import { updateTimeline } from '../agents/timeline.ts';
import type { App } from '../app.ts';
import { removed } from './find.ts';

/** Stored, it would be a plain AgentDoc, and its page would pass what the bundle fails. */
function refuseEmptyBundle({ isBundle, sources, doc }: DocumentRecord): void {
  if (!isBundle || sources.length > 0 || !doc.sources.some(({ digest }) => digest)) return;
  const detail =
    'This bundle holds the bytes of none of its sources, so it fails the check bundle-complete. Download it again, or give its AgentDoc alone.';
  throw new Problem('unrecognised', detail);
}

/** For a document that belongs in no history. */
export async function saveDocument(app: App, record: DocumentRecord): Promise<DocumentRecord> {
  refuseEmptyBundle(record);
  await yieldToEventLoop();
  const outcome = await app.store.save(record);
  if (outcome === 'removed') throw removed();
  if (outcome === 'known') app.revision++;
  return record;
}

async function saveInHistory(
  app: App,
  assembled: DocumentRecord,
  servedBy: string,
  asked: Asked,
): Promise<DocumentRecord> {
  await yieldToEventLoop();
  const placed = await placeReading(app, assembled, servedBy, asked);
  const { agentUrl, snapshots, isKnown } = placed;
  const record = { ...assembled, agentUrl };
  const listing = isKnown ? await listingAfter(app, record, placed, asked) : undefined;
  const outcome = await app.store.save(record, { snapshots, listing });
  if (outcome === 'removed') throw removed();
  if (outcome === 'overtaken') return saveInHistory(app, assembled, servedBy, asked);
  if (isKnown || outcome === 'known') app.revision++;
  // A first reading has nothing to be compared with, so its timeline can wait until it is wanted.
  for (const url of isKnown ? new Set(snapshots.map(({ agent_url }) => agent_url)) : []) await updateTimeline(app, url);
  return record;
}

/** Keeps what came of reading an address: its document, or the fact that its agent is down. */
export async function saveReading(
  app: App,
  address: URL,
  probing: Probing,
  reading: Promise<DocumentRecord>,
): Promise<DocumentRecord> {
  const record = await reading.catch(async (error: unknown) => {
    await enterOutage(app, address, whyDown(error), probing);
    throw error;
  });
  await enterOutage(app, address, whyNotItsOwn(record), probing);
  const isPartial = probing === 'none' || hasNote(record.doc, 'site-not-read');
  return record.agentUrl
    ? saveInHistory(app, record, record.agentUrl, { address, isPartial })
    : saveDocument(app, record);
}
