// Makes lines ready to print: each fact with an id of its own, its source, and its invisible characters escaped.
import { escapeInvisible } from '../words/invisible.ts';
import type { Attribution, Mark } from './attribution.ts';
import type { Group, Line } from './line.ts';

const DEEPEST_INDENT = 4;

export interface PrintedLine extends Line {
  id?: string;
  mark?: Mark;
  /** Its mark differs from the one before it, so it is printed. */
  showsMark: boolean;
}

export interface PrintedGroup {
  heading?: PrintedLine;
  cells?: Record<'does' | 'price', PrintedLine[]>;
  rows: { label: string; isCode?: boolean; lines: PrintedLine[] }[];
}

/** `said` is the mark that already stands over these groups. */
export type LinePrinter = (groups: Group[], said?: string) => PrintedGroup[];

export function createLinePrinter(attribution: Attribution): LinePrinter {
  const ids = new Map<string, number>();
  let lastMark: string | undefined;

  function print({ at, text, label, aside, badges, depth = 0, href, weight, style }: Line): PrintedLine {
    const times = at === undefined ? 0 : (ids.get(at) ?? 0) + 1;
    if (at !== undefined) ids.set(at, times);
    const mark = at === undefined ? undefined : attribution.markOf(at);
    // A warning is repeated, since a reader who lands on one line must not miss it.
    const showsMark = mark !== undefined && (mark.text !== lastMark || mark.tone === 'warn');
    lastMark = mark?.text ?? lastMark;
    return {
      href,
      weight,
      style,
      text: escapeInvisible(text),
      label: label && escapeInvisible(label),
      aside: aside && escapeInvisible(aside),
      badges: badges?.map((badge) => ({ ...badge, text: escapeInvisible(badge.text) })),
      depth: Math.min(depth, DEEPEST_INDENT),
      // No pointer holds "~2", so it can tell two lines of one value apart.
      id: at === undefined ? undefined : encodeURI(at) + (times > 1 ? `~2${times}` : ''),
      mark,
      showsMark,
    };
  }

  function printGroup({ heading, cells, rows }: Group): PrintedGroup {
    const shown = {
      heading: heading && print(heading),
      cells: cells && { does: cells.does.map(print), price: cells.price.map(print) },
    };
    // An offering's rows are folded away, so what is printed in them cannot stand for the next offering.
    const before = lastMark;
    const printed = rows.map(({ label, isCode, lines }) => ({
      label: escapeInvisible(label),
      isCode,
      lines: lines.map(print),
    }));
    if (cells) lastMark = before;
    return { ...shown, rows: printed };
  }

  return (groups, said) => {
    lastMark = said;
    return groups.map(printGroup);
  };
}
