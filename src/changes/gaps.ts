// What one reading of an agent could not see. "Could not be read" is never "withdrawn".
import { CARD, isProbe, OBSERVATION } from '../document/evidence.ts';
import { type AgentDoc, hasNote, type SourceEntry, type Unread } from '../document/schema/agentdoc.ts';
import { sourceKindOf } from '../formats/index.ts';
import { withoutPositions } from './meaning.ts';
import type { Compared } from './side.ts';

/** `ours`: our own limits or a visitor's options kept us from reading, and that says nothing of the agent. */
export type Cause = 'ours' | 'theirs';

export interface Gap extends Partial<Pick<Unread, 'kind' | 'url' | 'why'>> {
  /** The same in every document that has this gap. */
  id: string;
  cause: Cause;
  /** Nothing may be published there at all, so it matters only beside a reading that found something. */
  isGuess?: boolean;
  /** Where only a part of the source could not be read: the paths that are silent for want of it. */
  partFills?: string[];
}

export const SITE = 'site';

/** Our own older documents have no passages, and were made before any site was read. */
const skipsSite = ({ doc, original, origin }: Compared) =>
  hasNote(doc, 'site-not-read') || (origin === 'assembled' && original.passages === undefined);

const hasCard = ({ sources }: AgentDoc) => sources.some(({ kind }) => kind === CARD);

/** One address may give a page to a GET and something else to a probe, and those are two places. */
function placeOf(kind: string, url: string | undefined): string | undefined {
  const { isProbeAnswer, name = '' } = sourceKindOf(kind) ?? {};
  return isProbeAnswer && url !== undefined ? `${name} at ${url}` : url;
}

function gapOf({ kind, url: address, why, source, parts, affects, is_our_limit }: Unread): Gap {
  const url = placeOf(kind, address);
  const id = parts ? `${source ?? kind} ${withoutPositions(parts[0] ?? '')}` : kind === CARD ? CARD : (url ?? kind);
  return { id, kind, url, why, cause: is_our_limit ? 'ours' : 'theirs', partFills: parts && affects };
}

export function gapsOf(reading: Compared): Gap[] {
  const { unread, looked } = reading.doc;
  const guess = { cause: 'theirs', isGuess: true } as const;
  const gaps: Gap[] = [
    ...unread.map(gapOf),
    ...looked
      .filter(({ is_inconclusive }) => is_inconclusive)
      .map(({ url, answer, is_our_limit }): Gap => ({
        id: url,
        url,
        why: answer,
        ...guess,
        ...(is_our_limit && { cause: 'ours' }),
      })),
    ...(hasCard(reading.doc) ? [] : [{ id: CARD, kind: CARD, why: 'No card was found.', ...guess }]),
    ...(skipsSite(reading) ? [{ id: SITE, cause: 'ours' } as const] : []),
  ];
  return [...Map.groupBy(gaps, ({ id }) => id).values()].flatMap((same) => same.slice(0, 1));
}

export const addressesOf = ({ kind, url, requested_url }: SourceEntry): string[] =>
  [url, requested_url].flatMap((address) => placeOf(kind, address) ?? []);

export const sourcesRead = ({ sources }: AgentDoc): SourceEntry[] =>
  sources.filter(({ not_used, is_our_limit }) => !not_used && !is_our_limit);

const unsearchedIn = ({ unread }: AgentDoc) =>
  new Set(unread.flatMap(({ kind, url, source, parts }) => (source && !parts ? [placeOf(kind, url)] : [])));

/** What a probe's gate stated: `quotes`, `schemes`, or nothing. */
const statedBy = ({ citations }: AgentDoc, id: string) =>
  new Set(citations.flatMap(({ at, source }) => (source === id && /\/(quotes|schemes)\//.exec(at)?.[1]) || []));

/** The sources of one document that the other could not read, by id, with those that only they lead to. */
export function missedSources(reading: Compared, other: Compared): Map<unknown, Cause> {
  const own = sourcesRead(reading.doc);
  // A page may be fetched and yet not searched, as when it comes in another language.
  const unsearched = unsearchedIn(other.doc).difference(unsearchedIn(reading.doc));
  const held = sourcesRead(other.doc).filter((source) => !addressesOf(source).some((url) => unsearched.has(url)));
  // A probe that went unanswered has a state, and saw no quote or challenge.
  // Nor does one that was stopped at another gate, or told less at the same one, show that they are gone.
  const sawLess = (id: string) => !statedBy(reading.doc, id).isSubsetOf(statedBy(other.doc, id));
  const answered = held.filter(({ id, is_inconclusive, demanded }) => !is_inconclusive && !(demanded && sawLess(id)));
  const heldAt = new Set(answered.flatMap((source) => (source.kind === OBSERVATION ? source.id : addressesOf(source))));
  const heldKinds = new Set(held.map(({ kind }) => kind));
  const byKind = Map.groupBy(own, ({ kind }) => kind);
  const gaps = gapsOf(other).filter(({ partFills }) => !partFills);
  const [gapAt, gapOfKind] = [new Map(gaps.map((gap) => [gap.url, gap])), new Map(gaps.map((gap) => [gap.kind, gap]))];
  const failedLookUp = gaps.find(({ url }) => url?.startsWith('dns:'));
  const verifiedBy = new Map(own.map(({ id, key_source }) => [key_source, id]));
  const lacksSite = skipsSite(other);

  /** A probe that nothing kept back was not called for: the agent did not name that endpoint then. */
  function whyNotProbed({ id, linked_by }: SourceEntry): Cause | undefined {
    const same = other.doc.sources.find((source) => source.id === id);
    if (same) return same.is_our_limit ? 'ours' : 'theirs';
    return lacksSite || hasNote(other.doc, 'not-probed') || linked_by === undefined ? 'ours' : missed.get(linked_by);
  }

  function causeFor(source: SourceEntry): Cause | undefined {
    const { id, kind } = source;
    if (kind === OBSERVATION) return isProbe(source) ? whyNotProbed(source) : failedLookUp?.cause;
    // Where an agent has several sources of one kind, only the address tells which could not be read.
    const isOnlyOne = byKind.get(kind)?.length === 1 && !heldKinds.has(kind);
    const ledToBy = source.linked_by ?? source.committed_by ?? verifiedBy.get(id);
    const ofKind = gapOfKind.get(kind);
    const gap =
      addressesOf(source)
        .map((url) => gapAt.get(url))
        .find(Boolean) ?? (isOnlyOne || ofKind?.url === undefined ? ofKind : undefined);
    return gap?.cause ?? (lacksSite && source.site_part ? 'ours' : missed.get(ledToBy));
  }

  // A source stands after the one that links to it, unless that is a probe.
  const probes = new Set<unknown>(own.filter(isProbe).map(({ id }) => id));
  const isFromProbe = ({ linked_by }: SourceEntry) => Number(probes.has(linked_by));
  const missed = new Map<unknown, Cause>();
  for (const source of own.toSorted((a, b) => isFromProbe(a) - isFromProbe(b))) {
    const isHeld = (source.kind === OBSERVATION ? [source.id] : addressesOf(source)).some((one) => heldAt.has(one));
    const cause = isHeld ? undefined : causeFor(source);
    if (cause) missed.set(source.id, cause);
  }
  return missed;
}
