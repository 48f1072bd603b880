// Finding an MCP server, and asking one that does not behave.
import { describe, expect, test } from 'vitest';
import { answerOf } from '../../src/topics/answer.ts';
import { answering } from '../../src/topics/answering.ts';
import { mcpEndpoint, newHost, REQUIRES_BEARER, servePlain, toolNamed } from '../support/agents.js';
import { endpointAt, exchange, noteCodes, source, useReader } from '../support/reader.js';
import { status } from '../support/web.js';

const { web, assemble, requestsTo } = useReader();

const TOOLS = [toolNamed('tides')];
const namesOf = (doc) => doc.sections.sells?.tools?.map(({ name }) => name);
const posted = (host) =>
  requestsTo(host).flatMap(({ method, body }) => (method === 'POST' ? JSON.parse(body).method : []));

/** An A2A agent whose card also names this endpoint. */
async function beside(endpoint, members) {
  const host = newHost();
  servePlain(web, { mcpEndpoint: `https://${host}/tools`, ...members }, host);
  web.serve(`${host}/tools`, endpoint);
  return Object.assign(await assemble(host), { host });
}

describe('a server is found', () => {
  const at = 'https://HOST/tools';
  const filled = (value, host) => JSON.parse(JSON.stringify(value).replaceAll('HOST', host));

  test.each([
    { mcp: { endpoint: at } },
    { mcp_url: at },
    { interfaces: { mcp: { url: at } } },
    { endpoints: [{ type: 'mcp_streamable_http', url: at }] },
    { services: [{ name: 'MCP', endpoint: at }] },
    { supportedInterfaces: undefined, url: at, preferredTransport: 'mcp' },
    { supportedInterfaces: undefined, url: at, protocol: 'MCP' },
  ])('in a card with %j', async (members) => {
    const host = newHost();
    servePlain(web, filled(members, host), host);
    web.serve(`${host}/tools`, mcpEndpoint(TOOLS));
    const doc = await assemble(host);
    expect([namesOf(doc), noteCodes(doc)]).toEqual([['tides'], []]);
  });

  const SERVER_CARDS = [
    { serverInfo: { name: 'Berths' }, transport: { type: 'streamable-http', endpoint: at }, capabilities: {} },
    { name: 'Berths', serverUrl: at },
    {
      name: 'Berths',
      remotes: [
        { type: 'sse', url: 'https://HOST/sse' },
        { type: 'streamable-http', url: at },
      ],
    },
    { name: 'Berths', url: at, transport: 'streamable-http' },
  ];
  test.each(SERVER_CARDS)("in its site's server card %j, which also assembles alone", async (serverCard) => {
    const [withCard, alone] = [servePlain(web).host, newHost()];
    for (const host of [withCard, alone]) {
      web.serve(`${host}/.well-known/mcp/server-card.json`, filled(serverCard, host));
      web.serve(`${host}/tools`, mcpEndpoint(TOOLS));
    }
    expect(namesOf(await assemble(withCard))).toEqual(['tides']);
    for (const typed of [alone, `${alone}/.well-known/mcp/server-card.json`]) {
      const doc = await assemble(typed);
      expect([doc.subject.name, doc.sources[0].id, namesOf(doc)]).toEqual(['Berths', 'server-card', ['tides']]);
      expect(doc.sections.asked.interfaces.map(({ name }) => name)).toEqual(['mcp']);
    }
  });

  test.each([
    [{ type: 'mcp', supportedInterfaces: undefined, url: 'https://HOST', mcp: { transport: 'stdio' } }],
    [{ mcp: 'https://HOST/.well-known/mcp.json' }],
    [{ mcp: true }],
  ])('and not in %j', async (members) => {
    const host = newHost();
    servePlain(web, filled(members, host), host);
    expect(exchange(await assemble(host), 'tools/list')).toBeUndefined();
  });

  test('on another site, and is listed and not asked', async () => {
    const doc = await beside(status(404), { mcpEndpoint: 'https://elsewhere.test/mcp' });
    expect([exchange(doc, 'tools/list').state, requestsTo('elsewhere.test')]).toEqual(['declared', []]);
    expect(doc.notes[0].text).toMatch(/^No probe was sent to its MCP server: .*another site/);
  });
});

describe('asking', () => {
  test.each([
    ['a 500', status(500), 'failed'],
    ['a web page', '<!doctype html><p>Welcome', 'failed'],
    ['a dropped connection', (_request, response) => void response.destroy(), 'failed'],
    ['a 401', status(401), 'declared'],
    ['a 429', status(429), 'declared'],
    ['a redirect to another site', status(307, { location: 'https://elsewhere.test/mcp' }), 'declared'],
    ['something else', { hello: 'there' }, 'declared'],
    ['no list', mcpEndpoint(() => undefined), 'declared'],
  ])("and getting %s leaves it %3$s, and the agent's own answer alone", async (_name, endpoint, state) => {
    const doc = await beside(endpoint);
    expect([exchange(doc, 'tools/list').state, namesOf(doc)]).toEqual([state, undefined]);
    expect([answerOf(doc, answering).values[0].text, requestsTo('elsewhere.test')]).toEqual(['Confirmed', []]);
  });

  test('an older server that crashes on the current opening still gives its list', async () => {
    const older = mcpEndpoint(TOOLS);
    const doc = await beside((request, response) =>
      (request.body.includes('server/discover') ? status(500) : older)(request, response),
    );
    expect(namesOf(doc)).toEqual(['tides']);
  });

  test('a server that holds its stream open, and asks things of us in it, is left once it has answered', async () => {
    const plain = mcpEndpoint(TOOLS);
    const doc = await beside((request, response) => {
      const answer = plain(request, response);
      const ours = { jsonrpc: '2.0', id: answer?.id, method: 'sampling/createMessage', params: {} };
      if (answer) response.writeHead(200, { 'content-type': 'text/event-stream' });
      for (const message of answer ? [ours, answer] : []) response.write(`data: ${JSON.stringify(message)}\r\n\r\n`);
    });
    expect(namesOf(doc)).toEqual(['tides']);
    expect(posted(doc.host).sort()).toEqual([
      'GetTask',
      'initialize',
      'notifications/initialized',
      'server/discover',
      'tools/list',
    ]);
  });

  test('a tool that is out of shape costs only itself, and a hint that is left out is not filled in', async () => {
    const doc = await beside(
      mcpEndpoint([7, { name: 'bare' }, toolNamed('odd', { annotations: { readOnlyHint: 'yes' } })]),
    );
    expect(doc.sections.sells.tools.map(({ inputs_digest, ...tool }) => [tool, Boolean(inputs_digest)])).toEqual([
      [{ name: 'bare' }, false],
      [{ name: 'odd', does: 'Looks up odd.' }, true],
    ]);
  });

  const paged = (pages, size, members) =>
    mcpEndpoint((cursor = '0') => ({
      tools: Array.from({ length: size }, (_, index) => toolNamed(`t${cursor}-${index}`, members)),
      nextCursor: Number(cursor) + 1 < pages ? String(Number(cursor) + 1) : undefined,
    }));
  test.each([
    ['5 pages', paged(5, 3), 15, undefined],
    ['no end', paged(Infinity, 3), 60, /at most 20 pages/],
    ['too many tools', paged(3, 700), 1000, /1,000 tools/],
    ['too many bytes', paged(9, 1, { inputSchema: { title: 'x'.repeat(600_000) } }), 3, /past the limit/],
    ['a cursor that repeats', mcpEndpoint((cursor) => ({ tools: cursor ? [] : TOOLS, nextCursor: 'a' })), 1, /goes on/],
    [
      'a page that fails',
      mcpEndpoint((cursor, response) => (cursor ? status(503)({}, response) : { tools: TOOLS, nextCursor: 'a' })),
      1,
      /503/,
    ],
  ])('for a list with %s reads within the limits, and says where it stopped', async (_name, endpoint, count, why) => {
    const doc = await beside(endpoint);
    expect([exchange(doc, 'tools/list').state, namesOf(doc).length]).toEqual(['confirmed', count]);
    expect(doc.unread.map((one) => one.why)).toEqual(why ? [expect.stringMatching(why)] : []);
  });

  const nested = (depth) => (depth === 0 ? {} : { inner: nested(depth - 1) });
  test.each([
    ['a list that is too deep', mcpEndpoint([toolNamed('a', { inputSchema: nested(40) })]), 'depth of nesting'],
    ['an opening with no name', mcpEndpoint(TOOLS, { serverInfo: undefined }), 'official client does not accept'],
  ])('and getting %s does not say that it gave no list', async (_name, endpoint, why) => {
    expect(source(await beside(endpoint), 'probe-mcp').what).toContain(why);
  });

  test('for a long list leaves room for a page of its site that comes late', async () => {
    const host = newHost();
    const description = 'a'.repeat(1_900_000);
    const listed = Promise.withResolvers();
    servePlain(web, { mcpEndpoint: `https://${host}/tools` }, host);
    web.serve(
      `${host}/tools`,
      mcpEndpoint((cursor, response) => {
        if (cursor) response.on('close', () => setTimeout(listed.resolve, 200));
        return { tools: [toolNamed(cursor ?? 'first', { description })], nextCursor: 'second' };
      }),
    );
    web.serve(`${host}/llms.txt`, () => listed.promise.then(() => 'We keep your bookings for 90 days.'));
    const doc = await assemble(host);
    expect([namesOf(doc), doc.passages.map(({ topic }) => topic)]).toEqual([['first'], ['retention']]);
  });

  test("a card's word on credentials holds for its own endpoint, and not for a server that it mentions", async () => {
    const host = newHost();
    servePlain(web, { ...REQUIRES_BEARER, ...endpointAt(`https://${host}/mcp`, 'MCP') }, host);
    web.serve(`${host}/mcp`, mcpEndpoint(TOOLS));
    expect(noteCodes(await assemble(host))).toEqual(['answered_without_credentials']);
    expect(source(await beside(mcpEndpoint(TOOLS), REQUIRES_BEARER), 'probe-mcp').what).not.toContain('credentials');
  });

  test("a server that is more open than its own card says does not mark the agent's endpoint", async () => {
    const { host, url } = servePlain(web);
    const authentication = { required: true, schemes: ['bearer'] };
    web.serve(`${host}/.well-known/mcp.json`, { name: 'Berths', serverUrl: `${url}/mcp`, authentication });
    web.serve(`${host}/mcp`, mcpEndpoint(TOOLS));
    const doc = await assemble(host);
    expect([noteCodes(doc), answerOf(doc, answering).values[0].text]).toEqual([
      ['answered_without_credentials'],
      'Confirmed',
    ]);
  });

  test('an endpoint that is given as A2A and speaks only MCP is said to', async () => {
    const host = newHost();
    servePlain(web, endpointAt(`https://${host}/mcp`), host);
    web.serve(`${host}/mcp`, mcpEndpoint(TOOLS));
    expect(answerOf(await assemble(host), answering).values[0].text).toBe('Confirmed as MCP, not as A2A');
  });
});
