// What reading costs a client, and how its large requests and its assemblies share the site.
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createReadAllowance } from '../../src/app/site/read-allowance.ts';
import { cardFor, newHost, servePlain } from '../support/agents.js';
import { testSite, useWeb } from '../support/helpers.js';
import { postMcp, toolCall } from '../support/mcp.js';
import { documentOfSize } from '../support/sockets.js';

const web = useWeb();
const MB = 1024 * 1024;
const list = (length, make) => Array.from({ length }, (_, index) => make(index));
const from = (client) => ({ headers: { 'x-forwarded-for': client } });
const meteredSite = (limit) => testSite(web, { AGENTDOC_RATE_LIMIT: String(limit), AGENTDOC_TRUST_PROXY: '1' });
const statusOf = (response) => response.bytes().then(() => response.status);

test('every route that reads a large document charges for it, and the client alone pays', async () => {
  const site = await meteredSite(2);
  const small = await site.assemble(servePlain(web).url);
  const { id } = await site.paste(documentOfSize(3.5 * MB));
  const paths = [
    ...['', '.json', '/answers.json', '/bundle.json', '/pane', '/list?section=other'].map((end) => `/d/${id}${end}`),
    ...['/diff', '/api/v1/diff'].map((path) => `${path}?from=${id}&to=${id}`),
  ];
  for (const [index, path] of paths.entries()) {
    const client = from(`11.0.0.${index + 1}`);
    expect([path, await statusOf(await site.get(path, client))]).toEqual([path, 200]);
    const refused = await site.get(`/d/${id}?via=other${index}`, client);
    expect([path, refused.status, Number(refused.headers.get('retry-after')) > 0]).toEqual([path, 429, true]);
    expect(await statusOf(await site.get(`/d/${small.id}.json`, client))).toBe(200);
  }
  const overMcp = async () => (await postMcp(site, toolCall('get_answers', { id }), from('11.0.1.1').headers)).text();
  expect([await overMcp(), await overMcp()].map((text) => text.includes('rate_limited'))).toEqual([false, true]);
  const upload = async () => (await site.api('check', documentOfSize(3.5 * MB), from('11.0.1.2').headers)).status;
  expect([await upload(), await upload()]).toEqual([200, 429]);
});

test('a parameter that the page does not use neither misses the cache nor costs anything', async () => {
  const site = await meteredSite(2);
  const { id } = await site.paste(documentOfSize(3.5 * MB));
  for (const x of [1, 2, 3]) expect(await statusOf(await site.get(`/d/${id}?x=${x}`, from('11.0.0.1')))).toBe(200);
});

test('waiting as long as Retry-After says is enough', () => {
  let time = 0;
  const allowance = createReadAllowance(10, () => new Date(time));
  allowance.charge('a', 15 * MB);
  expect(() => allowance.refuseIfSpent('a')).toThrow('Try again in 30 s');
  time += 30_000;
  expect(() => allowance.refuseIfSpent('a')).not.toThrow();
});

test('an ordinary visitor is never charged, however much they read at once', async () => {
  const site = await meteredSite(1);
  const { id } = await site.assemble(servePlain(web).url);
  const statuses = await Promise.all(list(400, (index) => site.get(`/d/${id}?via=h${index}`).then(statusOf)));
  expect(new Set(statuses)).toEqual(new Set([200]));
});

test("a client's large requests take turns, and hold up neither its small ones nor anybody else's", async () => {
  const site = await meteredSite(120);
  const { id } = await site.paste(documentOfSize(MB));
  const [host, asked, released] = [newHost(), Promise.withResolvers(), Promise.withResolvers()];
  web.serve(`${host}/privacy`, () => (asked.resolve(), released.promise));
  const card = cardFor(host, { description: 'tide '.repeat(40_000), privacyPolicyUrl: `https://${host}/privacy` });
  const client = from('11.0.0.1');
  const order = [];
  const note = (name) => () => order.push(name);
  const first = site.api('lint', card, client.headers).then(note('first'));
  await asked.promise;
  const second = site.get(`/d/${id}`, client).then(note('second'));
  await site.get('/example', client).then(note('small'));
  await site.get(`/d/${id}`, from('11.0.0.2')).then(note("another's, of the same page"));
  released.resolve('We keep nothing.');
  await Promise.all([first, second]);
  expect(order).toEqual(['small', "another's, of the same page", 'first', 'second']);
});

test('fifty agents whose sites do not fit in memory together are each read in full', async () => {
  const site = await meteredSite(120);
  const urls = list(50, (index) => {
    const { host } = servePlain(web);
    const script = `<script>${'/'.repeat(MB)}</script>`;
    web.serve(`${host}/privacy`, `<html>${script}<p>We keep your data for ${index + 10} days.</p></html>`);
    return host;
  });
  const { body } = await site.api('compare', { urls });
  const expected = list(50, (index) => [`We keep your data for ${index + 10} days.`]);
  expect(body.rows.map(({ cells }) => cells.retention.lines)).toEqual(expected);
  for (const end of ['', '.csv', '.atom'])
    expect(await statusOf(await site.get(new URL(body.permalink).pathname + end))).toBe(200);
});

/** What a process has read from its sockets and files, as Linux counts it. */
const bytesReadBy = (pid) => Number(/rchar: (\d+)/.exec(readFileSync(`/proc/${pid}/io`, 'utf8'))[1]);

test.skipIf(!existsSync('/proc/self/io')).each([200, 404, 500, 302])(
  'an endless body with status %i is not downloaded past the limit',
  async (code) => {
    const site = await meteredSite(120);
    const [host, piece] = [newHost(), Buffer.alloc(64 * 1024, ' ')];
    web.serve(`${host}/**`, (_request, response) => {
      const pour = () => void response.write(piece, (error) => error ?? setImmediate(pour));
      response.writeHead(code, { location: '/next' });
      pour();
    });
    const proposals = list(32, (index) => ({ url: `https://${host}/${index}`, digest: `sha256:${'0'.repeat(64)}` }));
    const extensions = [{ uri: 'https://agentsow.com/extensions/a2a-terms/v1', params: { proposals } }];
    await site.api('lint', cardFor(newHost()));
    for (const [path, sent, assemblies] of [
      ['lint', cardFor(host, { capabilities: { extensions } }), 1],
      ['compare', { urls: list(5, (index) => `https://${host}/${index}.json`) }, 5],
    ]) {
      const before = bytesReadBy(site.pid);
      expect((await site.api(path, sent)).status).toBe(200);
      // Each of an assembly's connections may bring one more piece before it is closed.
      expect(bytesReadBy(site.pid) - before).toBeLessThan(assemblies * (4 * MB + 64 * piece.length));
    }
  },
);
