// Commands for whoever runs a site.
import { existsSync } from 'node:fs';
import { createApp, sqlitePath } from '../app/app.ts';
import { copyToPostgres } from '../app/copy-store.ts';
import { removeDocument } from '../app/documents.ts';
import { readSettings } from '../app/settings.ts';
import { Problem } from '../model/problem.ts';
import { serve as runSite } from '../server/serve.ts';
import { pretty, print, writeOutput } from './terminal.ts';

export async function serve({
  port = process.env.PORT,
  host = process.env.HOST,
}: {
  port?: string;
  host?: string;
}): Promise<undefined> {
  await runSite(readSettings({ ...process.env, PORT: port, HOST: host }));
  process.exit(0);
}

export async function remove(given: string, { json }: { json?: boolean }): Promise<undefined> {
  const settings = readSettings(process.env);
  if (!settings.databaseUrl && !existsSync(sqlitePath(settings))) {
    throw new Problem(
      'not_found',
      `There is no store in ${settings.dataDir}. Set AGENTDOC_DATA_DIR or DATABASE_URL as the site has them.`,
    );
  }
  const id = /[\da-f]{32}/.exec(given)?.[0] ?? given;
  const app = await createApp(settings);
  await removeDocument(app, id).finally(() => app.close());
  if (json) writeOutput(pretty({ removed: id }));
  else print(`Removed ${id}. If a CDN stands in front, purge /d/${id} and everything below it there.`);
}

export async function copy({ json }: { json?: boolean }): Promise<undefined> {
  const copied = await copyToPostgres(readSettings(process.env));
  if (json) writeOutput(pretty({ copied }));
  else print(...Object.entries(copied).map(([table, rows]) => `${table}: ${rows}`));
}
