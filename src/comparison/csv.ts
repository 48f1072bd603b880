// A comparison as text.
import { stringify } from 'csv-stringify/sync';
import { type AgentRow, type Cell, type Column, COLUMNS } from './row.ts';

const SILENCES = { not_stated: 'not stated', unread: 'could not be read' };

export function cellInWords(cell: Cell | undefined): string {
  if (!cell) return '';
  return cell.state === 'stated'
    ? [...cell.lines, ...(cell.caution ? [`(${cell.caution})`] : [])].join(' | ')
    : SILENCES[cell.state];
}

/** A spreadsheet may split a cell at a semicolon or a line break, or skip its leading spaces, before it looks for a formula. */
const defused = (text: string) => text.replace(/(?<=^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g, "'");

/** Without an origin there are no permalinks. */
export function rowsAsCsv(rows: AgentRow[], origin?: string): string {
  const columns = Object.keys(COLUMNS) as Column[];
  const records = rows.map(({ name = '', url, cells, error, id }) => [
    name,
    url,
    ...columns.map((column) => cellInWords(cells?.[column])),
    error?.detail ?? '',
    id && origin ? `${origin}/d/${id}` : '',
  ]);
  const headings = ['Name', 'Address', ...Object.values(COLUMNS), 'Error', 'Document'];
  return stringify([headings, ...records.map((record) => record.map(defused))], {
    bom: true,
    quoted: true,
    record_delimiter: 'windows',
  });
}
