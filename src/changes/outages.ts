// "Could not be read this time" is not "withdrawn".
import type { AgentDoc, Unread } from '../document/schema/agentdoc.ts';
import { parentOf, valueAt } from '../json/pointer.ts';
import { MAX_DEPTH } from '../runtime/limits.ts';
import type { Change } from './change.ts';
import { type Difference, type Statement, withoutPositions } from './meaning.ts';
import type { Side, Sides } from './side.ts';

/** The ids of one document's sources that the other could not read, and of those that only they lead to. */
function lostSources(reading: AgentDoc, failing: AgentDoc): Set<unknown> {
  const unread = failing.unread.filter(({ parts }) => !parts);
  // Where an agent has several sources of one kind, only the address tells which could not be read.
  const byKind = Map.groupBy(reading.sources, ({ kind }) => kind);
  const isOnlyOne = (kind: string) =>
    byKind.get(kind)?.length === 1 && !failing.sources.some((source) => source.kind === kind && !source.not_used);
  const kinds = new Set(unread.filter(({ kind, url }) => !url || isOnlyOne(kind)).map(({ kind }) => kind));
  const urls = new Set(unread.flatMap(({ url }) => url ?? []));
  const sources = reading.sources.filter(({ not_used }) => !not_used);
  const lost = new Set<unknown>();
  for (const { id, kind, url = '', requested_url = '' } of sources) {
    if (kinds.has(kind) || urls.has(url) || urls.has(requested_url)) lost.add(id);
  }
  for (const { id, linked_by } of sources) if (linked_by && lost.has(linked_by)) lost.add(id);
  return lost;
}

/** An offering stands or falls with its id, wherever its price came from. */
function citationsOf({ cite }: Side, { at, parts }: Statement) {
  const id = /^\/sections\/sells\/offerings\/\d+$/.test(at) ? parts?.get('id') : undefined;
  return cite(id?.at ?? at);
}

function restsOn(lost: Set<unknown>, side: Side, statement: Statement): boolean {
  if (lost.size === 0) return false;
  if (statement.at.startsWith('/sources/')) return lost.has(valueAt(side.doc, `${statement.at}/key_source`));
  const cited = citationsOf(side, statement);
  return cited.length === 0 || cited.some(({ source }) => lost.has(source));
}

/** Tests whether a statement of one document rests on a part of a source that the other could not read. */
function createLostPartTest(side: Side, failing: AgentDoc): (statement?: Statement) => boolean {
  const ids = new Map(side.doc.sources.map(({ id, url, requested_url }) => [requested_url ?? url, id]));
  const lost = new Set(
    failing.unread.flatMap(({ url, source, parts = [] }) =>
      parts.map((part) => `${ids.get(url) ?? source ?? ''} ${part}`),
    ),
  );
  const isLost = (source: string, pointer: string, steps = MAX_DEPTH): boolean =>
    pointer !== '' && steps > 0 && (lost.has(`${source} ${pointer}`) || isLost(source, parentOf(pointer), steps - 1));
  return (statement) =>
    statement !== undefined &&
    lost.size > 0 &&
    citationsOf(side, statement).some(({ source = '', pointer = '' }) => isLost(source, pointer));
}

/** Whether the other document read the very bytes that a statement rests on, which then cannot have been edited. */
function createUnchangedTest({ doc, cite }: Side, other: Side): (statement?: Statement) => boolean {
  const digests = new Set(other.doc.sources.flatMap(({ digest, not_used }) => (not_used ? [] : (digest ?? []))));
  const unchanged = new Set<unknown>(doc.sources.flatMap(({ id, digest = '' }) => (digests.has(digest) ? id : [])));
  // A signature's state rests on its key as well as on its source's bytes.
  return (statement) =>
    !statement ||
    (!statement.at.startsWith('/sources/') && cite(statement.at).every(({ source }) => unchanged.has(source)));
}

/** `lost`: not to be reported. `regained`: it may have been so all along. */
export function createOutageTest({
  before,
  after,
}: Sides): (difference: Difference) => 'lost' | 'regained' | undefined {
  const [lost, regained] = [lostSources(before.doc, after.doc), lostSources(after.doc, before.doc)];
  const [isLostPart, isRegainedPart] = [createLostPartTest(before, after.doc), createLostPartTest(after, before.doc)];
  const ofParts = ({ before: old, after: now }: Difference) => {
    if (isLostPart(old)) return 'lost';
    return isRegainedPart(now) ? 'regained' : undefined;
  };
  if (lost.size === 0 && regained.size === 0) return ofParts;
  const [wasUnchanged, isUnchanged] = [createUnchangedTest(before, after), createUnchangedTest(after, before)];
  return (difference) => {
    const { before: old, after: now } = difference;
    if (old && restsOn(lost, before, old)) return 'lost';
    if (now && restsOn(regained, after, now)) return 'regained';
    // What a missing source used to override or dispute shows for a while, and that is no edit either.
    return wasUnchanged(old) && isUnchanged(now) ? 'lost' : ofParts(difference);
  };
}

const identityOf = ({ url, kind, source, parts }: Unread) =>
  parts ? `${source ?? kind} ${withoutPositions(parts[0] ?? '')}` : (url ?? kind);

/** One change for each source, or part of one, that could not be read now, and was not so before. */
export function newlyUnread(before: AgentDoc, after: AgentDoc): Change[] {
  const known = new Set(before.unread.map(identityOf));
  return after.unread
    .filter((entry) => !known.has(identityOf(entry)))
    .map(({ kind, url, why }) => ({
      path: `unread.${kind}`,
      change: 'changed',
      what: url ?? kind,
      after: { url, why },
      unread: 'after',
    }));
}
