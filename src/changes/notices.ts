// A source that stops being readable is told of once, and so is its return.
import { CARD } from '../document/evidence.ts';
import { kindInWords } from '../formats/labels.ts';
import type { Change } from './change.ts';
import { addressesOf, type Gap, gapsOf, SITE, sourcesRead } from './gaps.ts';
import type { Compared } from './side.ts';

const sectionOf = (path: string) => path.split('.', 1)[0] ?? '';

/** What one reading had to say of each place. */
function accountOf(reading: Compared) {
  const sources = sourcesRead(reading.doc);
  return {
    gaps: new Map(gapsOf(reading).map((gap) => [gap.id, gap])),
    silent: new Set(reading.doc.not_stated),
    looked: new Set(reading.doc.looked.map(({ url }) => url)),
    read: new Map(
      sources.flatMap((source) => (source.kind === CARD ? [CARD] : addressesOf(source)).map((id) => [id, source])),
    ),
  };
}

/** `earlier` is newest first. Only the latest reading that met a place decides whether its state is news. */
export function noticesOf(earlier: Compared[], now: Compared): { unread: Change[]; isReadableAgain: boolean } {
  const [accounts, present] = [earlier.map(accountOf), accountOf(now)];
  const lastWordOn = (id: string) =>
    accounts.find(({ gaps, read }) => gaps.get(id)?.cause === 'theirs' || read.has(id));
  const unusable = new Set(now.doc.sources.filter(({ not_used }) => not_used).flatMap(addressesOf));
  const prose = new Set(now.doc.unread.flatMap(({ url, is_prose }) => (is_prose ? [url] : [])));

  function noticeOf({ id, kind, url, why = '', cause, isGuess, partFills = [] }: Gap): Change[] {
    const last = lastWordOn(id);
    // A place that is not known to have given anything before is news only if it is newly linked.
    const isNewlyLinked = () =>
      !isGuess &&
      !accounts.some(({ looked }) => looked.has(id)) &&
      accounts.some(({ gaps }) => !gaps.has(id) && !(prose.has(url) && gaps.has(SITE)));
    if (cause === 'ours' || (last ? last.gaps.has(id) : !isNewlyLinked())) return [];
    const was = last?.read.get(id);
    const name = kind ?? was?.kind ?? '';
    const what = url ?? kindInWords(name).name;
    // A file that arrives and cannot be used is its operator's edit, and what it stated no longer holds.
    const isSpoiled = was !== undefined && unusable.has(id);
    const losesPart = partFills.some((path) =>
      accounts.some(({ silent }) => !silent.has(path) && !silent.has(sectionOf(path))),
    );
    const worse = isSpoiled || losesPart || undefined;
    return [
      { path: `unread.${name}`, change: 'changed', worse, what, after: { url, why }, after_text: why, unread: 'after' },
    ];
  }

  return {
    unread: [...present.gaps.values()].flatMap(noticeOf),
    isReadableAgain: [...present.read.keys()].some((id) => !present.gaps.has(id) && lastWordOn(id)?.gaps.has(id)),
  };
}
