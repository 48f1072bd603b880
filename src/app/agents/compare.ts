// Many agents in one table. One that fails costs one row.
import type { z } from 'zod';
import { readAddressList } from '../../addresses/address-list.ts';
import { hasPrivateQuery } from '../../addresses/query.ts';
import { parseAddress } from '../../addresses/typed-address.ts';
import { rowOfDocument } from '../../comparison/cells.ts';
import type { AgentRow, Cell } from '../../comparison/row.ts';
import { searchKeysFor, searchKeysOf } from '../../comparison/search-keys.ts';
import { sortRows } from '../../comparison/sort.ts';
import { shortId } from '../../crypto/canonical.ts';
import type { DocumentRecord } from '../../document/record.ts';
import { hasNote } from '../../document/schema/agentdoc.ts';
import { distinctBy } from '../../runtime/distinct.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { asProblem, Problem } from '../../runtime/problem.ts';
import type { Progress } from '../../runtime/progress.ts';
import { judgeRequirements, type ParsedRule, parseRequirements } from '../../topics/requirements.ts';
import { timestamp } from '../../words/text.ts';
import type { App } from '../app.ts';
import { findIfStored, isId } from '../documents/find.ts';
import { openCharged, probingFor, safeToShow } from '../documents/open-address.ts';
import { compareRequest, type TableQuery, validated } from '../requests.ts';
import { baselinesAfter, type KeptBaseline } from './baselines.ts';

export interface Comparison {
  at: string;
  entries: (Pick<AgentRow, 'url' | 'id' | 'error'> & {
    /** Part of the typed address was not kept, so `url` may lead to another agent, or to none. */
    lacksSecret?: true;
    /** The documents of earlier comparisons that this row's is compared with. */
    baselines?: KeptBaseline[];
  })[];
  /** What the visitor left out, which holds when it is read again. */
  options?: Omit<z.infer<typeof compareRequest>, 'urls' | 'require'>;
  /** The comparison that this one read again. */
  previous?: string;
}

export interface CompareRequest extends z.infer<typeof compareRequest> {
  report?: (progress: Progress) => void;
}

export const compareFromForm = (form: Pick<FormData, 'get'>): CompareRequest => {
  const urls = form.get('urls');
  return {
    urls: readAddressList(typeof urls === 'string' ? urls : ''),
    probe: form.get('probe') !== 'false',
    read_site: form.get('read_site') !== 'false',
  };
};

/** One line of a table before it is drawn: a document, or why there is none. */
export type Entry = Pick<AgentRow, 'url' | 'error'> & { record?: DocumentRecord };

const failed = (url: string, code: string, detail: string): Entry => ({ url, error: { code, detail } });

function entryOf(url: string, record: DocumentRecord): Entry {
  const { doc, origin } = record;
  if (origin !== 'assembled')
    return failed(
      url,
      'unrecognised',
      'That address serves a ready-made AgentDoc, and only first-hand sources are compared.',
    );
  // The host's own agent would otherwise pass a buyer's filters in the place of the one that they meant.
  if (hasNote(doc, 'card-from-root'))
    return failed(
      url,
      'no_card',
      'No agent card was found at that address. Its host has a card of its own, which may be another agent.',
    );
  return { url: record.agentUrl ?? doc.sources[0]?.url ?? url, record };
}

/** `cellOf` shortens each cell by default. */
export function rowOfEntry(
  { record, url, error }: Entry,
  rules: ParsedRule[],
  cellOf?: (cell: Cell) => Cell,
): AgentRow {
  const unjudged = rules.map(({ rule }) => ({ rule, result: 'unknown' as const, why: 'There is no document.' }));
  const requirements = record ? judgeRequirements(record, rules) : unjudged;
  return { ...(record ? rowOfDocument(record.doc, record.id, url, cellOf) : { url, error }), requirements };
}

/**
 * In the order given, each with its place among the addresses. An agent that was typed in two ways is there once.
 * `keep` takes what is needed of each entry as it arrives, since fifty documents may not fit in memory together.
 */
export async function openEntries<Kept>(
  app: App,
  open: (url: string, place: number) => Promise<DocumentRecord>,
  { urls, report }: CompareRequest,
  keep: (entry: Entry) => Kept,
): Promise<(Kept & { place: number })[]> {
  async function entryFor(typed: string, place: number): Promise<Entry> {
    try {
      return entryOf(safeToShow(typed), await open(typed, place));
    } catch (error) {
      const { code, message, particulars } = asProblem(error);
      if (code === 'store_unavailable' && !particulars.is_pasted_full) throw error;
      if (code === 'internal') app.onFault?.(error);
      return failed(safeToShow(typed), code, message);
    }
  }
  const entries = await Promise.all(
    validated(compareRequest, { urls }).urls.map(async (typed, place) => {
      const entry = await entryFor(typed, place);
      const what = entry.record?.doc.sections.identity?.name ?? 'No document';
      report?.({ what, url: safeToShow(typed), ok: !entry.error, outcome: entry.error?.detail ?? 'Assembled.' });
      return { agent: entry.record?.agentUrl ?? place, kept: { ...keep(entry), place } };
    }),
  );
  return distinctBy(entries, ({ agent }) => agent).map(({ kept }) => kept);
}

const SECRET_NOT_KEPT =
  'Its address held a secret, which was not kept, so it cannot be read again from here. Make a new comparison with the whole address.';

function holdsSecret(typed: string): boolean {
  try {
    return hasPrivateQuery(parseAddress(typed));
  } catch {
    // An address that is refused for its password would be fetched without it next time.
    return safeToShow(typed) !== typed.trim();
  }
}

/** `previous` is the comparison that is being read again, whose addresses the request gives in their order. */
export async function compareAgents(
  app: App,
  client: string,
  { report, ...request }: CompareRequest,
  previous?: string,
): Promise<{ id: string; rows: AgentRow[] }> {
  const { urls, require, ...options } = validated(compareRequest, request);
  const rules = parseRequirements(require);
  app.limits.chargeClient(client, urls.length);
  const asking = {
    probing: probingFor(options.probe, 'task'),
    readSite: options.read_site,
    fresh: previous !== undefined,
  };
  const earlier = previous === undefined ? [] : (await loadComparison(app, previous)).entries;
  async function open(url: string, place: number): Promise<DocumentRecord> {
    if (earlier[place]?.lacksSecret) throw new Problem('bad_address', SECRET_NOT_KEPT);
    return openCharged(app, client, { url, ...asking });
  }
  const opened = await openEntries(app, open, { urls, report }, (entry) => ({ row: rowOfEntry(entry, rules) }));
  const entries: Comparison['entries'] = [];
  for (const { row, place } of opened) {
    const { url, id, error } = row;
    const before = earlier[place];
    const lacksSecret = before?.lacksSecret ?? (holdsSecret(urls[place] ?? '') || undefined);
    entries.push({ url, id, error, lacksSecret, baselines: before && (await baselinesAfter(app, before)) });
  }
  const json = JSON.stringify({ at: timestamp(app.now()), entries, options, previous } satisfies Comparison);
  const id = shortId(json);
  await app.store.saveComparison(id, json);
  return { id, rows: opened.map(({ row }) => row) };
}

export async function loadComparison({ store }: App, id: string): Promise<Comparison> {
  const json = isId(id) ? await store.findComparison(id) : undefined;
  if (!json) throw new Problem('not_found', 'No comparison has that id here. Check that the link was copied whole.');
  return JSON.parse(json) as Comparison;
}

async function storedEntry(app: App, { id, url, error }: Comparison['entries'][number]): Promise<Entry> {
  if (!id) return { url, error };
  const record = await findIfStored(app, id);
  return record ? entryOf(url, record) : failed(url, 'removed', 'Its document was removed.');
}

/** Rows are drawn from the documents each time, so a removed document leaves every comparison too. */
export async function openComparison(
  app: App,
  id: string,
  { sort = '', require, ...filters }: TableQuery,
  cellOf?: (cell: Cell) => Cell,
): Promise<Omit<Comparison, 'entries'> & { total: number; rows: AgentRow[] }> {
  const rules = parseRequirements(require);
  const { entries, ...comparison } = await loadComparison(app, id);
  const wanted = searchKeysOf(filters);
  const rows: AgentRow[] = [];
  for (const stored of entries) {
    await yieldToEventLoop();
    const entry = await storedEntry(app, stored);
    const keys = new Set(entry.record && wanted.length > 0 ? searchKeysFor(entry.record.doc, entry.url) : []);
    if (wanted.every((key) => keys.has(key))) rows.push(rowOfEntry(entry, rules, cellOf));
  }
  return { ...comparison, total: entries.length, rows: sortRows(rows, sort) };
}
