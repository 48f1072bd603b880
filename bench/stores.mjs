// The same work on PostgreSQL and on SQLite, taken in turns. Both wait for the disk.
import { a2aEndpoint, cardFor, cardUrl, newHost } from '../tests/support/agents.js';
import { lacksPostgres, startPostgres } from '../tests/support/postgres.js';
import { sixteenAtOnce, withSite } from './harness.mjs';
import { paired } from './ratios.mjs';

const HEADING = ['PostgreSQL over SQLite (goal 2)', 'Result'];

function stepsOn({ web, api, page, create }) {
  web.serve(cardUrl('*'), ({ host }) => cardFor(host));
  web.serve('*/a2a', a2aEndpoint());
  const ids = [];
  const assemble = async (options) => ids.push(await create({ url: newHost(), ...options }));
  return {
    'Assemble, with its site, and list': [200, () => assemble({ list: true })],
    'Assemble a card alone': [200, () => assemble({ probe: false, read_site: false })],
    'The same, 240 with 16 at once': [5, () => sixteenAtOnce(240, () => assemble({ probe: false, read_site: false }))],
    'First view of a page': [200, (run) => page(`/d/${ids[run]}`)],
    Search: [200, () => api('agents?q=tide')],
  };
}

async function compare(onPostgres, onSqlite) {
  const [ours, others] = [stepsOn(onPostgres), stepsOn(onSqlite)];
  const rows = [HEADING];
  for (const [name, [runs, step]] of Object.entries(ours)) rows.push([name, await paired(runs, step, others[name][1])]);
  return rows;
}

export async function stores() {
  if (lacksPostgres) return [HEADING, ['Not measured', 'No PostgreSQL server was found. `npm test` gets one.']];
  const postgres = await startPostgres({ isDurable: true });
  try {
    const env = { DATABASE_URL: await postgres.newDatabase() };
    return await withSite((onPostgres) => withSite((onSqlite) => compare(onPostgres, onSqlite)), env);
  } finally {
    await postgres.close();
  }
}
