// A comparison that is read again, and its feed.
import { expect, test } from 'vitest';
import { compareAgents } from '../../src/app/agents/compare.ts';
import { changesIn, changesSince, followComparison, readAgain } from '../../src/app/agents/watchlist.ts';
import { openAddress } from '../../src/app/documents/open-address.ts';
import { comparisonFeed } from '../../src/server/feed.ts';
import { cardUrl, newHost, servePlain, serveSigned, termsFor } from '../support/agents.js';
import { cardFetches, testApp, testSite, useWeb } from '../support/helpers.js';
import { DAY, readFeed } from '../support/watching.js';
import { status } from '../support/web.js';

const web = useWeb();
const keeping = (max_days) => [
  termsFor({ confidentiality: { retention: { max_days, grade: 'enforced' }, processed_in: ['eu'] } }),
];

async function comparing(urls, options) {
  const { app, wait } = await testApp(web);
  let latest = await compareAgents(app, '', { urls, ...options });
  return {
    app,
    wait,
    first: latest,
    async again() {
      wait(3600);
      latest = await readAgain(app, '', latest.id);
      const rows = await changesIn(app, latest.id);
      return rows.map(({ id, changes }, index) =>
        id ? changes.map(({ path }) => path) : latest.rows[index].error.code,
      );
    },
  };
}

test('each row tells what changed since it could last be read, once', async () => {
  const [signed, plain, late] = [serveSigned(web), servePlain(web), newHost()];
  const { app, first, again } = await comparing([signed.url, plain.url, late]);
  expect((await changesIn(app, first.id)).map(({ total, since }) => [total, since])).toEqual(
    Array(3).fill([0, undefined]),
  );

  // Another visitor sees the change first, which must not keep it from this list.
  serveSigned(web, { ...signed, terms: keeping(90) });
  await openAddress(app, '', { url: signed.url, fresh: true });
  web.serve(signed.termsUrls[0], status(503));
  web.serve(cardUrl(plain.host), status(503));
  servePlain(web, {}, late);
  expect(await again()).toEqual([['unread.sow-standing-proposal'], 'no_card', []]);
  expect(await again()).toEqual([[], 'no_card', []]);

  serveSigned(web, { ...signed, terms: keeping(90) });
  servePlain(web, { version: '2' }, plain.host);
  expect(await again()).toEqual([['handling.retention_max_days'], ['identity.version'], []]);
  expect(await again()).toEqual([[], [], []]);
});

test('an address whose secret was not kept is never fetched without it, and probes stay off', async () => {
  const [secret, guarded, open] = [servePlain(web), servePlain(web), servePlain(web)];
  const urls = [
    `${cardUrl(secret.host)}?key=opensesame42`,
    `https://me:pw@${guarded.host}`,
    open.url,
    'not an address',
  ];
  const { app, first, again, wait } = await comparing(urls, { probe: false });
  for (let round = 0; round < 2; round++)
    expect(await again()).toEqual(['bad_address', 'bad_address', [], 'bad_address']);
  expect(web.requests.filter(({ host, method }) => host === open.host && method === 'POST')).toEqual([]);
  wait(DAY);
  await followComparison(app, '', first.id);
  expect([cardFetches(web, secret.host), cardFetches(web, guarded.host)]).toEqual([1, 0]);
});

test('its feed reads stale agents again, and never asks "Are you free?"', async () => {
  const host = newHost();
  web.serve(`https://${host}/worker.json`, { interface: 'interface-worker', exchanges: [{ id: 'free' }] });
  const descriptor = { interfaces: [`https://${host}/worker.json`] };
  const [worker, plain] = [serveSigned(web, { host, descriptor }), servePlain(web, { name: 'Ebb' })];
  const { app, wait, first } = await comparing([worker.url, plain.url, newHost()]);
  const entries = async () =>
    (await readFeed(comparisonFeed(await followComparison(app, '', first.id), first.id, 'https://site.test'))).entries;
  serveSigned(web, { ...worker, descriptor, terms: keeping(3650) });
  expect(await entries()).toEqual([]);
  wait(DAY);
  await entries();
  web.serve(cardUrl(plain.host), status(503));
  wait(DAY);
  await entries();
  servePlain(web, { name: 'Ebb' }, plain.host);
  wait(DAY);
  expect(await entries()).toMatchObject([
    { title: `Ebb (${plain.host}): Back, with no change` },
    { title: `Ebb (${plain.host}): Down, so nothing could be read`, lines: [expect.stringContaining('HTTP 503')] },
    {
      title: `Tide Clerk (${host}): 1 change for the worse. Changed: Retention`,
      lines: ['Changed (worse): Retention: was At most 30 days; now At most 3,650 days'],
      link: expect.stringContaining(`/diff?from=${first.rows[0].id}`),
    },
  ]);
  expect(web.requests.filter(({ body }) => body.includes('Are you free?'))).toEqual([]);
});

test('the feed is served beside the comparison', async () => {
  const site = await testSite(web);
  const { permalink } = (await site.api('compare', { urls: [servePlain(web).url] })).body;
  const response = await site.get(`${new URL(permalink).pathname}.atom`);
  expect(response.headers.get('content-type')).toContain('application/atom+xml');
  expect(await readFeed(response)).toEqual({ title: 'Changes to 1 agent', self: `${permalink}.atom`, entries: [] });
  expect((await site.get(`/compare/${'f'.repeat(32)}.atom`)).status).toBe(404);
});

test('"Assemble again" tells what changed since the document that was open, whoever read it in between', async () => {
  const { host, url } = servePlain(web);
  const { app, wait } = await testApp(web);
  const made = [];
  for (const members of [{}, { version: '2' }, { version: '2', name: 'Ebb' }]) {
    servePlain(web, members, host);
    wait(60);
    made.push((await openAddress(app, '', { url })).id);
  }
  const paths = async (...ids) => (await changesSince(app, ...ids)).map(({ path }) => path).sort();
  expect(await paths(made[0], made[2])).toEqual(['identity.name', 'identity.version']);
  expect([await paths(made[2], made[1]), await paths(made[2], made[2])]).toEqual([['identity.name'], []]);
});
