import { expect, test } from 'vitest';
import { servePlain } from '../support/agents.js';
import { useSite } from '../support/use-site.js';
import { cardFetches, commandIn, folderHolds, queryOf, testFolder } from '../support/helpers.js';

const { site, web } = useSite();
const agentdoc = (...args) => commandIn(testFolder(), web, { AGENTDOC_DATA_DIR: site.dataDir })(args);

test('a removed document answers 410 and leaves history, the directory, comparisons and the disk', async () => {
  const { host, url } = servePlain(web);
  const kept = await site.assemble(url, { list: true });
  servePlain(web, { name: 'Slanderous Clerk' }, host);
  const { id, doc } = await site.assemble(url, { fresh: true });
  const comparison = new URL((await site.api('compare', { urls: [url, servePlain(web).url] })).body.permalink).pathname;
  expect(folderHolds(site.dataDir, 'Slanderous')).toBe(true);

  expect(await agentdoc('remove', `${site.origin}/d/${id}.json`)).toMatchObject({ code: 0 });

  for (const path of ['', '.json', '/bundle.json', '/sources/card', '/sources/iface-a2a']) {
    expect((await site.get(`/d/${id}${path}`)).status, path).toBe(410);
  }
  expect((await site.api(`diff?from=${kept.id}&to=${id}`)).status).toBe(410);
  expect((await site.api('docs', { content: JSON.stringify(doc) })).body.code).toBe('removed');
  expect((await site.api(`history${queryOf({ url })}`)).body.snapshots).toMatchObject([{ id: kept.id }]);
  expect((await site.api('agents')).body.agents).toEqual([]);
  expect(await (await site.get(`${comparison}.csv`)).text()).toMatch(/was removed[^]*Tide Clerk/);
  expect((await site.get(`/d/${kept.id}/sources/iface-a2a`)).status).toBe(200);
  expect(folderHolds(site.dataDir, 'Slanderous')).toBe(false);
  expect(folderHolds(site.dataDir, 'slander')).toBe(false);

  servePlain(web, { version: '3' }, host);
  expect((await site.assemble(url)).doc.sections.identity.version).toBe('3');
  expect(cardFetches(web, host)).toBe(3);
});

test('a page that was cached goes too', async () => {
  const { id } = await site.assemble(servePlain(web).url);
  const page = await site.get(`/d/${id}`);
  expect(Number(/max-age=(\d+)/.exec(page.headers.get('cache-control'))[1])).toBeLessThan(60);
  await agentdoc('remove', id);
  await expect.poll(async () => (await site.get(`/d/${id}`)).status, { timeout: 30_000, interval: 250 }).toBe(410);
});

test('removing what is not there, or from no store, says so', async () => {
  expect(await agentdoc('remove', 'f'.repeat(32))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('No document'),
  });
  const elsewhere = await commandIn(testFolder(), web)(['remove', 'f'.repeat(32)]);
  expect(elsewhere).toMatchObject({ code: 2, stderr: expect.stringContaining('AGENTDOC_DATA_DIR') });
});
