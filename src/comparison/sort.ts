// The order of a table's rows, when a reader asks for one.
import { ANSWER_STATES } from '../topics/answer.ts';
import { type AgentRow, type Cell, COLUMNS } from './row.ts';

const collator = new Intl.Collator('en', { numeric: true });

/** Values come first, then prose, then silences and failures, whichever way the values run. */
export function sortRows(rows: AgentRow[], sort: string): AgentRow[] {
  const [by, direction] = sort.startsWith('-') ? [sort.slice(1), -1] : [sort, 1];
  if (by !== 'name' && !Object.hasOwn(COLUMNS, by)) return rows;
  const cellOf = ({ name, cells }: AgentRow): Cell | undefined =>
    by === 'name' && name ? { state: 'stated', lines: [name] } : cells?.[by];
  const placeOf = (cell: Cell | undefined) => (cell ? ANSWER_STATES.indexOf(cell.state) : ANSWER_STATES.length);
  return rows.toSorted((first, second) => {
    const [a, b] = [cellOf(first), cellOf(second)];
    if (a?.state !== 'stated' || b?.state !== 'stated') return placeOf(a) - placeOf(b);
    const byValue =
      a.order === undefined || b.order === undefined
        ? collator.compare(a.lines[0] ?? '', b.lines[0] ?? '')
        : a.order - b.order;
    return (collator.compare(a.group ?? '', b.group ?? '') || byValue) * direction;
  });
}
