import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { compareAgents } from '../../src/app/agents/compare.ts';
import { openAddress } from '../../src/app/documents/open-address.ts';
import { createLimits } from '../../src/app/site/rate-limits.ts';
import { currentClient } from '../../src/runtime/current-client.ts';
import { REQUEST_BYTES } from '../../src/runtime/limits.ts';
import { cardFor, newHost, servePlain } from '../support/agents.js';
import { cardFetches, holdCard, queryOf, testApp, testSite, useWeb } from '../support/helpers.js';

const web = useWeb();
const content = JSON.stringify(cardFor('pasted.test'));
const statusFrom = (site) => async (address) =>
  (await site.api('docs', { content }, { 'x-forwarded-for': address })).status;

describe('per client', () => {
  test('every route that fetches or stores answers 429 with Retry-After, and reading goes on', async () => {
    const site = await testSite(web, { AGENTDOC_RATE_LIMIT: '1' });
    const { id } = await site.assemble(servePlain(web).url);
    const { url } = servePlain(web);
    const seen = web.requests.length;
    const post = (path, body) =>
      site.get(path, { method: 'POST', body: body instanceof URLSearchParams ? body : JSON.stringify(body) });
    const form = (fields) => new URLSearchParams(fields);
    const answers = await Promise.all([
      post('/api/v1/docs', { url }),
      post('/api/v1/docs', { content }),
      post('/api/v1/compare', { urls: [url] }),
      post('/api/v1/lint', JSON.parse(content)),
      post('/api/v1/recheck', { id }),
      post('/progress/view', form({ url })),
      post('/progress/compare', form({ urls: url })),
      post('/compare', form({ urls: url })),
      post('/open', form({ content })),
      post('/keep', form({ base64: btoa(content) })),
      ...['/view', '/agent', '/agent.atom'].map((path) => site.get(path + queryOf({ url }))),
    ]);
    for (const answer of answers) {
      expect([answer.status, Number(answer.headers.get('retry-after')) > 0], answer.url).toEqual([429, true]);
    }
    const call = {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: 'assemble_agentdoc', arguments: { url } },
    };
    const headers = { accept: 'application/json, text/event-stream', 'content-type': 'application/json' };
    expect(await (await site.get('/mcp', { method: 'POST', headers, body: JSON.stringify(call) })).text()).toContain(
      'rate_limited',
    );
    expect(web.requests).toHaveLength(seen);
    expect((await site.get(`/d/${id}`)).status).toBe(200);
  });

  test('a forwarded address is not believed by default', async () => {
    const from = statusFrom(await testSite(web, { AGENTDOC_RATE_LIMIT: '1' }));
    expect([await from('192.0.2.1'), await from('192.0.2.2')]).toEqual([200, 429]);
  });

  test('behind a proxy, only the address that the proxy added counts', async () => {
    const from = statusFrom(await testSite(web, { AGENTDOC_RATE_LIMIT: '1', AGENTDOC_TRUST_PROXY: '1' }));
    const expected = [
      ['192.0.2.1', 200],
      ['192.0.2.9, 192.0.2.1', 429],
      ['192.0.2.1:5000', 429],
      ['::ffff:192.0.2.1', 429],
      ['192.0.2.1, 192.0.2.2', 200],
      ['2001:db8::1', 200],
      ['[2001:db8::2]:5000', 429],
      ['2001:db8:0:1::1', 200],
    ];
    for (const [address, status] of expected) expect(await from(address), address).toBe(status);
  });

  test('waiting as long as Retry-After says is enough, and a comparison costs each of its rows', () => {
    let time = 0;
    const { chargeClient } = createLimits(60, () => new Date(time));
    chargeClient('one', 50);
    expect(() => chargeClient('one', 50)).toThrow(expect.objectContaining({ headers: { 'retry-after': '40' } }));
    time += 40_000;
    expect(() => chargeClient('one', 50)).not.toThrow();
  });
});

describe('per target', () => {
  const outcomeOf = (opening) =>
    opening.then(
      () => 'assembled',
      ({ code }) => code,
    );

  test('many clients cannot make us fetch one address afresh more than 24 times a minute', async () => {
    const { app, wait } = await testApp(web, { AGENTDOC_RATE_LIMIT: '120' });
    const { host, url } = servePlain(web);
    const outcomes = [];
    for (let client = 0; client < 30; client++) {
      outcomes.push(
        await outcomeOf(openAddress(app, String(client), { url: client % 2 ? url : `${url}?${client}`, fresh: true })),
      );
    }
    expect([cardFetches(web, host), outcomes.slice(23, 25)]).toEqual([24, ['assembled', 'rate_limited']]);
    wait(60);
    expect(await outcomeOf(openAddress(app, '', { url, fresh: true }))).toBe('assembled');
  });

  test('nor search one domain more than 200 times, whatever its subdomains and paths', async () => {
    const { app } = await testApp(web, { AGENTDOC_RATE_LIMIT: '120' });
    const victim = newHost();
    const outcomes = [];
    for (let client = 0; client < 210; client++) {
      outcomes.push(await outcomeOf(openAddress(app, String(client), { url: `${client}.${victim}/${client}` })));
    }
    const asked = web.requests.filter(({ host }) => host.endsWith(`.${victim}`));
    expect([new Set(asked.map(({ host }) => host)).size, outcomes.at(-1)]).toEqual([200, 'rate_limited']);
    expect(await outcomeOf(openAddress(app, '', { url: servePlain(web).url }))).toBe('assembled');
  });
});

describe('work in flight', () => {
  const starter = (app, held) => (client) => {
    const agent = servePlain(web);
    held.push(holdCard(web, agent));
    return openAddress(app, client, { url: agent.url, probing: 'none', readSite: false });
  };

  test('four clients cannot hold every slot, and what finds none waits', async () => {
    const { app } = await testApp(web, { AGENTDOC_RATE_LIMIT: '1000' });
    const held = [];
    const running = ['a', 'b', 'c', 'd'].flatMap((client) => Array(70).fill(client)).map(starter(app, held));
    await held[0].asked;
    const urls = Array.from({ length: 10 }, () => servePlain(web).url);
    const { rows } = await compareAgents(app, 'late', { urls, probe: false, read_site: false });
    expect(rows.filter(({ id }) => id)).toHaveLength(10);
    for (const { release } of held) release();
    expect(await Promise.all(running)).toHaveLength(280);
  });

  test('it is bounded for one client and for all, and the wait ends', async () => {
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    const { inFlight } = createLimits(1000, () => new Date());
    const { promise: released, resolve: release } = Promise.withResolvers();
    const start = (client) => inFlight(client, () => released).catch(({ status }) => status);
    const outcomes = [...Array(61).fill('greedy'), ...Array.from({ length: 141 }, (_, client) => String(client))].map(
      start,
    );
    await vi.runAllTimersAsync();
    release(200);
    const statuses = await Promise.all(outcomes);
    expect([statuses.filter((status) => status === 200).length, statuses[60], statuses.at(-1)]).toEqual([
      200, 429, 503,
    ]);
    expect(await start('greedy')).toBe(200);
  });

  test("a visitor who joins an assembly is not refused for its first visitor's limits", async () => {
    const { app } = await testApp(web, { AGENTDOC_RATE_LIMIT: '1' });
    currentClient.run('spent', () => app.limits.chargeStored(1e9, false));
    const { url } = servePlain(web);
    const outcomes = await Promise.allSettled(['spent', 'other'].map((client) => openAddress(app, client, { url })));
    expect(outcomes).toMatchObject([{ reason: { status: 429 } }, { status: 'fulfilled' }]);
  });
});

test('a body past the limit gets 413, whether or not it declares its length', async () => {
  const site = await testSite(web);
  const body = Buffer.alloc(REQUEST_BYTES + 1, ' ');
  for (const path of ['/api/v1/docs', '/api/v1/check', '/mcp', '/open']) {
    expect((await site.get(path, { method: 'POST', body })).status, path).toBe(413);
  }
  for (let round = 0; round < 8; round++) {
    const response = await new Promise((resolve, reject) => {
      const chunked = request(`${site.origin}/api/v1/lint`, { method: 'POST' }, resolve).on('error', reject);
      chunked.write(body);
      chunked.end();
    });
    expect(await json(response)).toMatchObject({ status: 413, detail: expect.stringContaining('14 MB') });
  }
  // None of those bytes is still counted against later uploads.
  expect((await site.api('docs', JSON.stringify({ content }).padEnd(REQUEST_BYTES))).status).toBe(200);
});
