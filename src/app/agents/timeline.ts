// An address's snapshots as runs, each of which begins with a change. They are derived once and stored in words, so a
// page or a feed does not compare documents again.
import { setTimeout as sleep } from 'node:timers/promises';
import { type ChangeInWords, inWordsAlone } from '../../changes/change.ts';
import type { Baseline } from '../../changes/compare.ts';
import { advance } from '../../changes/index.ts';
import type { DocumentRecord } from '../../document/record.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import type { Snapshot } from '../../store/history.ts';
import type { StoredRun } from '../../store/timelines.ts';
import { TOPICS } from '../../topics/index.ts';
import { clipped } from '../../words/text.ts';
import type { App } from '../app.ts';
import { findIfStored } from '../documents/find.ts';
import { type KeptBaseline, keptOf, loadBaselines } from './baselines.ts';

/** Stored runs are derived again when this changes. Raise the number for any change to how documents are compared. */
const TIMELINE_VERSION = [1, ...TOPICS.map(({ name }) => name)].join();
const MOST_CHANGES_KEPT = 20;
const MOST_SNAPSHOTS = 500;
/** Roughly what fetching a document costs, as if it were so many more bytes to compare. */
const OVERHEAD = 16 * 1024;

/** How long a reader waits for what it derived to be stored. */
const STORING_MS = 250;

/** One request's deriving. */
interface Deriving {
  /** What it may still spend, in bytes of documents. A long history takes several requests. */
  bytes: number;
  /** Runs that the store has not taken, since it is locked or full. They are still shown. */
  unstored: StoredRun[];
}

const newDeriving = (): Deriving => ({ bytes: 24 * 1024 * 1024, unstored: [] });

interface Reading {
  id: string;
  at: string;
}

export interface Run {
  /** The agent's name and address, as its latest document has them. */
  name?: string;
  url: string;
  /** In an outage, `id` is the last document before it. */
  first: Reading;
  last: Reading;
  count: number;
  /** The document before it. The earliest run has none. */
  since?: string;
  /** Why no document could be made, if the run is an outage. */
  trouble?: string;
  /** What else began it: the whole agent's return, a new address, or a source's return. */
  isBack?: boolean;
  hasMoved?: boolean;
  isReadableAgain?: boolean;
  /** The first few, in words, and how many there are. */
  changes: ChangeInWords[];
  total: number;
  worse: number;
  baselines: KeptBaseline[];
}

export const runOf = ({ json }: StoredRun) => JSON.parse(json) as Run;

function outageAfter({ name, url, last, baselines }: Run, { assembled_at, trouble }: Snapshot): Run {
  const first = { id: last.id, at: assembled_at };
  return {
    name,
    url,
    first,
    last: first,
    count: 1,
    since: last.id,
    trouble: trouble ?? '',
    changes: [],
    total: 0,
    worse: 0,
    baselines,
  };
}

/** Gives a new run, or the present one made longer. */
async function runWith(run: Run | undefined, earlier: Baseline[], record: DocumentRecord) {
  const { changes, isReadableAgain, baselines } = await advance(earlier, record);
  const { id, doc, agentUrl: url = '' } = record;
  const [last, name] = [{ id, at: doc.assembled_at }, doc.subject.name && clipped(doc.subject.name, 300)];
  const known = { name: name ?? run?.name, url, last, baselines: keptOf(baselines) };
  const events = { isBack: run?.trouble !== undefined, hasMoved: run && run.url !== url, isReadableAgain };
  const isNew = !run || changes.length > 0 || Object.values(events).some(Boolean);
  if (!isNew) return { isNew, baselines, run: { ...run, ...known, count: run.count + 1 } };
  const told = {
    changes: changes.slice(0, MOST_CHANGES_KEPT).map(inWordsAlone),
    total: changes.length,
    worse: changes.filter(({ worse }) => worse).length,
  };
  return { isNew, baselines, run: { ...known, ...events, ...told, first: last, count: 1, since: run?.last.id } };
}

/** Derives runs from the snapshots that have none yet. Says whether it got to the end. */
export async function updateTimeline(app: App, agent_url: string, deriving = newDeriving()): Promise<boolean> {
  const progress = await app.store.timeline(agent_url);
  const start = progress?.version === TIMELINE_VERSION ? progress.ordinal : 0;
  const waiting = await app.store.snapshotsAfter(agent_url, start, MOST_SNAPSHOTS);
  if (waiting.length === 0) return true;
  if (deriving.bytes <= 0) return false;

  const stored = await app.store.runAt(agent_url, start);
  let [run, began, ordinal] = [stored && runOf(stored), stored?.ordinal ?? 0, start];
  let baselines: Baseline[] = await loadBaselines(app, run?.baselines);
  const runs = new Map<number, Run>();
  for (const snapshot of waiting) {
    if (deriving.bytes <= 0 && ordinal > start) break;
    await yieldToEventLoop();
    ({ ordinal } = snapshot);
    const record = snapshot.trouble === null ? await findIfStored(app, snapshot.document_id) : undefined;
    if (record) {
      deriving.bytes -= OVERHEAD + record.json.length * Math.max(1, baselines.length);
      const next = await runWith(run, baselines, record);
      ({ run, baselines } = next);
      if (next.isNew) began = ordinal;
    } else if (snapshot.trouble !== null && run && run.trouble === undefined) {
      [run, began] = [outageAfter(run, snapshot), ordinal];
    }
    if (run) runs.set(began, run);
  }
  const rows = [...runs].map(([at, one]) => ({ agent_url, ordinal: at, at: one.first.at, json: JSON.stringify(one) }));
  const isAtEnd = waiting.length < MOST_SNAPSHOTS && ordinal === waiting.at(-1)?.ordinal;
  const write = () => app.store.extendTimeline(progress, { agent_url, version: TIMELINE_VERSION, ordinal }, rows);
  const isWritten =
    deriving.unstored.length > 0
      ? undefined
      : await Promise.race([
          write().catch((error: unknown) => void app.onFault?.(error)),
          sleep(STORING_MS, undefined),
        ]);
  if (isWritten !== undefined) return (isWritten && isAtEnd) || updateTimeline(app, agent_url, deriving);
  deriving.unstored.push(...rows);
  return isAtEnd;
}

/** The runs of these addresses, newest first. `isWhole` is false while a long history is still being derived. */
export async function timelineOf(app: App, agentUrls: string[], limit: number) {
  const deriving = newDeriving();
  let isWhole = true;
  for (const agentUrl of agentUrls) if (!(await updateTimeline(app, agentUrl, deriving))) isWhole = false;
  const isReplaced = ({ agent_url, ordinal }: StoredRun) =>
    deriving.unstored.some((newer) => newer.agent_url === agent_url && newer.ordinal <= ordinal);
  const stored = (await app.store.runs(agentUrls, limit)).filter((run) => !isReplaced(run));
  const runs = [...deriving.unstored, ...stored].sort(
    (a, b) => (agentUrls.length > 1 && b.at.localeCompare(a.at)) || b.ordinal - a.ordinal,
  );
  return { isWhole, timeline: runs.slice(0, limit).map(runOf) };
}
