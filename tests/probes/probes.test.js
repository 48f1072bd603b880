import { describe, expect, test } from 'vitest';
import { NetFailure } from '../../src/net/failure.ts';
import { taskOutcome } from '../../src/probes/task.ts';
import { a2aEndpoint, cardFor, newHost, newSigner, servePlain, serveSigned } from '../support/agents.js';
import { status } from '../support/web.js';
import { workerInterface } from '../support/family.js';
import { lakeCard } from '../support/lake.js';
import { endpointAt, exchange, source, useReader } from '../support/reader.js';

const { web, assemble, publish, paste, requestsTo, passMinutes } = useReader();

const rpc =
  (members) =>
  ({ body }) => ({ jsonrpc: '2.0', id: JSON.parse(body).id, ...members });
const hangUp = (_request, response) => void response.destroy();
const page = status(200, { 'content-type': 'text/html' }, '<!doctype html>');
const gated = [401, 402, 403, 429].map((code) => [`HTTP ${code}`, status(code), 'declared', String(code)]);

function serveWorker(answer = a2aEndpoint()) {
  web.serve('defs.test/worker.json', workerInterface);
  const { host } = serveSigned(web, { descriptor: { interfaces: ['https://defs.test/worker.json'] } });
  web.serve(`${host}/a2a`, answer);
  return host;
}
const messagesTo = (host) => requestsTo(host).filter(({ body }) => body.includes('Are you free?'));

describe('the task probe', () => {
  test.each([
    ['task-not-found', rpc({ error: { code: -32001 } }), 'confirmed', 'no such task'],
    ['a closed connection', hangUp, 'failed', 'closed'],
    ['a web page', page, 'failed', 'web page'],
    ['a bare 404', status(404), 'failed', 'bare HTTP 404'],
    ['a 404 that says so in its own words', status(404, {}, '{"message":"Task not found"}'), 'declared', 'not in A2A'],
    ['a 404 from a router', status(404, {}, '{"message":"Route /tasks/1 not found"}'), 'failed', 'bare HTTP 404'],
    ['a 405', status(405), 'failed', 'refused the method'],
    ['a 503', status(503), 'failed', '503'],
    ['method-not-found', rpc({ error: { code: -32601 } }), 'failed', 'refused that method'],
    ['version-not-supported', rpc({ error: { code: -32009 } }), 'failed', 'A2A 1.0'],
    ...gated,
    ["another request's id", rpc({ id: 7, error: { code: -32001 } }), 'declared', "not A2A's answer"],
    ['a task that cannot exist', rpc({ result: { id: 'x' } }), 'declared', "not A2A's answer"],
  ])('answered with %s', async (_, answer, state, saw) => {
    const { host } = servePlain(web);
    web.serve(`${host}/a2a`, answer);
    const doc = await assemble(host);
    const by = { confirmed: 'confirmed_by', failed: 'failed_by', declared: 'observed_by' }[state];
    expect(exchange(doc, 'GetTask')).toMatchObject({ state, [by]: 'probe-task' });
    expect(source(doc, 'probe-task').what).toMatch(saw);
    expect(exchange(doc, 'SendMessage').state).toBe('declared');
    expect(messagesTo(host)).toEqual([]);
  });

  const taskOf = ({ body, path }) => (body ? JSON.parse(body).params.id : path.split('/').at(-1));
  test.each([
    ['JSONRPC', 200, (id) => ({ error: { code: -32602, message: `Task ${id} does not exist` } }), 'confirmed'],
    ['JSONRPC', 500, (id) => ({ error: { code: -32000, message: 'Task not found', data: { id } } }), 'confirmed'],
    ['JSONRPC', 200, () => ({ error: { code: -32603, message: 'Task not found: 17' } }), 'declared'],
    ['JSONRPC', 200, (id) => ({ error: { code: -32603, message: `Could not load ${id}` } }), 'declared'],
    ['JSONRPC', 200, (id) => ({ id: 7, error: { message: `Task not found: ${id}` } }), 'declared'],
    ['JSONRPC', 200, (id) => ({ result: { text: `I looked, and ${id} was not found.` } }), 'declared'],
    ['JSONRPC', 404, (id) => ({ error: 'Agent not found', request: { id } }), 'failed'],
    ['JSONRPC', 200, (id) => ({ error: { code: -32601, message: `Method not found for ${id}` } }), 'failed'],
    ['JSONRPC', 403, (id) => ({ error: `Task ${id} not found` }), 'declared'],
    ['HTTP+JSON', 404, () => ({ type: 'https://a2a-protocol.org/errors/task-not-found' }), 'confirmed'],
    ['HTTP+JSON', 404, (id) => ({ detail: `Task ${id} not found` }), 'confirmed'],
    ['HTTP+JSON', 404, (id) => `task ${id} not found`, 'confirmed'],
    ['HTTP+JSON', 404, (id) => ({ message: `Route GET:/a2a/tasks/${id} not found` }), 'failed'],
    ['HTTP+JSON', 404, (id) => ({ error: 'Not Found', path: `/a2a/tasks/${id}` }), 'failed'],
    ['HTTP+JSON', 404, (id) => `<p>${id} not found</p>`, 'failed'],
    ['HTTP+JSON', 500, () => ({ message: 'Module not found' }), 'failed'],
  ])('"not found" in other words, over %s with HTTP %i (%#)', async (binding, code, say, state) => {
    const host = newHost();
    servePlain(web, endpointAt(`https://${host}/a2a`, binding), host);
    web.serve(`${host}/a2a${binding === 'JSONRPC' ? '' : '/tasks/*'}`, (request, response) => {
      response.statusCode = code;
      return say(taskOf(request));
    });
    expect(exchange(await assemble(host), 'GetTask').state).toBe(state);
  });

  test.each([
    ['1.1.2', '1.1', 'GetTask'],
    ['0.3.0', '0.3', 'tasks/get'],
    ['0.2.6', '0.2', 'tasks/get'],
    ['2.0', '1.0', 'GetTask'],
    [undefined, '0.3', 'tasks/get'],
  ])('for a card that states version %s speaks %s', async (protocolVersion, spoken, method) => {
    const host = newHost();
    servePlain(web, { supportedInterfaces: undefined, url: `https://${host}/a2a`, protocolVersion }, host);
    await assemble(host);
    const { headers, body } = requestsTo(host).find((request) => request.method === 'POST');
    expect([headers['a2a-version'], JSON.parse(body).method]).toEqual([spoken, method]);
  });

  test('over HTTP+JSON, a bare 404 fails', async () => {
    const host = newHost();
    servePlain(web, endpointAt(`https://${host}/rest/`, 'HTTP+JSON'), host);
    expect(exchange(await assemble(host), 'GetTask').state).toBe('failed');
    expect(requestsTo(host).filter(({ path }) => /^\/rest\/tasks\/[\da-f-]{36}$/.test(path))).toHaveLength(1);
  });

  test.each([
    ['no_answer', 'failed'],
    ['budget', 'declared'],
    ['throttled', 'declared'],
  ])('cut short by %s is %s', (kind, state) =>
    expect(taskOutcome(new NetFailure(kind, 'Why.'), {}, {})).toEqual([
      state,
      'Why.',
      state === 'declared' || undefined,
    ]),
  );

  test('carries the tenant, a trimmed version and the required extensions', async () => {
    const host = newHost();
    const supportedInterfaces = [
      { url: `https://${host}/a2a`, protocolBinding: 'JSONRPC', protocolVersion: '1.0.0', tenant: 'north' },
    ];
    servePlain(
      web,
      { supportedInterfaces, capabilities: { extensions: [{ uri: 'urn:a', required: true }, { uri: 'urn:b' }] } },
      host,
    );
    await assemble(host);
    const { headers, body } = requestsTo(host).find(({ method }) => method === 'POST');
    expect(headers).toMatchObject({ 'a2a-version': '1.0', 'a2a-extensions': 'urn:a' });
    expect(JSON.parse(body)).toMatchObject({ method: 'GetTask', params: { tenant: 'north' } });
  });

  test.each([
    [307, '', 'confirmed'],
    [308, '', 'confirmed'],
    [301, '', 'declared'],
    [302, '', 'declared'],
    [303, '', 'declared'],
    [307, 'https://www.HOST', 'declared'],
    [308, 'http://HOST', 'declared'],
  ])('redirected by %i to "%s/moved" is %s', async (code, origin, state) => {
    const { host } = servePlain(web);
    const path = `/moved-${host}`;
    web.serve(`${host}/a2a`, status(code, { location: origin.replace('HOST', host) + path }));
    web.serve(`*${path}`, a2aEndpoint());
    expect(exchange(await assemble(host), 'GetTask').state).toBe(state);
    expect(web.requests.some((request) => request.path === path)).toBe(state === 'confirmed');
  });
});

describe('`free`', () => {
  const parts = [{ data: { free: false } }];
  test.each([
    ['a message', rpc({ result: { message: { parts } } }), 'confirmed', '{"free":false}'],
    ["a task's status", rpc({ result: { task: { status: { message: { parts } } } } }), 'confirmed', '{"free":false}'],
    ['an artifact', rpc({ result: { task: { artifacts: [{ parts }] } } }), 'confirmed', '{"free":false}'],
    ['a closed connection', hangUp, 'failed', 'closed'],
    ['a 500', status(500), 'failed', '500'],
    ...gated,
    ['prose', a2aEndpoint([{ text: 'Yes, free.' }]), 'declared', 'our convention'],
    ['a string', a2aEndpoint([{ data: { free: 'yes' } }]), 'declared', 'our convention'],
    ['a web page', page, 'declared', 'our convention'],
    ['a 404', status(404), 'declared', '404'],
    ['an error', rpc({ error: { code: -32601 } }), 'declared', '-32601'],
  ])('answered with %s', async (_, answer, state, saw) => {
    const doc = await assemble(serveWorker(answer));
    expect([exchange(doc, 'free').state, exchange(doc, 'take').state]).toEqual([state, 'declared']);
    expect(source(doc, 'probe-free').what).toContain(saw);
  });

  test('goes once in ten minutes, and meanwhile the earlier observation stands with its own time', async () => {
    const host = serveWorker();
    const first = await assemble(host);
    passMinutes(9);
    const second = await assemble(host);
    expect(exchange(second, 'free')).toEqual(exchange(first, 'free'));
    expect(exchange(second, 'GetTask').confirmed_at).not.toBe(exchange(first, 'GetTask').confirmed_at);
    expect(messagesTo(host)).toHaveLength(1);
    passMinutes(2);
    await Promise.all([assemble(host), assemble(host)]);
    expect(messagesTo(host)).toHaveLength(2);
  });

  test.each([
    ['0.1', 'tasks/send', 'type'],
    ['0.2.5', 'message/send', 'kind'],
  ])('and the task probe are spelt as A2A %s spells them', async (protocolVersion, method, tag) => {
    const host = serveWorker();
    publish(cardFor(host, { supportedInterfaces: undefined, url: `https://${host}/a2a`, protocolVersion }), host);
    const doc = await assemble(host);
    expect([exchange(doc, 'tasks/get').state, exchange(doc, 'free').state]).toEqual(['confirmed', 'confirmed']);
    const parts = [{ [tag]: 'text' }, { [tag]: 'data' }];
    expect(JSON.parse(messagesTo(host)[0].body)).toMatchObject({
      method,
      params: { message: { role: 'user', parts } },
    });
  });

  test('is not sent for a feed or a comparison', async () => {
    const host = serveWorker();
    const doc = await assemble(host, { probing: 'task' });
    expect([exchange(doc, 'GetTask').state, exchange(doc, 'free').state]).toEqual(['confirmed', 'declared']);
    expect(messagesTo(host)).toEqual([]);
  });
});

describe('no probe is sent', () => {
  const served = (members, host = newHost()) => assemble(publish(cardFor(host, members), host));
  test.each([
    ['turned off', () => assemble(serveWorker(), { probing: 'none' })],
    ['pasted', () => paste(cardFor('a.test'))],
    ['Lake agent', () => assemble(publish(lakeCard('lake.test', newSigner()), 'lake.test'))],
    ['Lake agent', () => served({ capabilities: { extensions: ['https://lake.doneinfifty.com/ext/lake/v0'] } })],
    ['private address', () => served(endpointAt('http://10.0.0.8/a2a'))],
    ['relative', () => served(endpointAt('/a2a'))],
    ['another site', () => served(endpointAt('https://other.test/a2a'))],
    ['another site', () => served(endpointAt('https://two.github.io/a2a'), 'one.github.io')],
    ['another site', () => served(endpointAt('http://db.internal/a2a'), 'cards.internal')],
    ['neither JSON-RPC nor HTTP+JSON', () => served(endpointAt('a.test:443', 'GRPC'))],
    ["a card's file", () => served(endpointAt('https://a.test/.well-known/agent.json'), 'a.test')],
    ['no A2A endpoint', () => served({ supportedInterfaces: undefined })],
    ['no A2A endpoint', () => served(endpointAt('https://a.test/api', 'openapi'), 'a.test')],
    ['another site', () => served(endpointAt('https://other.test/mcp', 'mcp'))],
    ['relative', () => served(endpointAt('/mcp', 'mcp'))],
    ['pasted', () => paste(cardFor('a.test', endpointAt('https://a.test/mcp', 'mcp')))],
  ])('and the document says why: %s', async (why, make) => {
    const before = web.requests.length;
    const doc = await make();
    expect(doc.notes.find(({ code }) => code === 'not-probed').text).toContain(why);
    expect(doc.sources.filter(({ id }) => id.startsWith('probe'))).toEqual([]);
    expect(web.requests.slice(before).filter(({ method }) => method !== 'GET')).toEqual([]);
  });
});
