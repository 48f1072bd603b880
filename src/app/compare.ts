// Many agents in one table. One that fails costs one row.
import { stringify } from 'csv-stringify/sync';
import type { AgentDoc } from '../model/document.ts';
import { timestamp } from '../model/evidence.ts';
import type { Opened, Progress } from '../model/opened.ts';
import { pacer } from '../model/pacer.ts';
import { isProblem, Problem } from '../model/problem.ts';
import { compareRequest, type Filters, validated } from '../model/requests.ts';
import { type Cell, type Column, COLUMNS, type Row } from '../model/results.ts';
import { type Facets, facetsOf, termsOf } from '../review/facets.ts';
import { shortId } from '../signatures/canonical.ts';
import type { App } from './app.ts';
import { findIfKept, isId } from './documents.ts';
import { openCharged, probingFor, safeToShow } from './open-address.ts';

interface Comparison {
  at: string;
  entries: Pick<Row, 'url' | 'id' | 'error'>[];
}

export interface CompareRequest {
  urls: string[];
  probe?: boolean;
  report?: (progress: Progress) => void;
}

/** However a list is pasted: in lines, with commas, with bullets or with numbers. */
export const splitAddresses = (text: string): string[] =>
  text.split(/[\s,;]+/).filter((url) => /[\p{L}\d]/u.test(url) && !/^\d+[.)]$/.test(url));

export const compareFromForm = (urls: string | null, probe: string | null): CompareRequest => ({
  urls: splitAddresses(urls ?? ''),
  probe: probe !== 'false',
});

const failedRow = (url: string, code: string, detail: string): Facets => ({
  row: { url, error: { code, detail } },
  terms: [],
});

function rowOf(url: string, { id, doc, origin }: Opened): Facets {
  if (origin === 'assembled') return facetsOf(doc as AgentDoc, id, (doc as AgentDoc).sources[0]?.url ?? url);
  const { row } = failedRow(
    url,
    'unrecognised',
    "That address serves somebody else's AgentDoc, and only first-hand sources are compared.",
  );
  return { row: { ...row, id }, terms: [] };
}

export function compareWith(
  open: (url: string) => Promise<Opened>,
  { urls, report }: CompareRequest,
): Promise<Facets[]> {
  return Promise.all(
    validated(compareRequest, { urls }).urls.map(async (typed) => {
      const url = safeToShow(typed);
      const facets = await open(typed).then(
        (opened) => rowOf(url, opened),
        (error: unknown) => {
          if (!isProblem(error) || error.code === 'store_unavailable') throw error;
          return failedRow(url, error.code, error.message);
        },
      );
      report?.({
        what: facets.row.name ?? 'No document',
        url,
        ok: !facets.row.error,
        outcome: facets.row.error?.detail ?? 'Assembled.',
      });
      return facets;
    }),
  );
}

export async function compareAgents(
  app: App,
  client: string,
  request: CompareRequest,
): Promise<{ id: string; rows: Row[] }> {
  const { urls, probe } = validated(compareRequest, { urls: request.urls, probe: request.probe });
  app.limits.chargeClient(client, urls.length);
  const rows = (
    await compareWith((url) => openCharged(app, client, { url, probing: probingFor(probe, 'task') }), request)
  ).map(({ row }) => row);
  const json = JSON.stringify({
    at: timestamp(app.now()),
    entries: rows.map(({ url, id, error }) => ({ url, id, error })),
  } satisfies Comparison);
  await app.store.saveComparison(shortId(json), json);
  return { id: shortId(json), rows };
}

const sortValue = (row: Row, by: string): string | number | undefined => {
  const cell = Object.hasOwn(COLUMNS, by) ? row.cells?.[by as Column] : undefined;
  return by === 'name' ? row.name : (cell?.order ?? cell?.lines[0]);
};

/** Silences and failures stay last whichever way it runs. */
function sortRows(rows: Row[], by: string, isDescending: boolean): Row[] {
  const collator = new Intl.Collator('en', { numeric: true });
  return rows.toSorted((first, second) => {
    const [a, b] = [sortValue(first, by), sortValue(second, by)];
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    return collator.compare(String(a), String(b)) * (isDescending ? -1 : 1);
  });
}

/** Rows are drawn from the documents each time, so a removed document leaves every comparison too. */
export async function openComparison(
  app: App,
  id: string,
  filters: Filters,
  sort = '',
): Promise<{ at: string; total: number; rows: Row[] }> {
  const json = isId(id) ? await app.store.findComparison(id) : undefined;
  if (!json) throw new Problem('not_found', 'No comparison has that id here. Check that the link was copied whole.');
  const { at, entries } = JSON.parse(json) as Comparison;
  const wanted = termsOf(filters);
  const breathe = pacer();
  const rows: Row[] = [];
  for (const entry of entries) {
    await breathe();
    const opened = entry.id ? await findIfKept(app, entry.id) : undefined;
    const { row, terms }: Facets = opened
      ? rowOf(entry.url, opened)
      : entry.id
        ? failedRow(entry.url, 'removed', 'Its document was removed.')
        : { row: entry, terms: [] };
    if (wanted.every((term) => terms.includes(term))) rows.push(row);
  }
  return {
    at,
    total: entries.length,
    rows: sort ? sortRows(rows, sort.replace(/^-/, ''), sort.startsWith('-')) : rows,
  };
}

const SILENCES = { not_stated: 'not stated', unread: 'could not be read' };
export const cellInWords = (cell: Cell | undefined): string =>
  !cell ? '' : cell.state === 'stated' ? cell.lines.join(' | ') : SILENCES[cell.state];

/** A spreadsheet may split a cell at a semicolon or a line break, or skip its leading spaces, before it looks for a formula. */
const defused = (text: string) => text.replace(/(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");

export function rowsAsCsv(rows: Row[], origin: string): string {
  const columns = Object.keys(COLUMNS) as Column[];
  const records = rows.map(({ name = '', url, cells, error, id }) =>
    [
      name,
      url,
      ...columns.map((column) => cellInWords(cells?.[column])),
      error?.detail ?? '',
      id && origin ? `${origin}/d/${id}` : '',
    ].map(defused),
  );
  return stringify([['Name', 'Address', ...Object.values(COLUMNS), 'Error', 'Document'], ...records], {
    bom: true,
    quoted: true,
    escape_formulas: true,
    record_delimiter: 'windows',
  });
}
