import { changeInWords } from '../changes/change.ts';
import { diffDocuments } from '../changes/index.ts';
import { pretty, print, writeOutput } from './terminal.ts';
import { openInput, withApp } from './workspace.ts';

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
