// The one rule for outages: each statement is compared with the latest earlier reading that could read it.
import { shortId } from '../crypto/canonical.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { counted } from '../words/text.ts';
import type { Change } from './change.ts';
import { sharedEdit, withoutConsequences } from './consequences.ts';
import { changeOf, kindOf } from './describe.ts';
import { gapsOf } from './gaps.ts';
import { type Difference, differences, fingerprint } from './meaning.ts';
import { passageDifferences, PASSAGES } from './passages.ts';
import { createEditTests, createUnreadTest } from './readable.ts';
import { type Compared, sideOf, type Sides } from './side.ts';

/** What was reported while a reading was kept: a digest of each outcome, by a digest of its place. */
export type Reported = Record<string, string>;

/** An earlier reading that is still the last to have read something. */
export interface Baseline extends Compared {
  /** A card repeats its Descriptor, so an edit to both shows once during an outage and must not show again after it. */
  reported?: Reported;
}

interface Finding {
  difference: Difference;
  sides: Sides;
  outcome: string;
  /** No earlier reading could read it, so it may have been so all along. */
  isFirstRead: boolean;
}

const digest = (text: string) => shortId(text).slice(0, 12);

function placeOf({ keys, before, after }: Difference): string {
  return digest(JSON.stringify(keys[0] === PASSAGES ? [PASSAGES, (after ?? before)?.value] : keys));
}

function outcomeOf(difference: Difference): string {
  const kind = kindOf(difference);
  return digest(kind === 'changed' ? fingerprint(difference.after?.value) : kind);
}

const gapIds = (reading: Compared) => new Set(gapsOf(reading).map(({ id }) => id));

/** The differences from the baseline at `index` for which that baseline is the one to compare with. */
async function findingsAgainst(baselines: Baseline[], index: number, sides: Sides): Promise<Finding[]> {
  const found = [...differences(sides.before.meaning, sides.after.meaning)];
  await yieldToEventLoop();
  const all = [...(found.length > 0 ? withoutConsequences(found, sides) : []), ...passageDifferences(sides)];
  if (all.length === 0) return [];
  const unreadTestFor = (reading: Compared) => {
    const [ofOld, ofNew] = [createUnreadTest(sides.before, reading), createUnreadTest(sides.after, reading)];
    return ({ before, after, rivals }: Partial<Difference>) =>
      [...[before, ...(rivals?.before ?? [])].map(ofOld), ...[after, ...(rivals?.after ?? [])].map(ofNew)].find(
        Boolean,
      );
  };
  const [whyUnreadNow, whyUnreadThen] = [unreadTestFor(sides.after), baselines.map(unreadTestFor)];
  const [old, now] = [createEditTests(sides.before, sides.after), createEditTests(sides.after, sides.before)];
  const gapsDiffer = gapIds(sides.before).symmetricDifference(gapIds(sides.after)).size > 0;

  const findings: Finding[] = [];
  for (const difference of all) {
    await yieldToEventLoop();
    const { before, after } = difference;
    const [unreadNow, unreadThen] = [whyUnreadNow(difference), whyUnreadThen.map((test) => test(difference))];
    const lastRead = unreadThen.indexOf(undefined);
    // What a missing source used to override or dispute shows for a while, and that is no edit.
    const isUnedited = gapsDiffer && old.isUnchanged(before) && now.isUnchanged(after);
    // Where a source that overrides another comes or goes, the other's own value may have been edited too.
    const isEditBesideGap = () =>
      before !== undefined &&
      after !== undefined &&
      (unreadNow
        ? whyUnreadThen.findIndex((test) => !test({ after })) === index && now.isEdited(after)
        : index === 0 && old.isEdited(before));
    const isChange = !unreadNow && lastRead === index ? !isUnedited : isEditBesideGap();
    const isFirstRead =
      !isChange && !unreadNow && lastRead < 0 && unreadThen[index] === 'theirs' && after !== undefined;
    if (isChange || isFirstRead) findings.push({ difference, sides, outcome: outcomeOf(difference), isFirstRead });
  }
  return findings;
}

/** One clause that covers several offerings is one change. */
async function changesOf(findings: Finding[], latest: Compared | undefined): Promise<Change[]> {
  const edits = new Map<unknown, { change: Change; others: number }>();
  for (const { difference, sides, isFirstRead } of findings) {
    await yieldToEventLoop();
    const change: Change = {
      ...changeOf(difference, sides),
      before_id: sides.before.doc === latest?.doc ? undefined : sides.before.id,
      ...(isFirstRead && { unread: 'before', worse: undefined }),
    };
    const edit = sharedEdit(difference, sides) ?? difference;
    const known = edits.get(edit);
    if (!known) edits.set(edit, { change, others: 0 });
    else
      edits.set(edit, {
        change: change.worse && !known.change.worse ? change : known.change,
        others: known.others + 1,
      });
  }
  return [...edits.values()].map(({ change, others }) =>
    others === 0
      ? change
      : { ...change, what: `${change.what}, and the same for ${counted(others, 'other offering')}` },
  );
}

/** `baselines` is newest first. */
export async function compareWith(
  baselines: Baseline[],
  now: Compared,
): Promise<{ changes: Change[]; reported: Reported }> {
  const byPlace = new Map<string, Finding>();
  for (const [index, baseline] of baselines.entries()) {
    const before = sideOf(baseline, now);
    await yieldToEventLoop();
    const sides = { before, after: sideOf(now, baseline) };
    await yieldToEventLoop();
    for (const finding of await findingsAgainst(baselines, index, sides)) {
      const place = placeOf(finding.difference);
      const told = baseline.reported?.[place];
      // The older value is the one that a reader last heard of, unless they have been told another since.
      const isNews = told === undefined || (told !== finding.outcome && !byPlace.has(place));
      if (isNews && !(finding.isFirstRead && byPlace.has(place))) byPlace.set(place, finding);
    }
  }
  const reported = Object.fromEntries([...byPlace].map(([place, { outcome }]) => [place, outcome]));
  return { changes: await changesOf([...byPlace.values()], baselines[0]), reported };
}
