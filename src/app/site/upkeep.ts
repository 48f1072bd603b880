// What a site's operator does to its store. None of it needs the signing key, so none of it makes one.
import { existsSync } from 'node:fs';
import { Problem } from '../../runtime/problem.ts';
import { copyStore } from '../../store/copy.ts';
import { openEngine } from '../../store/open.ts';
import { createStore } from '../../store/store.ts';
import { findStored } from '../documents/find.ts';
import { type Settings, sqlitePath } from './settings.ts';

function existingSqlite(settings: Settings): string {
  const path = sqlitePath(settings);
  if (existsSync(path)) return path;
  throw new Problem('not_found', `There is no store at ${path}. Set AGENTDOC_DATA_DIR as the site has it.`);
}

export async function removeFromSite(settings: Settings, id: string): Promise<void> {
  const store = createStore(await openEngine(settings.databaseUrl ?? existingSqlite(settings)), Infinity);
  try {
    await store.remove(await findStored({ store }, id));
  } finally {
    await store.close();
  }
}

/** From the data folder's SQLite file into DATABASE_URL. Returns the rows copied, by table. */
export async function copyToPostgres(settings: Settings): Promise<Record<string, number>> {
  const path = existingSqlite(settings);
  if (!settings.databaseUrl) {
    throw new Problem('bad_request', 'Set DATABASE_URL to the PostgreSQL database to copy into.');
  }
  const [from, to] = [await openEngine(path), await openEngine(settings.databaseUrl)];
  try {
    return await copyStore(from, to);
  } finally {
    await Promise.all([from.db.destroy(), to.db.destroy()]);
  }
}
