// Against a bare server in the same run, taken in turns so that both meet the same machine.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { a2aEndpoint, cardFor, cardUrl, newHost, serveSigned, termsFor } from '../tests/support/agents.js';
import { BINARY } from '../tests/support/site.js';
import { call, delayed, median, medianTime, milliseconds, sixteenAtOnce } from './harness.mjs';

export async function paired(runs, ours, bare) {
  const [a, b] = [[], []];
  for (let run = 0; run < runs; run++) {
    a.push(await milliseconds(() => ours(run)));
    b.push(await milliseconds(() => bare(run)));
  }
  return `${(median(a) / median(b)).toFixed(1)} (${median(a).toFixed(2)} ms over ${median(b).toFixed(2)} ms)`;
}

async function roundTrips({ web, create }) {
  const slow = delayed(web, 300);
  const interfaces = ['interface-worker', 'interface-manager', 'interface-entryway'];
  for (const name of interfaces)
    slow.serve(`https://agentroles.ai/interfaces/${name}.json`, { interface: name, exchanges: [{ id: 'free' }] });
  const terms = [1, 2, 3, 4, 5].map((version) => termsFor({ version }));
  const urls = [1, 2, 3].map(() => serveSigned(slow, { descriptor: { interfaces }, terms }).url);
  return (await medianTime(3, (run) => create({ url: urls[run], read_site: false }))) / 300;
}

async function fiftyCompared({ web, api }) {
  const slow = delayed(web, 200);
  slow.serve('*/a2a', a2aEndpoint());
  const lists = [1, 2, 3].map(() => Array.from({ length: 50 }, () => serveSigned(slow).url));
  return medianTime(3, (run) => api('compare', { urls: lists[run], read_site: false }));
}

async function exampleKilobytes({ site, page }) {
  const assets = (await call(`${site.origin}/example`))
    .toString()
    .match(/(?<=(?:href|src)=")\/[^"]+\.(?:css|js|svg)(?=")/g);
  const bodies = await Promise.all(['/example', ...assets].map(page));
  return bodies.reduce((sum, body) => sum + body.length, 0) / 1000;
}

export async function ratios(bench) {
  const { site, web, create, page } = bench;
  web.serve(cardUrl('*'), ({ host }) => cardFor(host));
  const bareFetch = () => call(`${web.origin}/.well-known/agent-card.json`, { agent: false });
  const assemble = () => create({ url: newHost(), probe: false, read_site: false });
  const unseen = [];
  for (let run = 0; run < 600; run++) unseen.push((await Promise.all([assemble(), bareFetch()]))[0]);
  web.serve('*/page', await page(`/d/${unseen[0]}`));
  const file = join(site.dataDir, 'small.json');
  writeFileSync(file, await call(`${site.origin}/d/${unseen[0]}.json`));
  const node =
    (...args) =>
    () =>
      execFileSync(process.execPath, args);

  return [
    ['Measure', 'Result', 'Goal'],
    ['Address to stored, signed document, over a bare fetch of the card', await paired(300, assemble, bareFetch), 7],
    [
      'The same, 240 of each with 16 at once',
      await paired(
        5,
        () => sixteenAtOnce(240, assemble),
        () => sixteenAtOnce(240, bareFetch),
      ),
      7,
    ],
    [
      'First view of a page, over that bare fetch',
      await paired(500, (run) => page(`/d/${unseen[run + 1]}`), bareFetch),
      10,
    ],
    [
      '1,600 repeat views, over a bare server sending the same bytes',
      await paired(
        5,
        () => sixteenAtOnce(1600, () => page(`/d/${unseen[0]}`)),
        () => sixteenAtOnce(1600, () => call(`${web.origin}/page`)),
      ),
      3,
    ],
    [
      '`agentdoc check` on a small file, over `node -e 0`',
      await paired(15, node(BINARY, 'check', file), node('-e', '0')),
      4,
    ],
    ['Round trips for an agent with 5 proposals and 3 interfaces', (await roundTrips(bench)).toFixed(1), 2.5],
    [
      'Comparing 50 signed agents whose every answer takes 200 ms, without their sites',
      `${Math.round(await fiftyCompared(bench))} ms`,
      '2,000 ms',
    ],
    ['The example page with its assets, as transferred', `${(await exampleKilobytes(bench)).toFixed(1)} KB`, '29 KB'],
  ];
}
