// What changed between two documents, by meaning. One edit is one change.
import { type CitationIndex, indexCitations } from '../model/citations.ts';
import { asObject, asText, isObject, type Json, type JsonObject, objectsIn } from '../model/json.ts';
import { pacer } from '../model/pacer.ts';
import { valueAt } from '../model/pointer.ts';
import type { Change, CitedAt } from '../model/results.ts';
import { inWords, pathInWords } from '../model/silence-words.ts';
import { silenceAt } from '../model/silence.ts';
import { fingerprint, type Meaning, meaningOfDocument } from './diff-meaning.ts';

interface Difference {
  keys: string[];
  before?: Meaning;
  after?: Meaning;
}

/** A section and its groups are opened up, so that each statement in them is a change of its own. */
const isGroup = (keys: string[]) =>
  keys.length < 2 || (keys.length === 2 && /^(offerings|own_words|interfaces)$/.test(keys[1] ?? ''));

function* differences(
  before: Meaning | undefined,
  after: Meaning | undefined,
  keys: string[] = [],
): Generator<Difference> {
  const isOpenable = (side: Meaning | undefined) => (side ? side.parts !== undefined : isGroup(keys));
  if (isOpenable(before) && isOpenable(after)) {
    for (const key of new Set([...(before?.parts?.keys() ?? []), ...(after?.parts?.keys() ?? [])])) {
      yield* differences(before?.parts?.get(key), after?.parts?.get(key), [...keys, key]);
    }
  } else if (!before || !after || fingerprint(before.value) !== fingerprint(after.value)) yield { keys, before, after };
}

/** What only follows from another change, or from how we asked. */
function isConsequence({ keys, before, after }: Difference, docs: [JsonObject, JsonObject]): boolean {
  const path = keys.join('.');
  const isOneSided = !before || !after;
  if (keys.at(-1) === 'state' && keys[0] === 'asked') {
    const wasAsked = (side: Meaning | undefined, doc: JsonObject) =>
      side && (side.value !== 'declared' || valueAt(doc, side.at.replace(/state$/, 'observed_by')));
    return !wasAsked(before, docs[0]) || !wasAsked(after, docs[1]);
  }
  if (/^asked\.interfaces\.a2a(\.|$)/.test(path)) return true;
  return (
    isOneSided && /^(handling\.retention_clause|refuses\.kind|access\.protocol|role\.state|signature\.\w+)$/.test(path)
  );
}

function citedIn(doc: JsonObject, cite: CitationIndex, { at }: Meaning): CitedAt {
  if (at.startsWith('/sources/')) return { at, source: asText(valueAt(doc, `${at}/id`)) };
  const { source, pointer, signed } = at.startsWith('/also_stated/') ? asObject(valueAt(doc, at)) : (cite(at)[0] ?? {});
  return { at, source: asText(source), pointer: asText(pointer), signed: source ? signed === true : undefined };
}

/** Whether one document's statement rests on a source that the other document could not read. */
function restsOnUnread(
  stating: JsonObject,
  cite: CitationIndex,
  other: JsonObject,
): (side: Meaning, path: string) => boolean {
  const unread = objectsIn(other.unread);
  const sources = objectsIn(stating.sources);
  const isUnread = (source: JsonObject) =>
    unread.some(
      ({ url, kind }) =>
        kind === source.kind &&
        (url === undefined ||
          url === source.url ||
          url === source.requested_url ||
          (kind !== 'sow-standing-proposal' && kind !== 'interface-definition')),
    );
  const lost = new Set(sources.filter(isUnread).map(({ id }) => id));
  for (const { id, linked_by, key_source } of sources)
    if (linked_by && lost.has(linked_by) && !key_source) lost.add(id);
  return ({ at }, path) => {
    if (unread.length === 0) return false;
    if (at.startsWith('/sources/')) return lost.has(valueAt(stating, `${at}/key_source`) ?? null);
    if (at.startsWith('/also_stated/')) return lost.has('card');
    const cited = cite(at);
    return cited.length > 0
      ? cited.some(({ source }) => lost.has(source))
      : silenceAt(other, path) === 'unread' || lost.size > 0;
  };
}

const PRIORITIES = [/^signature\./, /^access\.(address|other_addresses)/, /\.price(\.|$)|^sells\.menu/, /^handling\./];

function rank({ change, path, unread }: Change): number {
  if (unread === 'after') return PRIORITIES.length + 1;
  if (change === 'removed' && !path.startsWith('also_stated')) return path.startsWith('handling.') ? -2 : -1;
  const index = PRIORITIES.findIndex((pattern) => pattern.test(path));
  return index < 0 ? PRIORITIES.length + (path.startsWith('also_stated') ? 2 : 0) : index;
}

const describe = (keys: string[]) =>
  pathInWords(keys.join('.')) ??
  keys
    .filter((key) => !/^(sells|offerings|own_words|interfaces|exchanges|identity)$/.test(key))
    .map(inWords)
    .join(' › ');

const shown = ({ value, at }: Meaning): Json =>
  at.startsWith('/also_stated/') && Array.isArray(value) && value.length === 1 && !isObject(value[0])
    ? (value[0] ?? null)
    : value;

/** One change for each source that was read before and could not be now. */
function newlyUnread(before: JsonObject, after: JsonObject): Change[] {
  const known = new Set(objectsIn(before.unread).map(({ url, kind }) => url ?? kind));
  return objectsIn(after.unread)
    .filter(({ url, kind }) => !known.has(url ?? kind))
    .map(({ kind, url, why }) => ({
      path: `unread.${asText(kind) ?? ''}`,
      change: 'changed',
      what: asText(url ?? kind) ?? '',
      after: { url, why },
      unread: 'after',
    }));
}

export async function diffDocuments(before: JsonObject, after: JsonObject): Promise<Change[]> {
  const breathe = pacer();
  const earlier = meaningOfDocument(before);
  await breathe();
  const found = [...differences(earlier, meaningOfDocument(after))].filter(
    (one) => !isConsequence(one, [before, after]),
  );
  const changes = newlyUnread(before, after);
  if (found.length === 0) return changes;

  await breathe();
  const [citeBefore, citeAfter] = [indexCitations(before), indexCitations(after)];
  const [isLostNow, wasLost] = [restsOnUnread(before, citeBefore, after), restsOnUnread(after, citeAfter, before)];
  for (const { keys, before: old, after: now } of found) {
    await breathe();
    const path = keys.join('.');
    // What a lost source used to override shows again; that is no edit either.
    if (old ? isLostNow(old, path) : changes.some(({ unread }) => unread === 'after') && path.includes('also_stated'))
      continue;
    changes.push({
      path,
      change: !old ? 'added' : now ? 'changed' : 'removed',
      what: describe(keys),
      before: old && shown(old),
      after: now && shown(now),
      before_cited: old && citedIn(before, citeBefore, old),
      after_cited: now && citedIn(after, citeAfter, now),
      unread: now && wasLost(now, path) ? 'before' : undefined,
    });
  }
  return changes.sort((a, b) => rank(a) - rank(b));
}
