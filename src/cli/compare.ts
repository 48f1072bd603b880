import { readAddressList } from '../addresses/address-list.ts';
import { type Entry, openEntries, rowOfEntry } from '../app/agents/compare.ts';
import { probingFor, safeToShow } from '../app/documents/open-address.ts';
import { type Change, changeInWords } from '../changes/change.ts';
import { advance } from '../changes/index.ts';
import { cellInWords, rowsAsCsv } from '../comparison/csv.ts';
import { type AgentRow, COLUMNS } from '../comparison/row.ts';
import { decodeText } from '../json/parse.ts';
import { parseRequirements } from '../topics/requirements.ts';
import { escapeInvisible } from '../words/invisible.ts';
import { type AgainstOptions, failingChanges, judgementInWords } from './guard.ts';
import { readSaved, savedForm, type Watched } from './saved-comparison.ts';
import { pretty, print, readInput, say, showProgress, writeOutput } from './terminal.ts';
import { isAddress, openTyped, withApp } from './workspace.ts';

interface Options extends AgainstOptions {
  json?: boolean;
  csv?: boolean;
  probe: boolean;
  readSite: boolean;
  require?: string[];
  save?: string;
}

type Row = AgentRow & { changes?: Change[] };

const findingsOn = ({ error, requirements = [], changes = [] }: Row) =>
  error ? [error.detail] : [...requirements.map(judgementInWords), ...changes.map(changeInWords)];

function rowInLines(row: Row): string[] {
  const { name, url, cells } = row;
  const columns = Object.entries(cells ? COLUMNS : {}).map(
    ([column, label]) => `${label.padEnd(18)} ${cellInWords(cells?.[column])}`,
  );
  return [name ? `${name} (${url})` : url, ...[...columns, ...findingsOn(row)].map((line) => `  ${line}`), ''];
}

/** Its byte order mark and line ends stay. A lone carriage return would let a cell write over its own line. */
const csvForTerminal = (csv: string) => csv.charAt(0) + escapeInvisible(csv.slice(1)).replace(/\r(?!\n)/g, ' ');

async function addressesIn(input: string): Promise<string[]> {
  return isAddress(input) ? [input] : readAddressList(decodeText(await readInput(input)));
}

/** An agent that is down keeps its earlier documents, so what it changes meanwhile shows when it is back. */
async function watch(
  { url, record }: Entry,
  typed: string,
  earlier: Set<Watched>,
): Promise<Watched & { changes: Change[] }> {
  const [found] = [typed, url].flatMap((one) => [...earlier].filter(({ addresses }) => addresses.includes(one)));
  if (found) earlier.delete(found);
  const { baselines = [], addresses = [] } = found ?? {};
  if (!record) return { addresses: [...new Set([typed, ...addresses])], baselines, changes: [] };
  return { addresses: [...new Set([typed, url])], ...(await advance(baselines, record)) };
}

export async function compare(inputs: string[], options: Options): Promise<number> {
  const { json, csv, probe, readSite, against, save } = options;
  const [rules, fails] = [parseRequirements(options.require?.join(',')), failingChanges(options)];
  const earlier = new Set(against === undefined ? [] : await readSaved(against));
  const urls = (await Promise.all(inputs.map(addressesIn))).flat();
  // Progress is shown by agent, not by source.
  const asking = { probing: probingFor(probe, 'task'), readSite, report: undefined };
  const entries = await withApp((app) =>
    openEntries(
      app,
      (url) => openTyped(app, url, asking),
      { urls, report: showProgress },
      (entry) => entry,
    ),
  );
  const watched = await Promise.all(entries.map((entry) => watch(entry, safeToShow(urls[entry.place] ?? ''), earlier)));
  const rows = entries.map((entry, index): Row => {
    // Nothing was stored, so there is no permalink for an id to name.
    const { id, ...row } = rowOfEntry(entry, rules, csv ? (whole) => whole : undefined);
    return { ...row, changes: against === undefined ? undefined : watched[index]?.changes };
  });

  const whole = () => pretty({ rows, ...savedForm(watched) });
  if (save !== undefined) writeOutput(whole(), save);
  if (json) writeOutput(whole());
  else if (csv) writeOutput(csvForTerminal(rowsAsCsv(rows)));
  else print(...rows.flatMap(rowInLines));

  const isFailing = ({ error, requirements = [], changes = [] }: Row) =>
    error !== undefined || requirements.some(({ result }) => result !== 'met') || fails(changes);
  // The table may be long, or on its way to a file, so what failed is said apart.
  for (const row of rules.length > 0 || against !== undefined ? rows.filter(isFailing) : []) {
    const requirements = row.requirements?.filter(({ result }) => result !== 'met');
    say(...findingsOn({ ...row, requirements }).map((line) => `${row.url}: ${line}`));
  }
  return rows.some(isFailing) ? 1 : 0;
}
