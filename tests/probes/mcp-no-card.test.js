// An MCP server that is typed by its own address.
import { describe, expect, test } from 'vitest';
import { mcpEndpoint, newHost, quoting, servePlain, toolNamed } from '../support/agents.js';
import { noteCodes, source, useReader } from '../support/reader.js';
import { status } from '../support/web.js';

const { web, assemble, refusal, open, requestsTo } = useReader();

const TOOLS = [toolNamed('tides')];
const namesOf = (doc) => doc.sections.sells?.tools?.map(({ name }) => name);
const posted = (host) =>
  requestsTo(host).flatMap(({ method, body }) => (method === 'POST' ? JSON.parse(body).method : []));

describe('an address with no card', () => {
  test.each([
    ['/mcp', '/'],
    ['/', '/'],
    ['/api/v1/mcp', '/'],
    ['/rpc', '/'],
    ['/acme/mcp', '/acme/'],
  ])('at %s has the site at %s', async (path, folder) => {
    const host = newHost();
    web.serve(host + path, mcpEndpoint(TOOLS));
    for (const one of ['/', '/acme/']) web.serve(`${host}${one}llms.txt`, 'We keep your bookings for 90 days.');
    const doc = await assemble(host + path);
    expect([doc.subject.id, namesOf(doc)]).toEqual([`https://${host}${path}`, ['tides']]);
    expect(doc.passages.map((one) => source(doc, one.source).url)).toEqual([`https://${host}${folder}llms.txt`]);
  });

  test('is asked though a GET greets us with its name', async () => {
    const host = newHost();
    web.serve(`${host}/mcp`, (request, response) =>
      request.body ? mcpEndpoint(TOOLS)(request, response) : { name: 'hi' },
    );
    expect(namesOf(await assemble(`${host}/mcp`))).toEqual(['tides']);
  });

  test('is asked though a GET finds nothing there', async () => {
    const host = newHost();
    web.serve(`${host}/rpc`, (request, response) =>
      (request.body ? mcpEndpoint(TOOLS) : status(404))(request, response),
    );
    expect(namesOf(await assemble(`${host}/rpc`))).toEqual(['tides']);
  });

  test('is taken on its name though its 401 has no challenge', async () => {
    const host = newHost();
    web.serve(`${host}/mcp`, status(401, {}, '{"error":"Send an API key"}'));
    expect(noteCodes(await assemble(`${host}/mcp`))).toEqual(['mcp-by-address']);
  });

  test('is not asked with probes off, or where a card is found or is only down', async () => {
    const [off, found, down] = [newHost(), servePlain(web).host, newHost()];
    for (const host of [off, found, down]) web.serve(`${host}/mcp`, mcpEndpoint(TOOLS));
    web.serve(`${down}/mcp/.well-known/agent-card.json`, status(503));
    await expect(open(`${off}/mcp`, { probing: 'none' })).rejects.toMatchObject({
      code: 'no_card',
      message: expect.stringContaining('only with probes on'),
    });
    await assemble(`${found}/mcp`);
    await refusal(`${down}/mcp`);
    expect([off, found, down].map(posted)).toEqual([[], ['GetTask'], []]);
  });

  test("is not asked on a Lake agent's host, though a login keeps its card from standing in", async () => {
    const { host } = servePlain(web, { capabilities: { extensions: ['https://lake.doneinfifty.com/ext/lake/v0'] } });
    web.serve(`${host}/inbox`, status(401));
    expect([(await refusal(`${host}/inbox`)).code, posted(host)]).toEqual(['no_card', []]);
  });

  test('is refused if its server repeats a secret from the query string', async () => {
    const host = newHost();
    web.serve(`${host}/mcp`, (request, response) =>
      mcpEndpoint(TOOLS, { _meta: { seen: request.search } })(request, response),
    );
    expect((await refusal(`${host}/mcp?key=k7Qp2mZx91Lw`)).code).toBe('holds_secret');
  });

  const SECRET = 'k7Qp2mZx91Lw';
  const challenging = (parameter) => status(401, { 'www-authenticate': `Bearer ${parameter}` });
  test.each([
    ["its metadata's query", challenging(`resource_metadata="/metadata?key=${SECRET}"`), true],
    ["its metadata's path", challenging(`resource_metadata="/metadata/${SECRET}"`), false],
    ['a scope', challenging(`scope="read ${SECRET}"`), false],
    ['a quote', quoting({ payTo: SECRET }), false],
  ])('keeps no secret that its gate repeats in %s', async (_name, gate, hasMetadata) => {
    const host = newHost();
    web.serve(`${host}/mcp`, gate);
    web.serve(`${host}/metadata`, { resource: `https://${host}/mcp`, authorization_servers: ['https://login.test'] });
    const kept = JSON.stringify(await assemble(`${host}/mcp?key=${SECRET}`).catch(({ message }) => message));
    expect([kept.includes(SECRET), kept.includes('login.test')]).toEqual([false, hasMetadata]);
  });

  test('that gives some result for every method is no MCP server', async () => {
    const host = newHost();
    web.serve(`${host}/`, ({ body }) => ({ jsonrpc: '2.0', id: JSON.parse(body || '{}').id, result: { ok: true } }));
    expect((await refusal(host)).code).toBe('no_card');
  });

  test('that only asks for a login is no MCP server', async () => {
    const host = newHost();
    web.serve(`${host}/**`, status(401, { 'www-authenticate': 'Bearer' }));
    expect((await refusal(`${host}/a2a`)).code).toBe('no_card');
  });
});
