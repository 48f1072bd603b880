// What a site's operator does to its store. None of it needs the signing key, so none of it makes one.
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isProblem, Problem } from '../../runtime/problem.ts';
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

/** Each batch scans two tables once, and keeps the site's writes waiting meanwhile. */
const REMOVED_AT_ONCE = 20;
/** Leaves the site's waiting writes time to get in. */
const PAUSE_MS = 50;

/** An id that names no document does not stop the others. Gives the problem with each such id. */
export async function removeFromSite(settings: Settings, ids: string[]): Promise<Map<string, Problem>> {
  const store = createStore(await openEngine(settings.databaseUrl ?? existingSqlite(settings)), Infinity);
  const problems = new Map<string, Problem>();
  try {
    for (let start = 0; start < ids.length; start += REMOVED_AT_ONCE) {
      if (start > 0) await sleep(PAUSE_MS);
      const found = [];
      for (const id of ids.slice(start, start + REMOVED_AT_ONCE)) {
        try {
          found.push({ id, agentUrl: (await findStored({ store }, id)).agentUrl });
        } catch (error) {
          if (!isProblem(error) || error.status >= 500) throw error;
          problems.set(id, error);
        }
      }
      if (found.length > 0) await store.remove(...found);
    }
    return problems;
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
