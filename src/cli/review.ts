import { readAddressList } from '../addresses/address-list.ts';
import { openEntries, rowOfEntry } from '../app/agents/compare.ts';
import { probingFor } from '../app/documents/open-address.ts';
import { changeInWords } from '../changes/change.ts';
import { diffDocuments } from '../changes/index.ts';
import { cellInWords, rowsAsCsv } from '../comparison/csv.ts';
import { type AgentRow, COLUMNS } from '../comparison/row.ts';
import { decodeText } from '../json/parse.ts';
import { pretty, print, readInput, showProgress, writeOutput } from './terminal.ts';
import { isAddress, openInput, openTyped, withApp } from './workspace.ts';

interface Options {
  json?: boolean;
  readSite: boolean;
}

export async function diff(before: string, after: string, { json, readSite }: Options): Promise<number> {
  const options = { probing: 'task', readSite } as const;
  const changes = await withApp(async (app) =>
    diffDocuments(await openInput(app, before, options), await openInput(app, after, options)),
  );
  if (json) writeOutput(pretty({ changes }));
  else print(...(changes.length > 0 ? changes.map(changeInWords) : ['Nothing changed.']));
  return changes.length > 0 ? 1 : 0;
}

function rowInLines({ name, url, cells, error }: AgentRow): string[] {
  if (error) return [url, `  ${error.detail}`, ''];
  const lines = Object.entries(COLUMNS).map(
    ([column, label]) => `  ${label.padEnd(18)} ${cellInWords(cells?.[column])}`,
  );
  return [name ? `${name} (${url})` : url, ...lines, ''];
}

async function addressesIn(input: string): Promise<string[]> {
  return isAddress(input) ? [input] : readAddressList(decodeText(await readInput(input)));
}

export async function compare(
  inputs: string[],
  { json, csv, probe, readSite }: Options & { csv?: boolean; probe: boolean },
): Promise<number> {
  const urls = (await Promise.all(inputs.map(addressesIn))).flat();
  // Progress is shown by agent, not by source.
  const options = { probing: probingFor(probe, 'task'), readSite, report: undefined };
  const compared = await withApp((app) =>
    openEntries(app, (url) => openTyped(app, url, options), { urls, report: showProgress }),
  );
  // Nothing was stored, so there is no permalink for an id to name.
  const rows = compared
    .map((entry) => rowOfEntry(entry, [], csv ? (whole) => whole : undefined))
    .map(({ id, ...row }) => row);
  if (json) writeOutput(pretty({ rows }));
  else if (csv) writeOutput(rowsAsCsv(rows));
  else print(...rows.flatMap(rowInLines));
  return rows.some(({ error }) => error) ? 1 : 0;
}
