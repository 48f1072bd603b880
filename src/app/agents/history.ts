// One agent over time. Only what we fetched from its address ourselves is here.
import { hasPrivateQuery, publicAddress } from '../../addresses/query.ts';
import { parseAddress } from '../../addresses/typed-address.ts';
import type { Change } from '../../changes/change.ts';
import { diffDocuments } from '../../changes/index.ts';
import { listingOf } from '../../comparison/search-keys.ts';
import type { DocumentRecord } from '../../document/record.ts';
import type { CitedAt } from '../../document/schema/cited-at.ts';
import { isSameEndpoint, type Place, placesFor } from '../../pipeline/places.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { isProblem, Problem } from '../../runtime/problem.ts';
import type { Snapshot } from '../../store/history.ts';
import type { App } from '../app.ts';
import { findDocument, findIfStored } from '../documents/find.ts';
import { openAddress } from '../documents/open-address.ts';

const PAGE = 100;
const RUNS_SHOWN = 20;
/** A feed is how a buyer hears of a change, so it does not wait for a document to go stale. */
const FEED_REFRESH_MS = 24 * 60 * 60 * 1000;

/** The latest snapshot of the card at a place, if that card is the typed address's own. */
async function latestAt(app: App, { url, isShared }: Place, address: URL): Promise<Snapshot[]> {
  const latest = await app.store.snapshots(publicAddress(url), 1);
  if (!isShared || !latest[0]) return latest;
  const access = (await findIfStored(app, latest[0].document_id))?.doc.sections.access;
  const endpoints = [access, ...(access?.other_addresses ?? [])];
  return endpoints.some((one) => one?.address && isSameEndpoint(one.address, url, address)) ? latest : [];
}

/** The latest snapshot at any of the addresses that discovery would try for what was typed. */
async function latestFor(app: App, typed: string): Promise<Snapshot | undefined> {
  const address = parseAddress(typed);
  if (hasPrivateQuery(address)) return undefined;
  const [exact] = await app.store.snapshots(publicAddress(address), 1);
  if (exact) return exact;
  const found = await Promise.all(
    placesFor(address).flatMap((round) => round.map((place) => latestAt(app, place, address))),
  );
  return found.flat().sort((a, b) => b.assembled_at.localeCompare(a.assembled_at))[0];
}

export async function historyOf(app: App, url: string, before?: number) {
  const latest = await latestFor(app, url);
  const found = latest ? await app.store.snapshots(latest.agent_url, PAGE + 1, before) : [];
  const page = found.slice(0, PAGE);
  return {
    snapshots: page.map(({ document_id: id, assembled_at }) => ({ id, assembled_at })),
    next: found.length > PAGE ? String(page.at(-1)?.ordinal) : undefined,
  };
}

export interface TimelineEntry {
  count: number;
  first: { id: string; at: string };
  last: { id: string; at: string };
  /** Absent on the earliest run that is kept. */
  since?: { id: string; changes: Change[] };
}

/** What a run differs from; or, if that was removed, the last document kept before it. */
async function findPredecessor(
  app: App,
  { agent_url, ordinal, changed_from }: Snapshot,
): Promise<DocumentRecord | undefined> {
  if (!changed_from) return undefined;
  const recorded = await findIfStored(app, changed_from);
  if (recorded) return recorded;
  const [earlier] = await app.store.snapshots(agent_url, 1, ordinal);
  return earlier && findIfStored(app, earlier.document_id);
}

async function timelineOf(app: App, agentUrl: string): Promise<TimelineEntry[]> {
  const timeline: TimelineEntry[] = [];
  const end = ({ document_id: id, assembled_at: at }: Snapshot) => ({ id, at });
  for (const { count, first, last } of await app.store.runs(agentUrl, RUNS_SHOWN)) {
    await yieldToEventLoop();
    const before = await findPredecessor(app, first);
    const after = before && (await findIfStored(app, first.document_id));
    const since = after && { id: before.id, changes: await diffDocuments(before, after) };
    timeline.push({ count, first: end(first), last: end(last), since });
  }
  return timeline;
}

export type AgentPage = Awaited<ReturnType<typeof describeAgent>>;

async function describeAgent(app: App, { id, doc }: DocumentRecord, agentUrl: string, trouble?: string) {
  const { row } = listingOf(doc, id, agentUrl);
  return {
    agentUrl,
    id,
    row,
    trouble,
    isListed: await app.store.isListed(agentUrl),
    timeline: await timelineOf(app, agentUrl),
  };
}

type Reader = 'page' | 'feed';

function isCurrent({ doc }: DocumentRecord, reader: Reader, now: Date): boolean {
  const { assembled_at, stale_after } = doc;
  return now.getTime() < (reader === 'feed' ? Date.parse(assembled_at) + FEED_REFRESH_MS : Date.parse(stale_after));
}

async function assembleAgain(app: App, client: string, url: string, reader: Reader): Promise<AgentPage> {
  const record = await openAddress(app, client, { url, probing: reader === 'feed' ? 'task' : 'both' });
  if (record.agentUrl) return describeAgent(app, record, record.agentUrl);
  throw new Problem(
    'no_card',
    'That address serves no card of its own, so it has no history here. Open it from the home page instead.',
  );
}

/** The latest document, assembled again if it is old. If that fails, the old one stands, with the reason. */
export async function followAgent(app: App, client: string, url: string, reader: Reader): Promise<AgentPage> {
  if (hasPrivateQuery(parseAddress(url))) {
    throw new Problem(
      'bad_address',
      'That address has no history, since its query string holds a parameter that is never stored. Leave that out.',
    );
  }
  const latest = await latestFor(app, url);
  if (!latest) return assembleAgain(app, client, url, reader);
  const known = await findDocument(app, latest.document_id);
  if (isCurrent(known, reader, app.now())) return describeAgent(app, known, latest.agent_url);
  try {
    return await assembleAgain(app, client, url, reader);
  } catch (error) {
    if (!isProblem(error)) throw error;
    return describeAgent(app, known, latest.agent_url, error.message);
  }
}

export async function diffStored(app: App, ids: { from: string; to: string }) {
  const [from, to] = [await findDocument(app, ids.from), await findDocument(app, ids.to)];
  // "Signed" in somebody else's document is their claim, which a diff does not repeat.
  const vouched = ({ origin }: DocumentRecord, cited: CitedAt | undefined) =>
    cited && origin === 'supplied' ? { ...cited, signed: undefined } : cited;
  const changes = (await diffDocuments(from, to)).map((change) => ({
    ...change,
    before_cited: vouched(from, change.before_cited),
    after_cited: vouched(to, change.after_cited),
  }));
  return { from, to, changes };
}
