// What changed in an agent, by meaning. One edit is one change, and what could not be read is none.
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import { valueAt } from '../json/pointer.ts';
import type { Change } from './change.ts';
import { type Baseline, compareWith, type Reported } from './compare.ts';
import { gapsOf, missedSources } from './gaps.ts';
import { noticesOf } from './notices.ts';
import type { Compared } from './side.ts';

/** Each is the last to have read some source, so there are this many only while as many sources fail in turn. */
export const MOST_BASELINES = 6;
const MOST_REPORTED = 200;

const isLeftover = ({ path, topic }: Change) => !topic && /(^|\.)also_stated\./.test(path);
const isWithdrawn = (change: Change) => change.change === 'removed' && !isLeftover(change);

/** Those that are worse come first. Within each half, a change takes the place of the first of these that it meets. */
const ORDER: ((change: Change) => boolean)[] = [
  (change) => isWithdrawn(change) && change.path.startsWith('handling.'),
  isWithdrawn,
  ({ path }) => path.startsWith('signature.'),
  ({ path }) => /^access\.(address|other_addresses)/.test(path),
  ({ topic }) => topic === 'price',
  ({ path, topic }) => topic !== undefined || path.startsWith('handling.'),
  (change) => !isLeftover(change) && change.unread !== 'after',
  ({ unread }) => unread === 'after',
  isLeftover,
];
const placeOf = (change: Change) => (change.worse ? 0 : ORDER.length) + ORDER.findIndex((meets) => meets(change));

function inOrder(changes: Change[]): Change[] {
  return [...Map.groupBy(changes, placeOf)].sort(([a], [b]) => a - b).flatMap(([, alike]) => alike);
}

export async function diffDocuments(earlier: Compared, later: Compared): Promise<Change[]> {
  return inOrder([...noticesOf([earlier], later).unread, ...(await compareWith([earlier], later)).changes]);
}

/** Whether a reading saw some source, or saw that it was absent, where no newer one could. */
function isStillNeeded(baseline: Baseline, newer: Compared[]): boolean {
  const own = new Set(gapsOf(baseline).map(({ id }) => `gap ${id}`));
  const unseenBy = (reading: Compared) =>
    new Set([...missedSources(baseline, reading).keys(), ...gapsOf(reading).map(({ id }) => `gap ${id}`)]);
  return (
    newer
      .map(unseenBy)
      .reduce((all, one) => all.intersection(one))
      .difference(own).size > 0
  );
}

function baselinesAfter(earlier: Baseline[], now: Compared, reported: Reported): Baseline[] {
  const kept: Baseline[] = [now];
  for (const baseline of earlier) {
    if (kept.length === MOST_BASELINES || !isStillNeeded(baseline, kept)) continue;
    const all = Object.entries({ ...baseline.reported, ...reported });
    kept.push({ ...baseline, reported: Object.fromEntries(all.slice(-MOST_REPORTED)) });
  }
  return kept;
}

const evidenceOf = (doc: AgentDoc) =>
  JSON.stringify([
    doc.sources.map(({ fetched_at, at, ...source }) => source),
    doc.unread,
    doc.looked,
    doc.notes.map(({ code }) => code),
    // An observation has no digest, so what it saw stands for one.
    doc.citations.flatMap(({ at, pointer }) =>
      pointer === undefined && !at.endsWith('_at') ? [valueAt(doc, at)] : [],
    ),
  ]);

export interface Step {
  changes: Change[];
  /** A source that could not be read can be read again. */
  isReadableAgain: boolean;
  /** What the next reading is to be compared with, newest first. */
  baselines: Baseline[];
}

/** Takes one more of our own readings of an agent. Over any series of them, each change is reported once. */
export async function advance(baselines: Baseline[], now: Compared): Promise<Step> {
  const [latest, ...older] = baselines;
  // The same bytes and the same answers are no change, even if a later version of ours reads them differently.
  if (!latest || evidenceOf(latest.doc) === evidenceOf(now.doc))
    return { changes: [], isReadableAgain: false, baselines: [now, ...older] };
  const { unread, isReadableAgain } = noticesOf(baselines, now);
  const { changes, reported } = await compareWith(baselines, now);
  return {
    changes: inOrder([...unread, ...changes]),
    isReadableAgain,
    baselines: baselinesAfter(baselines, now, reported),
  };
}
