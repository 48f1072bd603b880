import { lacksPostgres, usePostgres } from './postgres.js';

/** For `describe.for`. Each call of `settings` gives a site a new, empty store of that kind. */
export function useEngines() {
  const postgres = usePostgres();
  const withPostgres = async () => ({ DATABASE_URL: await postgres.newDatabase() });
  return [
    { engine: 'SQLite', settings: () => ({}) },
    { engine: 'PostgreSQL', settings: withPostgres, skip: lacksPostgres },
  ];
}
