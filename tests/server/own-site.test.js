// An instance that reaches private addresses does not lend that to other sites.
import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { readSettings } from '../../src/app/site/settings.ts';
import { isOwnHost } from '../../src/server/visitor.ts';
import { servePlain } from '../support/agents.js';
import { testSite } from '../support/helpers.js';
import { postMcp, toolCall } from '../support/mcp.js';
import { useSite } from '../support/use-site.js';

const PRIVATE = { AGENTDOC_ALLOW_PRIVATE: '1' };
const { site, web } = useSite(PRIVATE);

/** Fetch will not send another `Host`. */
const statusOf = ({ origin }, path, headers, method = 'GET') =>
  new Promise((resolve, reject) =>
    request(origin, { path, headers, method }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end(),
  );

test('/mcp and the API refuse a foreign Origin before they fetch anything', async () => {
  const { url } = servePlain(web);
  const statusesWith = async (headers) => [
    (await postMcp(site, toolCall('get_answers', { url }), headers)).status,
    (await site.api('docs', { url }, headers)).status,
    await statusOf(site, '/mcp', headers, 'OPTIONS'),
  ];
  for (const origin of ['https://other.test', 'http://127.0.0.1:1', 'null', ''])
    expect(await statusesWith({ origin }), origin).toEqual([403, 403, 403]);
  expect(await statusesWith({ 'sec-fetch-site': 'cross-site' })).toEqual([403, 403, 403]);
  expect(web.requests).toEqual([]);
  for (const headers of [{}, { origin: site.origin }]) expect(await statusesWith(headers)).toEqual([200, 200, 204]);
});

test('every route refuses a foreign Host: cached pages, files and paths that are nothing too', async () => {
  // With a public address, every Host would share one cached page.
  const proxied = await testSite(web, { ...PRIVATE, AGENTDOC_PUBLIC_URL: 'https://agents.test' });
  const { id } = await proxied.assemble(servePlain(web).url);
  const [asset] = readdirSync(new URL('../../dist/client/_astro', import.meta.url));
  const paths = ['/', `/d/${id}`, `/d/${id}.json`, '/icon.svg', `/_astro/${asset}`, '/healthz', '/api/v1/agents'];
  for (const path of paths) {
    const under = (host) => statusOf(proxied, path, { host });
    const statuses = [await under('agents.test'), await under('other.test'), await under('localhost:9')];
    expect(statuses, path).toEqual([200, 403, 200]);
  }
  const rebound = { host: 'other.test', origin: 'http://other.test' };
  for (const [method, path] of [
    ['GET', '/nowhere'],
    ['HEAD', '/'],
    ['POST', '/mcp'],
  ])
    expect(await statusOf(proxied, path, rebound, method), path).toBe(403);
  expect((await postMcp(proxied, toolCall('search_agents', {}), { origin: 'https://agents.test' })).status).toBe(200);
});

test("behind a trusted proxy, the name that the visitor used must be the site's too", async () => {
  const settings = { ...PRIVATE, AGENTDOC_PUBLIC_URL: 'https://agents.test', AGENTDOC_TRUST_PROXY: '1' };
  const proxied = await testSite(web, settings);
  const under = (host) => statusOf(proxied, '/', { 'x-forwarded-host': host });
  expect([await under('agents.test'), await under('other.test'), await under('agents.test, other.test')]).toEqual([
    200, 403, 403,
  ]);
});

test('a public instance answers under any name, and to any origin', async () => {
  const open = await testSite(web);
  expect(await statusOf(open, '/', { host: 'other.test' })).toBe(200);
  expect((await postMcp(open, toolCall('search_agents', {}), { origin: 'https://other.test' })).status).toBe(200);
});

const LOOPBACK = ['localhost', 'LOCALHOST:80', 'app.localhost', '127.0.0.1:4321', '127.0.0.2', '[::1]:4321'];
const FOREIGN = ['other.test', 'localhost.other.test', 'notlocalhost', '127.0.0.1.other.test', 'a@localhost', ''];

test.each([
  [{}, [], ['192.0.2.7', '0.0.0.0']],
  [{ HOST: '0.0.0.0' }, ['192.0.2.7:8080', '[2001:db8::7]', '0.0.0.0:4321'], ['laptop']],
  [{ HOST: '::' }, ['192.0.2.7', '[::]:4321'], ['laptop']],
  [{ HOST: '2001:db8:0::7' }, ['[2001:db8::7]:4321'], ['[2001:db8::8]']],
  [{ HOST: 'Laptop.test' }, ['laptop.test:4321'], ['a.laptop.test']],
  [{ AGENTDOC_PUBLIC_URL: 'https://agents.test:8443' }, ['agents.test', 'Agents.test:8443'], ['a.agents.test']],
  [{ AGENTDOC_PUBLIC_URL: 'http://[2001:db8::7]' }, ['[2001:db8::7]'], ['192.0.2.7']],
])("with %j, the site's own hosts are loopback and %j", (environment, own, foreign) => {
  const hosts = [...LOOPBACK, ...own, ...FOREIGN, ...foreign];
  expect(hosts.filter((host) => isOwnHost(host, readSettings(environment)))).toEqual([...LOOPBACK, ...own]);
});
