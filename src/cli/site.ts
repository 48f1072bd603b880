// Commands for whoever runs a site.
import { readSettings } from '../app/site/settings.ts';
import { copyToPostgres, removeFromSite } from '../app/site/upkeep.ts';
import { pretty, print, say, writeOutput } from './terminal.ts';

export async function serve(options: { port?: string; host?: string }): Promise<undefined> {
  const { port = process.env.PORT, host = process.env.HOST } = options;
  const settings = readSettings({ ...process.env, PORT: port, HOST: host });
  // The other commands here have no need of Astro.
  await (await import('../server/serve.ts')).serve(settings);
  // An assembly whose visitor has left may still be waiting on a timer.
  process.exit(0);
}

export async function remove(given: string, { json }: { json?: boolean }): Promise<undefined> {
  const id = /\b[\da-f]{32}\b/.exec(given)?.[0] ?? given;
  await removeFromSite(readSettings(process.env), id);
  if (json) writeOutput(pretty({ removed: id }));
  else print(`Removed ${id}. If a CDN stands in front, purge every address that begins /d/${id} there.`);
}

export async function copy({ json }: { json?: boolean }): Promise<undefined> {
  const copied = await copyToPostgres(readSettings(process.env));
  if (json) writeOutput(pretty({ copied }));
  else print(...Object.entries(copied).map(([table, rows]) => `${table}: ${rows}`));
  say('To go on signing with the same key, give every instance the text of signing-key.pem as AGENTDOC_SIGNING_KEY.');
}
