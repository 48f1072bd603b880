// Many agents in one table. One that fails costs one row.
import type { Filters } from '../../comparison/filters.ts';
import type { AgentRow, Listing } from '../../comparison/row.ts';
import { listingOf, searchKeysOf } from '../../comparison/search-keys.ts';
import { sortRows } from '../../comparison/sort.ts';
import { shortId } from '../../crypto/canonical.ts';
import type { DocumentRecord } from '../../document/record.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { asProblem, Problem } from '../../runtime/problem.ts';
import type { Progress } from '../../runtime/progress.ts';
import { timestamp } from '../../words/text.ts';
import type { App } from '../app.ts';
import { findIfStored, isId } from '../documents/find.ts';
import { openCharged, probingFor, safeToShow } from '../documents/open-address.ts';
import { compareRequest, validated } from '../requests.ts';

interface Comparison {
  at: string;
  entries: Pick<AgentRow, 'url' | 'id' | 'error'>[];
}

export interface CompareRequest {
  urls: string[];
  probe?: boolean;
  report?: (progress: Progress) => void;
}

/** Commas part addresses, but what follows one inside a query string is that query's, and may be a secret. */
function splitAtCommas(word: string): string[] {
  return word.split(/[,;](?=https?:\/\/)/i).flatMap((part) => {
    const queryAt = part.includes('?') ? part.indexOf('?') : part.length;
    const addresses = part.slice(0, queryAt).split(/[,;]/);
    return addresses.with(-1, `${addresses.at(-1) ?? ''}${part.slice(queryAt).replace(/[,;]$/, '')}`);
  });
}

/** However a list is pasted: in lines, with commas, with bullets or with numbers. */
export const splitAddresses = (text: string): string[] =>
  text
    .split(/\s+/)
    .flatMap(splitAtCommas)
    .filter((url) => /[\p{L}\d]/u.test(url) && !/^\d+[.)]$/.test(url));

export const compareFromForm = (urls: string | null, probe: string | null): CompareRequest => ({
  urls: splitAddresses(urls ?? ''),
  probe: probe !== 'false',
});

const failedRow = (url: string, code: string, detail: string): Listing => ({
  row: { url, error: { code, detail } },
  searchKeys: [],
});

function rowOf(url: string, record: DocumentRecord): Listing {
  const { id, origin } = record;
  if (origin !== 'assembled') {
    const detail = 'That address serves a ready-made AgentDoc, and only first-hand sources are compared.';
    return failedRow(url, 'unrecognised', detail);
  }
  const doc = record.doc;
  return listingOf(doc, id, doc.sources[0]?.url ?? url);
}

export function compareWith(
  app: App,
  open: (url: string) => Promise<DocumentRecord>,
  { urls, report }: CompareRequest,
): Promise<AgentRow[]> {
  async function rowFor(typed: string): Promise<AgentRow> {
    try {
      return rowOf(safeToShow(typed), await open(typed)).row;
    } catch (error) {
      const { code, message } = asProblem(error);
      if (code === 'store_unavailable') throw error;
      if (code === 'internal') app.onFault?.(error);
      return failedRow(safeToShow(typed), code, message).row;
    }
  }
  return Promise.all(
    validated(compareRequest, { urls }).urls.map(async (typed) => {
      const row = await rowFor(typed);
      const outcome = row.error?.detail ?? 'Assembled.';
      report?.({ what: row.name ?? 'No document', url: safeToShow(typed), ok: !row.error, outcome });
      return row;
    }),
  );
}

export async function compareAgents(
  app: App,
  client: string,
  request: CompareRequest,
): Promise<{ id: string; rows: AgentRow[] }> {
  const { urls, probe } = validated(compareRequest, { urls: request.urls, probe: request.probe });
  app.limits.chargeClient(client, urls.length);
  const probing = probingFor(probe, 'task');
  const rows = await compareWith(app, (url) => openCharged(app, client, { url, probing }), request);
  const entries = rows.map(({ url, id, error }) => ({ url, id, error }));
  const json = JSON.stringify({ at: timestamp(app.now()), entries } satisfies Comparison);
  const id = shortId(json);
  await app.store.saveComparison(id, json);
  return { id, rows };
}

async function redrawn(app: App, entry: Comparison['entries'][number]): Promise<Listing> {
  if (!entry.id) return { row: entry, searchKeys: [] };
  const record = await findIfStored(app, entry.id);
  return record ? rowOf(entry.url, record) : failedRow(entry.url, 'removed', 'Its document was removed.');
}

/** Rows are drawn from the documents each time, so a removed document leaves every comparison too. */
export async function openComparison(
  app: App,
  id: string,
  filters: Filters,
  sort = '',
): Promise<{ at: string; total: number; rows: AgentRow[] }> {
  const json = isId(id) ? await app.store.findComparison(id) : undefined;
  if (!json) throw new Problem('not_found', 'No comparison has that id here. Check that the link was copied whole.');
  const { at, entries } = JSON.parse(json) as Comparison;
  const wanted = searchKeysOf(filters);
  const rows: AgentRow[] = [];
  for (const entry of entries) {
    await yieldToEventLoop();
    const { row, searchKeys } = await redrawn(app, entry);
    if (wanted.every((term) => searchKeys.includes(term))) rows.push(row);
  }
  return { at, total: entries.length, rows: sortRows(rows, sort) };
}
