import { lintContent, lintOf } from '../app/checking/lint.ts';
import { readContent } from '../app/documents/read-content.ts';
import { changeInWords } from '../changes/change.ts';
import { diffDocuments } from '../changes/index.ts';
import { Problem } from '../runtime/problem.ts';
import { counted } from '../words/text.ts';
import { pretty, print, readInput, writeOutput } from './terminal.ts';
import { isAddress, openInput, openTyped, withApp } from './workspace.ts';

interface Options {
  json?: boolean;
  readSite: boolean;
}

export async function lint(
  input: string,
  { json, readSite, header }: Options & { header?: string[] },
): Promise<number> {
  const findings = await withApp(async (app) =>
    isAddress(input)
      ? lintOf(await openTyped(app, input, { header, probing: 'none', readSite }))
      : lintContent(app, readContent(await readInput(input)), { readSite }),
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

export async function diff(before: string, after: string, { json, readSite }: Options): Promise<number> {
  const options = { probing: 'task', readSite } as const;
  const changes = await withApp(async (app) =>
    diffDocuments(await openInput(app, before, options), await openInput(app, after, options)),
  );
  if (json) writeOutput(pretty({ changes }));
  else print(...(changes.length > 0 ? changes.map(changeInWords) : ['Nothing changed.']));
  return changes.length > 0 ? 1 : 0;
}
