// One agent over time. Only what we fetched from its address ourselves is here.
import { hasPrivateQuery, publicAddress } from '../../addresses/query.ts';
import { addressKey, parseAddress } from '../../addresses/typed-address.ts';
import { rowOfDocument } from '../../comparison/cells.ts';
import { isProblem, Problem } from '../../runtime/problem.ts';
import type { Snapshot } from '../../store/history.ts';
import type { App } from '../app.ts';
import { findDocument } from '../documents/find.ts';
import { openAddress } from '../documents/open-address.ts';
import { isCutByChance, isCutByOptions } from '../documents/partial.ts';
import { isCurrent, latestFor } from './latest.ts';
import { whyDown, whyNotItsOwn } from './outage.ts';
import { type Run, timelineOf } from './timeline.ts';

const PAGE = 100;
const RUNS_SHOWN = 20;
/** How long an address that gave no document is left alone, however many readers poll its feed. */
const TRY_AGAIN_MS = 10 * 60 * 1000;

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
  if (latest && isCurrent(latest, now)) return { latest };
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
    // A store that takes no writes can still show what it has.
    if (!isProblem(error) || (error.code === 'store_unavailable' && !latest)) throw error;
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
  const { timeline, isWhole } = await timelineOf(app, [agentUrl], RUNS_SHOWN);
  return { agentUrl, timeline, isWhole, trouble: latest.trouble ?? trouble?.message };
}

async function withLatest(app: App, client: string, url: string) {
  const history = await followAgent(app, client, url, 'page');
  const [latest] = await app.store.snapshots(history.agentUrl, 1);
  if (!latest) throw new Problem('no_card', history.trouble ?? NO_HISTORY);
  return { history, record: await findDocument(app, latest.document_id) };
}

/** What the last visitor's reading lacked is not handed to this one, unless there is nothing better to be had. */
async function withWholeLatest(app: App, client: string, url: string): ReturnType<typeof withLatest> {
  const { history, record } = await withLatest(app, client, url);
  if (history.trouble || !(isCutByOptions(record.doc) || isCutByChance(record.doc))) return { history, record };
  try {
    const whole = await openAddress(app, client, { url: history.agentUrl });
    return { history: await followAgent(app, client, url, 'page'), record: whyNotItsOwn(whole) ? record : whole };
  } catch (error) {
    if (!isProblem(error)) throw error;
    return { history: { ...history, trouble: error.message }, record };
  }
}

/** A history with its latest document, for the living link. */
export async function describeAgent(app: App, client: string, url: string) {
  const { history, record } = await withWholeLatest(app, client, url);
  const { id, doc, agentUrl = history.agentUrl } = record;
  return { ...history, id, row: rowOfDocument(doc, id, agentUrl), isListed: await app.store.isListed(agentUrl) };
}
