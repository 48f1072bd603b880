import { Problem } from '../runtime/problem.ts';
import type { Engine } from './engine.ts';
import { migrate } from './migrations.ts';

/** Opens a postgres:// address or a SQLite file, and brings its schema up to date. */
export async function openEngine(location: string): Promise<Engine> {
  const isPostgres = /^postgres(ql)?:/.test(location);
  let engine: Engine | undefined;
  try {
    engine = isPostgres
      ? (await import('./postgres.ts')).openPostgres(location)
      : await (await import('./sqlite.ts')).openSqlite(location);
    await migrate(engine);
    return engine;
  } catch (error) {
    await engine?.db.destroy();
    const { message, code = '' } = error as NodeJS.ErrnoException;
    // The address may hold a password, so the setting is named instead.
    const which = isPostgres ? 'The database at DATABASE_URL' : `The store at ${location}`;
    throw new Problem('store_unavailable', `${which} cannot be opened: ${message || code}`, {}, { cause: error });
  }
}
