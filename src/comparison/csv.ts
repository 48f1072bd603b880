// A comparison as text.
import { stringify } from 'csv-stringify/sync';
import { STATE_NAMES } from '../topics/answer.ts';
import { RESULT_NAMES } from '../topics/requirements.ts';
import { type AgentRow, type Cell, COLUMNS } from './row.ts';

export function cellInWords(cell: Cell | undefined): string {
  if (!cell) return '';
  const { state, lines, heading, caution } = cell;
  if (state === 'in_prose') return `in prose${heading ? `, under "${heading}"` : ''}: "${lines.join(' ')}"`;
  if (state !== 'stated') return STATE_NAMES[state].toLowerCase();
  return [...lines, ...(caution ? [`(${caution})`] : [])].join(' | ');
}

/** A spreadsheet may split a cell at a semicolon or a line break, or skip its leading spaces, before it looks for a formula. */
const defused = (text: string) => text.replace(/(?<=^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g, "'");

/** Without an origin there are no permalinks. */
export function rowsAsCsv(rows: AgentRow[], origin?: string): string {
  const columns = Object.keys(COLUMNS);
  const records = rows.map(({ name = '', url, cells, error, id, requirements = [] }) => [
    name,
    url,
    ...columns.map((column) => cellInWords(cells?.[column])),
    error?.detail ?? '',
    id && origin ? `${origin}/d/${id}` : '',
    columns.flatMap((column) => (cells?.[column]?.cited?.signed ? COLUMNS[column] : undefined) ?? []).join(', '),
    ...requirements.map(({ result, why }) => `${RESULT_NAMES[result].toLowerCase()}: ${why}`),
  ]);
  const headings = [
    'Name',
    'Address',
    ...Object.values(COLUMNS),
    'Error',
    'Document',
    'Signed columns',
    ...(rows[0]?.requirements ?? []).map(({ rule }) => `Requires ${rule}`),
  ];
  return stringify([headings, ...records.map((record) => record.map(defused))], {
    bom: true,
    quoted: true,
    record_delimiter: 'windows',
  });
}
