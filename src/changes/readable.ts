// Whether a statement of one document could have been read when another was made.
import type { SourceEntry } from '../document/schema/agentdoc.ts';
import { sourceKindOf } from '../formats/index.ts';
import { leavesOf, parentOf, valueAt } from '../json/pointer.ts';
import { asObject, type Json, textsIn } from '../json/values.ts';
import { MAX_DEPTH } from '../runtime/limits.ts';
import { type Cause, missedSources, sourcesRead } from './gaps.ts';
import type { Statement } from './meaning.ts';
import type { Compared, Side } from './side.ts';

/** Where a statement stands in its sources, and each other source without which it would read otherwise. */
function groundsOf({ doc, cite }: Side, { at, parts, alsoRestsOn = [] }: Statement): ReturnType<Side['cite']> {
  // An offering stands or falls with its id, wherever its price came from.
  const id = /^\/sections\/sells\/offerings\/\d+$/.test(at) ? parts?.get('id') : undefined;
  const { confirmed_by, failed_by, observed_by } = asObject(at.endsWith('/state') ? valueAt(doc, parentOf(at)) : null);
  const others = [...alsoRestsOn, ...textsIn([confirmed_by, failed_by, observed_by])];
  return [...cite(id?.at ?? at), ...others.map((source) => ({ source }))];
}

/** Tells why the other document could not read a statement of this side, if it could not. */
export function createUnreadTest(side: Side, other: Compared): (statement?: Statement) => Cause | undefined {
  const missed = missedSources(side, other);
  const ids = new Map(side.doc.sources.map(({ id, url, requested_url }) => [requested_url ?? url, id]));
  const missedParts = new Set(
    other.doc.unread.flatMap(({ url, source, parts = [] }) =>
      parts.map((part) => `${ids.get(url) ?? source ?? ''} ${part}`),
    ),
  );
  const isInMissedPart = (source: string, pointer: string, steps = MAX_DEPTH): boolean =>
    pointer !== '' &&
    steps > 0 &&
    (missedParts.has(`${source} ${pointer}`) || isInMissedPart(source, parentOf(pointer), steps - 1));
  const reached = new Map(
    side.doc.sources.map(({ id, kind }) => [
      id,
      missed.has(id) ? sourceKindOf(kind)?.reachedBy?.(other.doc, side.doc) : undefined,
    ]),
  );
  function whyMissed(source: string, { at }: Statement): Cause | undefined {
    // That a probe went unanswered is itself what its state says.
    const isState = at.endsWith('/state') && source.startsWith('probe') && missed.get(source) === 'theirs';
    return isState || reached.get(source)?.(at) ? undefined : missed.get(source);
  }
  return (statement) =>
    statement && missed.size + missedParts.size > 0
      ? groundsOf(side, statement)
          .map(({ source = '', pointer = '' }) =>
            isInMissedPart(source, pointer) ? 'theirs' : whyMissed(source, statement),
          )
          .find(Boolean)
      : undefined;
}

/** A page's markup may hold a nonce, so a page is known by its text. */
const contentOf = ({ text_digest, digest }: SourceEntry) => text_digest ?? digest;

/** The ids of one document's sources whose very content the other read too. */
export function unchangedSources({ doc }: Compared, other: Compared): Set<unknown> {
  const read = new Set(sourcesRead(other.doc).map(contentOf));
  return new Set(doc.sources.flatMap((source) => (contentOf(source) && read.has(contentOf(source)) ? source.id : [])));
}

export function createEditTests(side: Side, other: Compared) {
  const unchanged = unchangedSources(side, other);
  let values: Set<Json> | undefined;
  // A signature's state rests on the time and on its key as well as on its source's bytes.
  const isUnchanged = (statement?: Statement) =>
    !statement ||
    (!statement.at.startsWith('/sources/') && groundsOf(side, statement).every(({ source }) => unchanged.has(source)));
  return {
    isUnchanged,
    /** Nothing is dropped from a document, so a value that the other holds nowhere was edited into or out of its source. */
    isEdited: (statement?: Statement) =>
      statement !== undefined &&
      typeof statement.value !== 'object' &&
      side.cite(statement.at).some(({ pointer }) => pointer !== undefined) &&
      !statement.at.startsWith('/passages/') &&
      !isUnchanged(statement) &&
      !(values ??= new Set(leavesOf(other.original).map(([, value]) => value))).has(statement.value),
  };
}
