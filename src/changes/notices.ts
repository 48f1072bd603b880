// A source that stops being readable is told of once, and so is its return.
import { CARD } from '../document/evidence.ts';
import { kindInWords } from '../formats/labels.ts';
import type { Change } from './change.ts';
import { addressesOf, type Gap, gapsOf, SITE, sourcesRead } from './gaps.ts';
import type { Compared } from './side.ts';

/** What one reading had to say of each place. */
function accountOf(reading: Compared) {
  const sources = sourcesRead(reading.doc);
  return {
    gaps: new Map(gapsOf(reading).map((gap) => [gap.id, gap])),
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
  const prose = new Set(now.doc.unread.flatMap(({ url, is_prose }) => (is_prose ? [url] : [])));

  function noticeOf({ id, kind, url, why = '', cause, isGuess }: Gap): Change[] {
    const last = lastWordOn(id);
    const wasNeverTried = accounts.every(({ gaps }) => gaps.has(id) || (prose.has(url) && gaps.has(SITE)));
    if (cause === 'ours' || (last ? last.gaps.has(id) : (isGuess ?? wasNeverTried))) return [];
    const was = last?.read.get(id);
    const is = now.doc.sources.find((source) => url !== undefined && addressesOf(source).includes(url));
    const name = kind ?? was?.kind ?? '';
    const isUnsigned = was?.signature === 'verified' && is !== undefined && is.signature !== 'verified';
    const what = url ?? kindInWords(name).name;
    const worse = isUnsigned || undefined;
    return [
      { path: `unread.${name}`, change: 'changed', worse, what, after: { url, why }, after_text: why, unread: 'after' },
    ];
  }

  return {
    unread: [...present.gaps.values()].flatMap(noticeOf),
    isReadableAgain: [...present.read.keys()].some((id) => lastWordOn(id)?.gaps.has(id)),
  };
}
