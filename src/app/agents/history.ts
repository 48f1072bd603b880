// One agent over time. Only what we fetched from its address ourselves is here.
import { hasPrivateQuery, publicAddress } from '../../addresses/query.ts';
import { addressKey, parseAddress } from '../../addresses/typed-address.ts';
import { rowOfDocument } from '../../comparison/cells.ts';
import { isSameEndpoint, type Place, placesFor } from '../../pipeline/places.ts';
import { isProblem, Problem } from '../../runtime/problem.ts';
import type { Snapshot } from '../../store/history.ts';
import type { App } from '../app.ts';
import { findDocument, findIfStored } from '../documents/find.ts';
import { openAddress } from '../documents/open-address.ts';
import { whyDown, whyNotItsOwn } from './outage.ts';
import { followMove, lastReadAt } from './snapshots.ts';
import { type Run, runOf, updateTimeline } from './timeline.ts';

const PAGE = 100;
const RUNS_SHOWN = 20;
const READ_AGAIN_MS = 24 * 60 * 60 * 1000;
/** How long an address that gave no document is left alone, however many readers poll its feed. */
const TRY_AGAIN_MS = 10 * 60 * 1000;

/** Whether the card at a place is the typed address's own. */
async function isOwn(app: App, { url, isShared }: Place, address: URL): Promise<boolean> {
  if (!isShared) return true;
  const [latest] = await app.store.snapshots(publicAddress(url), 1);
  const access = latest && (await findIfStored(app, latest.document_id))?.doc.sections.access;
  const endpoints = [access, ...(access?.other_addresses ?? [])];
  return endpoints.some((one) => one?.address && isSameEndpoint(one.address, url, address));
}

/** The latest snapshot of the address itself, or else of any that discovery would try for it. */
export async function latestFor(app: App, address: URL): Promise<Snapshot | undefined> {
  if (hasPrivateQuery(address)) return undefined;
  const places = new Map(placesFor(address).flatMap((round) => round.map((one) => [publicAddress(one.url), one])));
  const key = addressKey(address);
  const found = await app.store.latestSnapshots([key, publicAddress(address), ...places.keys()]);
  const isKey = ({ agent_url }: Snapshot) => Number(agent_url === key);
  for (const latest of found.sort((a, b) => isKey(b) - isKey(a) || b.assembled_at.localeCompare(a.assembled_at))) {
    const place = places.get(latest.agent_url);
    const isTyped = isKey(latest) || latest.agent_url === publicAddress(address);
    if (isTyped || (place && (await isOwn(app, place, address)))) return followMove(app, latest);
  }
  return undefined;
}

export async function historyOf(app: App, url: string, before?: number) {
  const latest = await latestFor(app, parseAddress(url));
  const found = latest ? await app.store.snapshots(latest.agent_url, PAGE + 1, before) : [];
  const page = found.slice(0, PAGE);
  return {
    snapshots: page.map(({ document_id: id, assembled_at }) => ({ id, assembled_at })),
    next: found.length > PAGE ? String(page.at(-1)?.ordinal) : undefined,
  };
}

type Reader = 'page' | 'feed';

const NO_HISTORY =
  'That address serves no card of its own, so it has no history here. Open it from the home page instead.';

/** Gives the address of the agent that was read. An outage has been entered in the history by the time this throws. */
async function read(app: App, client: string, url: string, reader: Reader): Promise<URL> {
  const record = await openAddress(app, client, { url, probing: reader === 'feed' ? 'task' : 'both' });
  if (!record.agentUrl || whyNotItsOwn(record)) throw new Problem('no_card', NO_HISTORY);
  return new URL(record.agentUrl);
}

/** Reads an address again if it is down or was last read a day ago. `trouble` says why that gave no document. */
export async function keepCurrent(
  app: App,
  client: string,
  address: URL,
  reader: Reader,
): Promise<{ latest?: Snapshot; trouble?: Problem }> {
  const [latest, now] = [await latestFor(app, address), app.now()];
  if (latest?.trouble === null && now.getTime() < Date.parse(lastReadAt(latest)) + READ_AGAIN_MS) return { latest };
  // A host may have put its card under another name, and any other address may fail while its agent is well.
  const isHost = addressKey(address) !== publicAddress(address);
  const url = latest && !isHost ? latest.agent_url : address.href;
  const key = `tried ${url}`;
  // Somebody who has just published a first card must not be told of an earlier failure.
  const remembers = latest !== undefined || reader === 'feed';
  const failure = remembers ? await app.store.expiringEntries.recall(key, now) : undefined;
  if (failure !== undefined) return { latest, trouble: new Problem('no_card', JSON.parse(failure) as string) };
  try {
    const agent = await read(app, client, url, reader);
    return { latest: (await latestFor(app, address)) ?? (await latestFor(app, agent)) };
  } catch (error) {
    if (!isProblem(error) || error.code === 'store_unavailable') throw error;
    const until = new Date(now.getTime() + TRY_AGAIN_MS);
    if (remembers && whyDown(error))
      await app.store.expiringEntries.replace(key, JSON.stringify(error.message), until, now);
    return { latest: await latestFor(app, address), trouble: error };
  }
}

export interface History {
  /** The address whose history this is. Its agent may have moved on from there. */
  agentUrl: string;
  /** Newest first. */
  timeline: Run[];
  /** False while a long history is still being derived, which the next request goes on with. */
  isWhole: boolean;
  /** Why the latest document is an old one. */
  trouble?: string;
}

export async function followAgent(app: App, client: string, url: string, reader: Reader): Promise<History> {
  const address = parseAddress(url);
  if (hasPrivateQuery(address)) {
    throw new Problem(
      'bad_address',
      'That address has no history, since its query string holds a parameter that is never stored. Leave that out.',
    );
  }
  const { latest, trouble } = await keepCurrent(app, client, address, reader);
  if (!latest) throw trouble ?? new Problem('no_card', NO_HISTORY);
  const { agent_url: agentUrl } = latest;
  const isWhole = await updateTimeline(app, agentUrl);
  const timeline = (await app.store.runs([agentUrl], RUNS_SHOWN)).map(runOf);
  return { agentUrl, timeline, isWhole, trouble: latest.trouble ?? trouble?.message };
}

/** A history with its latest document, for the living link. */
export async function describeAgent(app: App, client: string, url: string) {
  const history = await followAgent(app, client, url, 'page');
  const [latest] = await app.store.snapshots(history.agentUrl, 1);
  if (!latest) throw new Problem('no_card', history.trouble ?? NO_HISTORY);
  const { id, doc, agentUrl = history.agentUrl } = await findDocument(app, latest.document_id);
  return { ...history, id, row: rowOfDocument(doc, id, agentUrl), isListed: await app.store.isListed(agentUrl) };
}
