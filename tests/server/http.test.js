import { request } from 'node:http';
import { beforeAll, expect, test } from 'vitest';
import { cardFor, cardUrl, newHost, servePlain } from '../support/agents.js';
import { useSite } from '../support/use-site.js';
import { holdCard, queryOf, testSite } from '../support/helpers.js';

const { site, web } = useSite();
let id;
beforeAll(async () => {
  ({ id } = await site.assemble(servePlain(web, { name: '<script>alert(1)</script>' }).url));
});

/** For what fetch would tidy or refuse to send. */
const raw = ({ origin }, path, options) =>
  new Promise((resolve, reject) =>
    request(origin, { path, ...options }, (response) => resolve(response.resume()))
      .on('error', reject)
      .end(),
  );

test('every kind of answer carries the security headers', async () => {
  const paths = [
    '/',
    '/nowhere',
    '/view',
    '/view?url=lawworks.example',
    '/api/v1/nothing',
    '/icon.svg',
    '/healthz',
    '/llms.txt',
  ];
  for (const path of [...paths, `/d/${id}`, `/d/${id}`, `/d/${id}.json`]) {
    const headers = Object.fromEntries((await site.get(path)).headers);
    expect(headers, path).toMatchObject({ 'x-content-type-options': 'nosniff', 'referrer-policy': 'same-origin' });
    expect(headers['content-security-policy'], path).toMatch(/^default-src 'none';.*frame-ancestors 'none'/);
    expect(headers['content-security-policy']).not.toContain('unsafe');
  }
});

test("a source's bytes are never a page, and with the JSON are immutable", async () => {
  const { headers } = await site.get(`/d/${id}/sources/card`);
  expect([headers.get('content-type'), headers.get('content-security-policy')]).toEqual([
    'text/plain; charset=utf-8',
    expect.stringContaining('sandbox'),
  ]);
  expect(headers.get('cache-control')).toContain('immutable');
  expect((await site.get(`/d/${id}.json`)).headers.get('cache-control')).toContain('immutable');
  expect((await site.get(`/d/${'f'.repeat(32)}.json`)).headers.get('cache-control')).toBe('no-store');
});

test('an ETag gives 304, and HEAD gives the headers alone', async () => {
  for (const path of [`/d/${id}`, `/d/${id}.json`, `/d/${id}/bundle.json`, '/api/v1/agents', '/openapi.json']) {
    const etag = (await site.get(path)).headers.get('etag');
    const statusWith = async (tags) => (await site.get(path, { headers: { 'if-none-match': tags } })).status;
    expect([await statusWith(`"other", W/${etag}`), await statusWith('"other"')], path).toEqual([304, 200]);
    expect((await site.get(path, { method: 'HEAD' })).headers.get('etag')).toBe(etag);
  }
});

test('each encoding gives the same page, even from the cache', async () => {
  const pages = new Set();
  for (const [accepted, sent] of [
    ['br, gzip', 'br'],
    ['gzip, br;q=0', 'gzip'],
    ['identity', null],
    ['br', 'br'],
  ]) {
    const response = await site.get(`/d/${id}`, { headers: { 'accept-encoding': accepted } });
    expect(response.headers.get('content-encoding')).toBe(sent);
    pages.add(await response.text());
  }
  expect(pages.size).toBe(1);
});

test('the API is open to other origins, errors included; forms are not', async () => {
  const foreign = { origin: 'https://other.test', 'sec-fetch-site': 'cross-site' };
  const preflight = await site.get('/api/v1/docs', { method: 'OPTIONS', headers: foreign });
  expect([preflight.status, preflight.headers.get('access-control-allow-headers')]).toEqual([
    204,
    expect.stringContaining('content-type'),
  ]);
  for (const { headers } of [
    preflight,
    await site.api('agents', undefined, foreign),
    await site.api('docs', {}, foreign),
  ]) {
    expect(headers.get('access-control-allow-origin')).toBe('*');
  }
  const body = new URLSearchParams({ content: JSON.stringify(cardFor('pasted.test')) });
  const open = async (headers) => (await site.get('/open', { method: 'POST', body, headers })).status;
  expect([await open(foreign), await open({ origin: foreign.origin }), await open({ origin: site.origin })]).toEqual([
    403, 403, 200,
  ]);
});

test.each([
  ['docs', '{', 422, 'not_json'],
  ['docs', 'null', 400, 'bad_request'],
  ['docs', { url: 'a.test', content: '{}' }, 400, 'bad_request'],
  ['docs', { url: 'a.test', fresh: 'yes' }, 400, 'bad_request'],
  ['docs', { url: 'ftp://a.test' }, 400, 'bad_address'],
  ['docs', undefined, 405, 'wrong_method'],
  ['compare', { urls: [1] }, 400, 'bad_request'],
  ['history', undefined, 400, 'bad_request'],
  ['diff?from=%00&to=x', undefined, 404, 'not_found'],
  ['nothing', undefined, 404, 'not_found'],
])('/api/v1/%s with %j is a problem document', async (path, sent, status, code) => {
  const answer = await site.api(path, sent);
  expect(answer).toMatchObject({ status, body: { status, code, detail: expect.stringMatching(/\w+ \w+/) } });
  expect(answer.headers.get('content-type')).toBe('application/problem+json');
});

test.each([
  '/%',
  '/d/%ff.json',
  '/d/%00',
  '/docs/%2e%2e/package.json',
  '/samples/../../package.json',
  '/docs/constructor',
  '/_image?href=/icon.svg',
  '/_server-islands/x',
  '/%5Fimage?href=/icon.svg',
  '/500',
  '/500/',
  '/problem',
  '/standalone',
  '/_astro/none.css',
  '/_astro/%2e%2e/%2e%2e/server/cli.mjs',
  'http://other.test/',
  '/keep',
  '//other.test//',
  '/\\other.test//',
  '*',
])('the odd path %s is refused, and leads to no other host', async (path) => {
  const { statusCode, headers } = await raw(site, path);
  expect([Math.floor(statusCode / 100), headers.location]).toEqual([4, undefined]);
});

test('permalinks follow the public address, and a forwarded scheme only behind a proxy', async () => {
  const permalinkOn = async (one) =>
    (await one.api('docs', { url: 'bare.sample.example' }, { 'x-forwarded-proto': 'https' })).body.permalink;
  const [proxied, named] = await Promise.all([
    testSite(web, { AGENTDOC_TRUST_PROXY: '1' }),
    testSite(web, { AGENTDOC_PUBLIC_URL: 'https://agents.test/' }),
  ]);
  expect(await permalinkOn(site)).toContain(`${site.origin}/d/`);
  expect(await permalinkOn(proxied)).toContain(`${proxied.origin.replace('http', 'https')}/d/`);
  expect(await permalinkOn(named)).toContain('https://agents.test/d/');
});

test("llms.txt's links all answer, and llms-full.txt holds each page of the manual", async () => {
  const links = [...(await (await site.get('/llms.txt')).text()).matchAll(/\]\(([^)]+)\)/g)].map(([, link]) => link);
  const whole = await (await site.get('/llms-full.txt')).text();
  expect(links.map((link) => new URL(link).origin)).toEqual(links.map(() => site.origin));
  expect(links).toContain(`${site.origin}/docs/operators.md`);
  for (const link of links) {
    const response = await fetch(link);
    expect(response.status, link).toBe(200);
    if (!link.endsWith('.md')) continue;
    const page = await response.text();
    expect([page.slice(0, 2), whole.includes(page)], link).toEqual(['# ', true]);
  }
});

test.each([
  ['a closed connection', (_request, response) => void response.destroy(), 'The connection was closed'],
  ['an oversized source', ' '.repeat(513 * 1024), '512 KB'],
])('%s shows its true cause on a page, as in the API', async (_name, answer, cause) => {
  const url = cardUrl(newHost());
  web.serve(url, answer);
  expect(JSON.stringify((await site.api('docs', { url })).body)).toContain(cause);
  const page = await site.text(`/view${queryOf({ url })}`);
  expect(page).toContain(cause);
  expect(page).not.toContain('did not answer in HTTP');
});

test.each([
  ['PUT', '/', 'GET, POST', 'text/html; charset=utf-8'],
  ['OPTIONS', '/open', 'GET, POST', 'text/html; charset=utf-8'],
  ['GET', '/mcp', 'POST', 'application/problem+json'],
  ['DELETE', '/healthz', 'GET', 'application/problem+json'],
  ['TRACE', '/', 'GET, POST', 'application/problem+json'],
])('%s %s is refused with the methods that it takes', async (method, path, allow, type) => {
  expect(await raw(site, path, { method })).toMatchObject({
    statusCode: 405,
    headers: { allow, 'content-type': type },
  });
});

test.each(['/nowhere', '/docs/nothing', '/_image?href=/icon.svg'])(
  '%s shows the 404 page, with its form',
  async (path) => {
    const response = await site.get(path);
    expect([response.status, response.headers.get('cache-control')]).toEqual([404, 'no-store']);
    expect(response.headers.get('content-security-policy')).toContain("form-action 'self'");
    expect(await response.text()).toContain('action="/view"');
  },
);

test('the built styles are compressed, immutable and revalidated', async () => {
  const [path] = /\/_astro\/[\w.-]+\.css/.exec(await (await site.get('/')).text());
  const { headers } = await raw(site, path, { headers: { 'accept-encoding': 'br' } });
  expect(headers).toMatchObject({
    'content-type': 'text/css; charset=utf-8',
    'content-encoding': 'br',
    'cache-control': expect.stringContaining('immutable'),
  });
  expect((await raw(site, path, { headers: { 'if-none-match': headers.etag } })).statusCode).toBe(304);
  expect((await raw(site, path, { headers: { 'if-match': '"other"' } })).statusCode).toBe(412);
});

test("one visitor's Host is not written into the page that another gets", async () => {
  const fresh = await site.assemble(servePlain(web).url);
  for (const host of ['other.test', 'other.test:99999', '[']) {
    expect((await raw(site, `/d/${fresh.id}`, { headers: { host } })).statusCode, host).toBe(200);
  }
  const page = await (await site.get(`/d/${fresh.id}`, { headers: { 'accept-encoding': 'identity' } })).text();
  expect([page.includes(`${site.origin}/d/`), page.includes('other.test')]).toEqual([true, false]);
});

test('progress arrives while the work goes on, and a reader may leave half way', async () => {
  const [quick, slow] = [servePlain(web), servePlain(web)];
  const { release } = holdCard(web, slow);
  const body = new URLSearchParams({ urls: `${quick.url} ${slow.url}` });
  const reader = (await site.get('/progress/compare', { method: 'POST', body })).body.getReader();
  expect(Buffer.from((await reader.read()).value).toString()).toContain(quick.host);
  await reader.cancel();
  await expect.poll(() => site.output.logs, { timeout: 20_000 }).toContain('/progress/compare');
  release();
  expect((await site.assemble(slow.url)).id).toBeDefined();
  await site.get('/after-progress');
  await expect.poll(() => site.output.logs, { timeout: 20_000 }).toContain('/after-progress');
  expect(site.output.logs).not.toMatch(/"msg":"(fault|astro)"/);
});
