// Search, history and memory as the store grows. Every agent is really assembled and listed, through the API.
import { randomInt } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { cardFor, cardUrl } from '../tests/support/agents.js';
import { medianTime, sixteenAtOnce } from './harness.mjs';
import { word, wordOfRank, words } from './inputs.mjs';

const STEPS = [10_000, 20_000, 100_000];
const hostOf = (index) => `scale-${index}.test`;
const oneIn = (chances) => randomInt(chances) === 0;

const randomCard = ({ host }) =>
  cardFor(host, {
    name: words(2),
    description: `${words(14)}.`,
    defaultInputModes: [oneIn(5) ? 'application/pdf' : 'text/plain'],
    authentication: oneIn(3) ? { schemes: ['Bearer'] } : undefined,
    retentionDays: oneIn(10) ? randomInt(90) : undefined,
    skills: [{ id: word(), name: words(2), description: `${words(10)}.`, tags: [word()] }],
  });

export async function scale({ site, web, api, page, create, vitals }) {
  web.serve(cardUrl('*'), randomCard);
  let stored = 0;
  const queries = {
    'Search, one common word': () => api(`agents?q=${wordOfRank(randomInt(5))}`),
    'Search, one rare word': () => api(`agents?q=${wordOfRank(randomInt(3000, 5000))}`),
    'Search, two words': () => api(`agents?q=${word()}+${word()}`),
    'Search, takes PDF, bearer auth, states retention': () => api('agents?input=pdf&auth=bearer&retention=true'),
    'Search, no match': () => api(`agents?q=${word()}&signed=true`),
    'Search, a late page': () => api(`agents?next=${stored - 100}`),
    // The spaces keep the page out of the cache.
    'Directory page': (run) => page(`/directory?q=${word()}${'+'.repeat(run)}`),
    History: () => api(`history?url=${hostOf(randomInt(stored))}`),
  };
  const rows = [...Object.keys(queries), 'Store, KB for each agent', 'Peak memory so far, MB'].map((name) => [name]);
  for (const total of STEPS) {
    await sixteenAtOnce(total - stored, (index) =>
      create({ url: hostOf(stored + index), probe: false, read_site: false, list: true }),
    );
    stored = total;
    for (const [index, query] of Object.values(queries).entries())
      rows[index].push((await medianTime(201, query)).toFixed(1));
    rows.at(-2).push((statSync(join(site.dataDir, 'agentdoc.sqlite')).size / total / 1000).toFixed(1));
    rows.at(-1).push(Math.round((await vitals()).peakMb));
  }
  return [['Median ms, with this many agents', ...STEPS.map((total) => total.toLocaleString('en-US'))], ...rows];
}
