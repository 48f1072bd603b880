import { reveal } from '../../model/invisible.ts';
import type { Group, Line, Row } from './line.ts';
import type { Mark, Voice } from './voice.ts';

const LINES_AT_ONCE = 300;
const DEEPEST_INDENT = 4;

export interface Shown extends Line {
  id?: string;
  mark?: Mark;
  /** The line above has the same source, so this one's mark shows only on hover or focus. */
  isRepeat: boolean;
}

export interface Chunk {
  heading?: Shown;
  rows: { label: string; isCode?: boolean; lines: Shown[] }[];
}

/** Makes lines ready to print: each fact with an id of its own, its source, and its invisible characters revealed. */
export function createSetter(voice: Voice): (groups: Group[]) => Generator<Chunk[], void> {
  const ids = new Map<string, number>();

  function set(line: Line, above: Shown | undefined): Shown {
    const { at, text, label, aside, badges, depth = 0 } = line;
    const times = at === undefined ? 0 : (ids.get(at) ?? 0) + 1;
    if (at !== undefined) ids.set(at, times);
    const mark = at === undefined ? undefined : voice.markOf(at);
    return {
      href: line.href,
      weight: line.weight,
      style: line.style,
      text: reveal(text),
      label: label && reveal(label),
      aside: aside && reveal(aside),
      badges: badges?.map((badge) => ({ ...badge, text: reveal(badge.text) })),
      depth: Math.min(depth, DEEPEST_INDENT),
      // No pointer holds "~2", so it can tell two lines of one value apart.
      id: at === undefined ? undefined : encodeURI(at) + (times > 1 ? `~2${times}` : ''),
      mark: mark && { ...mark, text: reveal(mark.text) },
      isRepeat: !mark || mark.text === above?.mark?.text,
    };
  }

  function setRow({ label, isCode }: Row, lines: Line[]): Chunk['rows'][number] {
    let above: Shown | undefined;
    const shown = lines.map((line) => {
      const one = set(line, above);
      if (one.mark) above = one;
      return one;
    });
    return { label: reveal(label), isCode, lines: shown };
  }

  /** In batches, so that a very long document does not hold up other requests. */
  return function* (groups) {
    let batch: Chunk[] = [];
    let size = 0;
    for (const { heading, rows } of groups) {
      batch.push({ heading: heading && set(heading, undefined), rows: [] });
      size++;
      for (const row of rows) {
        for (let start = 0; start < row.lines.length; start += LINES_AT_ONCE) {
          const lines = row.lines.slice(start, start + LINES_AT_ONCE);
          batch.at(-1)?.rows.push(setRow(row, lines));
          if ((size += lines.length) < LINES_AT_ONCE) continue;
          yield batch;
          [batch, size] = [[{ rows: [] }], 0];
        }
      }
    }
    yield batch;
  };
}
