import { existsSync } from 'node:fs';
import { Problem } from '../model/problem.ts';
import { copyStore } from '../store/copy.ts';
import { openEngine } from '../store/store.ts';
import { sqlitePath } from './app.ts';
import type { Settings } from './settings.ts';

/** From the data folder's SQLite file into DATABASE_URL. Returns the rows copied, by table. */
export async function copyToPostgres(settings: Settings): Promise<Record<string, number>> {
  const path = sqlitePath(settings);
  if (!existsSync(path))
    throw new Problem('not_found', `There is no store at ${path}. Set AGENTDOC_DATA_DIR to the site's data folder.`);
  if (!settings.databaseUrl)
    throw new Problem('bad_request', 'Set DATABASE_URL to the PostgreSQL database to copy into.');
  const [from, to] = [await openEngine(path), await openEngine(settings.databaseUrl)];
  try {
    return await copyStore(from, to);
  } finally {
    await Promise.all([from.db.destroy(), to.db.destroy()]);
  }
}
