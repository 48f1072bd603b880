// A very long list shows its start, and links to the rest.
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import type { Group } from './line.ts';

export interface Excerpt {
  groups: Group[];
  /** The number of the first line that was left out, if any was. */
  next?: number;
}

/** The lines from `first` on, as far as `most` of them. A heading counts as a line, and stays with its rows. */
export async function excerptOf(groups: (() => Group)[], first: number, most: number): Promise<Excerpt> {
  const shown: Group[] = [];
  const end = first + most;
  let position = 0;
  for (const make of groups) {
    if (position >= end) return { groups: shown, next: end };
    await yieldToEventLoop();
    const { heading, cells, rows } = make();
    if (heading) position += cells ? 2 : 1;
    const kept = rows.flatMap((row) => {
      const lines = row.lines.slice(Math.max(0, first - position), Math.max(0, end - position));
      position += row.lines.length;
      return lines.length > 0 ? [{ ...row, lines }] : [];
    });
    if (position > first && (heading ?? kept.length > 0)) shown.push({ heading, cells, rows: kept });
  }
  return { groups: shown, next: position > end ? end : undefined };
}

/** For lists that only a document made to be huge can make long: its sources, notes and silences. */
export const MOST_LISTED = 150;

/** The lines that one list may take on a document's page, and on a page of its own. */
export const LINES_IN_PLACE = 400;
export const LINES_ON_OWN_PAGE = 1500;
