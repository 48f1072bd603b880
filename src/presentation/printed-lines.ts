import { escapeInvisible } from '../words/invisible.ts';
import type { Attribution, Mark } from './attribution.ts';
import type { Group, Line, Row } from './line.ts';

const DEEPEST_INDENT = 4;

export interface PrintedLine extends Line {
  id?: string;
  mark?: Mark;
  /** The line above has the same source, so this one's mark shows only on hover or focus. */
  isRepeat: boolean;
}

export interface PrintedGroup {
  heading?: PrintedLine;
  rows: { label: string; isCode?: boolean; lines: PrintedLine[] }[];
}

/** Makes lines ready to print: each fact with an id of its own, its source, and its invisible characters revealed. */
export function createLinePrinter(attribution: Attribution): (groups: Group[]) => PrintedGroup[] {
  const ids = new Map<string, number>();

  function print(line: Line, above: PrintedLine | undefined): PrintedLine {
    const { at, text, label, aside, badges, depth = 0 } = line;
    const times = at === undefined ? 0 : (ids.get(at) ?? 0) + 1;
    if (at !== undefined) ids.set(at, times);
    const mark = at === undefined ? undefined : attribution.markOf(at);
    return {
      href: line.href,
      weight: line.weight,
      style: line.style,
      text: escapeInvisible(text),
      label: label && escapeInvisible(label),
      aside: aside && escapeInvisible(aside),
      badges: badges?.map((badge) => ({ ...badge, text: escapeInvisible(badge.text) })),
      depth: Math.min(depth, DEEPEST_INDENT),
      // No pointer holds "~2", so it can tell two lines of one value apart.
      id: at === undefined ? undefined : encodeURI(at) + (times > 1 ? `~2${times}` : ''),
      mark: mark && { ...mark, text: escapeInvisible(mark.text) },
      isRepeat: !mark || mark.text === above?.mark?.text,
    };
  }

  function printRow({ label, isCode, lines }: Row): PrintedGroup['rows'][number] {
    let above: PrintedLine | undefined;
    const shown = lines.map((line) => {
      const one = print(line, above);
      if (one.mark) above = one;
      return one;
    });
    return { label: escapeInvisible(label), isCode, lines: shown };
  }

  return (groups) =>
    groups.map(({ heading, rows }) => ({ heading: heading && print(heading, undefined), rows: rows.map(printRow) }));
}
