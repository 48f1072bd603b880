import { cellInWords, compareWith, rowsAsCsv, splitAddresses } from '../app/compare.ts';
import { readContent } from '../app/content.ts';
import { diffOpened } from '../app/history.ts';
import { lintContent, lintOf } from '../app/lint.ts';
import { probingFor } from '../app/open-address.ts';
import { Problem } from '../model/problem.ts';
import { type Column, COLUMNS, type Row } from '../model/results.ts';
import { changeInWords, counted } from '../model/value-words.ts';
import { isFile, pretty, print, readInput, showProgress, writeOutput } from './terminal.ts';
import { isAddress, openInput, openTyped, withApp } from './workspace.ts';

export async function lint(input: string, { json, header }: { json?: boolean; header?: string[] }): Promise<number> {
  const findings = await withApp(async (app) =>
    isAddress(input)
      ? lintOf(await openTyped(app, input, { header, probing: 'none' }))
      : lintContent(app, '', readContent(await readInput(input))),
  );
  if (!findings) throw new Problem('no_card', 'That address serves no card to lint.');
  const count = (wanted: string) => findings.filter(({ severity }) => severity === wanted).length;
  if (json) writeOutput(pretty({ findings }));
  else {
    for (const { severity, rule, pointer, message, fix, snippet } of findings) {
      print(
        `${[severity, rule, pointer].filter(Boolean).join(' ')}: ${message}`,
        `  ${fix}`,
        ...(snippet ? [`  ${snippet}`] : []),
      );
    }
    print(`${counted(count('error'), 'error')}, ${counted(count('warning'), 'warning')}.`);
  }
  return count('error') > 0 ? 1 : 0;
}

export async function diff(before: string, after: string, { json }: { json?: boolean }): Promise<number> {
  const changes = await withApp(async (app) =>
    diffOpened(await openInput(app, before, { probing: 'task' }), await openInput(app, after, { probing: 'task' })),
  );
  if (json) writeOutput(pretty({ changes }));
  else print(...(changes.length > 0 ? changes.map(changeInWords) : ['Nothing changed.']));
  return changes.length > 0 ? 1 : 0;
}

const rowInLines = ({ name, url, cells, error }: Row) => [
  name ? `${name} (${url})` : url,
  ...(error
    ? [`  ${error.detail}`]
    : Object.entries(COLUMNS).map(
        ([column, label]) => `  ${label.padEnd(18)} ${cellInWords(cells?.[column as Column])}`,
      )),
  '',
];

export async function compare(
  inputs: string[],
  { json, csv, probe }: { json?: boolean; csv?: boolean; probe: boolean },
): Promise<number> {
  const lists = await Promise.all(
    inputs.map(async (input) =>
      isFile(input) ? splitAddresses(new TextDecoder().decode(await readInput(input))) : [input],
    ),
  );
  const compared = await withApp((app) =>
    compareWith(async (url) => openTyped(app, url, { probing: probingFor(probe, 'task'), report: undefined }), {
      urls: lists.flat(),
      report: showProgress,
    }),
  );
  // Nothing was stored, so there is no permalink for an id to name.
  const rows = compared.map(({ row: { id, ...row } }) => row);
  if (json || csv) writeOutput(json ? pretty({ rows }) : rowsAsCsv(rows, ''));
  else print(...rows.flatMap(rowInLines));
  return rows.some(({ error }) => error) ? 1 : 0;
}
