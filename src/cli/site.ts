// Commands for whoever runs a site.
import { readSettings } from '../app/site/settings.ts';
import { copyToPostgres, removeFromSite } from '../app/site/upkeep.ts';
import { decodeText } from '../json/parse.ts';
import { pretty, print, readInput, say, writeOutput } from './terminal.ts';

export async function serve(options: { port?: string; host?: string }): Promise<undefined> {
  const { port = process.env.PORT, host = process.env.HOST } = options;
  const settings = readSettings({ ...process.env, PORT: port, HOST: host });
  // The other commands here have no need of Astro.
  await (await import('../server/serve.ts')).serve(settings);
  // An assembly whose visitor has left may still be waiting on a timer.
  process.exit(0);
}

async function idsIn(given: string[]): Promise<string[]> {
  const piped = given.includes('-') ? decodeText(await readInput('-')).split(/\s+/) : [];
  const words = [...given, ...piped].filter((word) => word !== '-' && word !== '');
  return [...new Set(words.map((word) => /\b[\da-f]{32}\b/.exec(word)?.[0] ?? word))];
}

export async function remove(given: string[], { json }: { json?: boolean }): Promise<number> {
  const ids = await idsIn(given);
  const problems = await removeFromSite(readSettings(process.env), ids);
  const isOne = given.length === 1 && given[0] !== '-';
  const [problem] = problems.values();
  if (isOne && problem) throw problem;
  const removed = ids.filter((id) => !problems.has(id));
  if (json) writeOutput(pretty({ removed: isOne ? removed[0] : removed }));
  else for (const id of removed) print(`Removed ${id}.`);
  if (!json && removed.length > 0) say('If a CDN stands in front, purge every address that begins /d/<id> there.');
  for (const [id, { message }] of problems) say(`${id}: ${message}`);
  return problem ? 2 : 0;
}

export async function copy({ json }: { json?: boolean }): Promise<undefined> {
  const copied = await copyToPostgres(readSettings(process.env));
  if (json) writeOutput(pretty({ copied }));
  else print(...Object.entries(copied).map(([table, rows]) => `${table}: ${rows}`));
  say('To go on signing with the same key, give every instance the text of signing-key.pem as AGENTDOC_SIGNING_KEY.');
}
