// A comparison as a watchlist: read them all again, see what changed in each, or follow them all in one feed.
import { parseAddress } from '../../addresses/typed-address.ts';
import { type Change, type ChangeInWords, inWordsAlone } from '../../changes/change.ts';
import { advance } from '../../changes/index.ts';
import { isProblem } from '../../runtime/problem.ts';
import type { App } from '../app.ts';
import { findDocument, findIfStored } from '../documents/find.ts';
import { loadBaselines } from './baselines.ts';
import { compareAgents, type CompareRequest, type Comparison, loadComparison } from './compare.ts';
import { diffStored } from './diff.ts';
import { keepCurrent } from './history.ts';
import { type Run, runOf, timelineOf, updateTimeline } from './timeline.ts';

const MOST_ENTRIES = 100;
const MOST_CHANGES = 50;

/** Makes a new comparison of the same agents, whose rows know what they are to be compared with. */
export async function readAgain(
  app: App,
  client: string,
  id: string,
  report?: CompareRequest['report'],
): ReturnType<typeof compareAgents> {
  const { entries, options } = await loadComparison(app, id);
  return compareAgents(app, client, { urls: entries.map(({ url }) => url), ...options, report }, id);
}

/** Gives the path of the new comparison's page. The visitor's requirements go along. */
export async function readAgainFromForm(
  app: App,
  client: string,
  form: URLSearchParams,
  report?: CompareRequest['report'],
): Promise<string> {
  const { id } = await readAgain(app, client, form.get('id') ?? '', report);
  const require = form.get('require');
  return `/compare/${id}${require ? `?${new URLSearchParams({ require }).toString()}` : ''}`;
}

export interface RowChanges {
  url: string;
  /** The row's document. It has none if the agent could not be read this time. */
  id?: string;
  /** The last document that an earlier comparison had for it. Without one there is nothing to compare with. */
  since?: string;
  /** The first fifty, with those that are worse first, and how many there are. */
  changes: ChangeInWords[];
  total: number;
}

/** One for each row, in the comparison's own order. A change made while a row was down shows when it is back. */
export async function changesIn(app: App, comparisonId: string): Promise<RowChanges[]> {
  const rows: RowChanges[] = [];
  for (const { url, id, baselines } of (await loadComparison(app, comparisonId)).entries) {
    const earlier = await loadBaselines(app, baselines);
    const record = id && earlier.length > 0 ? await findIfStored(app, id) : undefined;
    const changes = record ? (await advance(earlier, record)).changes : [];
    const shown = changes.slice(0, MOST_CHANGES).map(inWordsAlone);
    rows.push({ url, id, since: earlier[0]?.id, changes: shown, total: changes.length });
  }
  return rows;
}

/** What a later document has changed. What the earlier one could not read is compared with the last that could. */
export async function changesSince(app: App, earlierId: string, laterId: string): Promise<Change[]> {
  const earlier = await findDocument(app, earlierId);
  const { agentUrl } = earlier;
  const [from, to] = agentUrl
    ? await Promise.all([earlierId, laterId].map((id) => app.store.ordinalOf(agentUrl, id)))
    : [];
  if (!agentUrl || !from || !to || from > to) return (await diffStored(app, { from: earlierId, to: laterId })).changes;
  await updateTimeline(app, agentUrl);
  const stored = await app.store.runAt(agentUrl, from);
  // Nothing changes within a run, so what it ended with holds for each of its documents.
  const older = (stored ? runOf(stored).baselines : []).filter(({ id }) => id !== earlierId && id !== laterId);
  return (await advance([earlier, ...(await loadBaselines(app, older))], await findDocument(app, laterId))).changes;
}

export interface Watchlist extends Pick<Comparison, 'at'> {
  total: number;
  /** Newest first, without each agent's first. */
  timeline: Run[];
}

/** Reads again each agent that is due, as its own feed would. One that cannot be read costs only itself. */
export async function followComparison(app: App, client: string, id: string): Promise<Watchlist> {
  const { at, entries } = await loadComparison(app, id);
  async function historyFor({ url, lacksSecret }: Comparison['entries'][number]): Promise<string[]> {
    try {
      const { latest } = lacksSecret ? {} : await keepCurrent(app, client, parseAddress(url), 'feed');
      return latest ? [latest.agent_url] : [];
    } catch (error) {
      if (isProblem(error) && error.code === 'bad_address') return [];
      throw error;
    }
  }
  const agentUrls = [...new Set((await Promise.all(entries.map(historyFor))).flat())];
  const { timeline: runs } = await timelineOf(app, agentUrls, MOST_ENTRIES + agentUrls.length);
  return { at, total: entries.length, timeline: runs.filter(({ since }) => since).slice(0, MOST_ENTRIES) };
}
