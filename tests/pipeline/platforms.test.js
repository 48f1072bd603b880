// From an endpoint, a registration file or a directory's record to the agent's own card, and never to another's.
import { describe, expect, test } from 'vitest';
import { parseAddress } from '../../src/addresses/typed-address.ts';
import { gatherContextFor } from '../../src/app/documents/assemble.ts';
import { signCard } from '../../src/formats/a2a/signature/sign.ts';
import { discover } from '../../src/pipeline/discover.ts';
import { a2aEndpoint, cardFor, cardUrl, newHost, newSigner, servePlain, serveSigned } from '../support/agents.js';
import { testApp } from '../support/helpers.js';
import { endpointAt, exchange, noteCodes, source, useReader } from '../support/reader.js';
import { status } from '../support/web.js';

const { web, assemble, publish, refusal, requestsTo } = useReader();
const CARD = '/.well-known/agent-card.json';
const quietly = { probing: 'none' };
const postOnly = (answer) => (request, response) => (request.body ? answer : status(404))(request, response);
const posts = (host) => requestsTo(host).filter(({ method }) => method === 'POST');

describe('a typed endpoint', () => {
  test.each([
    ['Vertex AI', '/v1beta1/reasoningEngines/17/a2a', '/v1beta1/reasoningEngines/17/a2a/v1/card'],
    ['Foundry', '/agents/tides/endpoint/protocols/a2a', '/agents/tides/endpoint/protocols/a2a/agentCard/v1.0'],
    ['LangGraph', '/a2a/0b1c', `${CARD}?assistant_id=0b1c`],
    ['ADK', '/a2a/tides/jsonrpc', `/a2a/tides${CARD}`],
    ['Mastra', '/api/a2a/tides', '/api/.well-known/tides/agent-card.json'],
    ['Bedrock AgentCore', '/runtimes/x/invocations?qualifier=dev', `/runtimes/x/invocations${CARD}?qualifier=dev`],
  ])("on %s leads to its card, past the host's own", async (_, endpoint, card) => {
    const host = newHost();
    const { pathname, search } = new URL(card, 'https://a.test');
    const [own, other] = [cardFor(host, endpointAt(`https://${host}${endpoint}`)), { name: 'Other', skills: [] }];
    web.serve(cardUrl(host), other);
    web.serve(host + pathname, (request) => (request.search === search ? own : other));
    web.serve(host + endpoint.split('?')[0], postOnly(a2aEndpoint()));
    const doc = await assemble(host + endpoint);
    expect([doc.subject.id, doc.notes, exchange(doc, 'GetTask').state]).toEqual([
      `https://${host}${card}`,
      [],
      'confirmed',
    ]);
  });

  test.each([
    ['https://HOST/gateway/rpc/', '/gateway/rpc', false],
    ['/gateway/rpc', '/gateway/rpc', false],
    ['http://localhost:8000/gateway/rpc', '/gateway/rpc', false],
    ['https://HOST/a2a/v1', '/a2a/v1', false],
    ['https://HOST/a2a/v1', '/a2a/v2', true],
    ['https://other.test/gateway/rpc', '/gateway/rpc', true],
    ['https://HOST/rpc?agent=a', '/rpc?agent=b', true],
    ['https://HOST/a2a', '/.well-known/gone/agent-card.json', true],
    ['https://HOST/a2a', '/.well-known/gone.json', true],
  ])('a root card that names %s, found from %s, is only a fallback: %s', async (named, typed, isFallback) => {
    const host = newHost();
    publish(cardFor(host, endpointAt(named.replace('HOST', host))), host);
    const { app } = await testApp(web);
    const found = await discover(gatherContextFor(app), parseAddress(host + typed), { probing: 'none' });
    expect([found.isFallback, noteCodes(found)]).toEqual([isFallback, isFallback ? ['card-from-root'] : []]);
    expect(found.hit.url.searchParams.has('assistant_id')).toBe(false);
  });

  test("on LangGraph, a graph's name leads to the card that names its assistant's id", async () => {
    const host = publish((request, response) => (request.search ? cardFor('a.test') : status(400)(request, response)));
    expect((await assemble(`${host}/a2a/agent`)).subject.id).toBe(`${cardUrl(host)}?assistant_id=agent`);
  });

  // This is how Mastra 1.85 serves a signed card: both versions at one endpoint, and a header with only a key id.
  test("a Mastra server is verified by its site's key set, and asked in the version that it lists first", async () => {
    const [host, signer] = [newHost(), newSigner()];
    const url = `https://${host}/api/a2a/tides`;
    const supportedInterfaces = ['0.3', '1.0'].map((protocolVersion) => ({
      url,
      protocolBinding: 'JSONRPC',
      protocolVersion,
    }));
    web.serve(
      `${host}/api/.well-known/tides/agent-card.json`,
      signCard(cardFor(host, { supportedInterfaces }), signer, { typ: undefined }),
    );
    web.serve(`${host}/.well-known/jwks.json`, { keys: [signer.jwk] });
    web.serve(url, postOnly(a2aEndpoint()));
    const doc = await assemble(url);
    expect([source(doc, 'card').key_publisher, exchange(doc, 'tasks/get').state]).toEqual(['own-site', 'confirmed']);
    expect(posts(host).map(({ headers }) => headers['a2a-version'])).toEqual(['0.3']);
  });

  // These are the answers of @google/adk 2.0.0.
  test.each([
    ['JSONRPC', '/jsonrpc'],
    ['HTTP+JSON', '/rest'],
  ])('a Google ADK server is confirmed over %s', async (preferredTransport, path) => {
    const host = newHost();
    const url = `https://${host}/a2a/tides${path}`;
    web.serve(`${host}/a2a/tides${CARD}`, { name: 'tides', protocolVersion: '0.3.0', url, preferredTransport });
    const error = (task) => ({ code: -32603, message: `Task not found: ${task}` });
    web.serve(
      url,
      postOnly(({ body }) => ({ jsonrpc: '2.0', id: JSON.parse(body).id, error: error(JSON.parse(body).params.id) })),
    );
    web.serve(`${url}/v1/tasks/*`, (request, response) =>
      status(500, {}, JSON.stringify(error(request.path.split('/').at(-1))))(request, response),
    );
    expect(exchange(await assemble(url), 'tasks/get').state).toBe('confirmed');
  });
});

describe('a card behind a login', () => {
  const toLogin = (location) => status(302, { location });
  test.each([
    ['/cards/7', '/cards/7', status(401)],
    ['/team', `/team${CARD}`, status(403)],
    ['/engines/1/a2a', '/engines/1/a2a/v1/card', status(401)],
    ['/a2a/tides/jsonrpc', `/a2a/tides${CARD}`, status(401)],
    ['/.well-known/x/agent-card.json', '/.well-known/x/agent-card.json', status(401)],
    ['/cards/7', '/cards/7', toLogin('/users/sign_in')],
    ['/cards/7.json', '/cards/7.json', toLogin('https://id.test/start?client_id=1')],
    ['/cards/7', '/cards/7', toLogin('https://gate.test/')],
  ])("typed as %s, at %s, is called that and not replaced by the root's (%#)", async (typed, gated, answer) => {
    const { host } = servePlain(web);
    web.serve('gate.test/', '<form><input name="p" type="password"></form>');
    web.serve(host + gated, answer);
    expect((await refusal(host + typed)).message).toMatch(/needs credentials.*behind a login/);
  });

  test.each(['/rpc', '/a2a'])(
    'an endpoint behind one, at %s, leads only to a public card that names it',
    async (path) => {
      const host = newHost();
      publish(cardFor(host, endpointAt(`https://${host}${path}`)), host);
      web.serve(host + path, status(401));
      expect((await assemble(host + path)).notes).toEqual([]);
      publish(cardFor(host, endpointAt(`https://${host}/other`)), host);
      expect((await refusal(host + path)).message).toMatch('needs credentials');
    },
  );

  test('a redirect to a card is followed, whatever its address is called', async () => {
    web.serve('auth.test/login/card', cardFor('a.test'));
    expect((await assemble(publish(toLogin('https://auth.test/login/card')))).subject.name).toBe('Tide Clerk');
  });
});

describe('requests', () => {
  const paths = [
    '',
    '/a2a',
    '/docs/intro',
    '/t/ann/a2a',
    '/api/a2a/tides',
    '/x/card.json',
    '/x/.well-known/agent.json',
  ];
  const toHome = (request, response) =>
    request.path === '/' ? '<html>' : status(302, { location: '/' })(request, response);
  const addsSlash = (request, response) =>
    (request.path.endsWith('/') ? status(404) : status(301, { location: `${request.path}/` }))(request, response);

  test.each([
    ['answers 404', status(404)],
    ['redirects to its home page', toHome],
    ['adds a slash to every address', addsSlash],
  ])('at most 12 reach a host that has no card and %s', async (_, answer) => {
    for (const path of paths) {
      const host = newHost();
      web.serve(`${host}/**`, answer);
      expect((await refusal(host + path)).code).toBe('no_card');
      const { GET = [], POST = [] } = Object.groupBy(requestsTo(host), ({ method }) => method);
      expect(GET.length, path).toBeLessThanOrEqual(12);
      // It may then be asked whether it is an MCP server, in the current revision and in the older ones.
      expect(POST.length, path).toBeLessThanOrEqual(2);
    }
  });

  test.each([
    ['', '', 2],
    [CARD, '', 2],
    ['/team', '/team', 3],
    ['/a2a', '', 7],
    ['/t/ann/a2a', '/t/ann', 9],
  ])('"%s", with its card at the usual place, costs no look at any platform', async (typed, folder, most) => {
    const host = newHost();
    web.serve(host + folder + CARD, cardFor(host));
    await assemble(host + typed, { ...quietly, readSite: false });
    expect(requestsTo(host).length).toBeLessThanOrEqual(most);
  });
});

describe('a record', () => {
  const type = 'https://eips.ethereum.org/EIPS/eip-8004#registration-v1';
  const registering = (endpoint) => ({
    type,
    name: 'Listed',
    capabilities: ['lookup'],
    services: [{ name: 'A2A', endpoint }],
  });
  function served(record, path = '/agents/7') {
    const host = newHost();
    web.serve(host + path, record);
    return host + path;
  }

  test.each([
    ['a registration file', (host) => registering(cardUrl(host))],
    ['one that gives the endpoint', (host) => registering(`https://${host}/a2a`)],
    ['an early one', (host) => ({ name: 'Listed', endpoints: [{ name: 'A2A', endpoint: cardUrl(host) }] })],
    ['a record with no name', (host) => ({ id: 7, agent_card_url: cardUrl(host) })],
    ['a record whose url is the card', (host) => ({ name: 'Listed', url: cardUrl(host) })],
    ["a directory's copy", (host) => cardFor(host, { name: 'Old', wellKnownURI: cardUrl(host) })],
  ])('leads to its card: %s', async (_, record) => {
    const { host } = servePlain(web);
    const doc = await assemble(served(record(host)));
    expect([doc.subject.id, doc.notes, exchange(doc, 'GetTask').state]).toEqual([cardUrl(host), [], 'confirmed']);
  });

  test('is found from its host alone', async () => {
    const [{ host }, registrar] = [servePlain(web), newHost()];
    web.serve(`${registrar}/.well-known/agent-registration.json`, registering(cardUrl(host)));
    expect((await assemble(registrar)).subject.id).toBe(cardUrl(host));
  });

  test("whose card is gone is shown itself, says so, and gets neither a probe nor the root's card", async () => {
    const { host } = servePlain(web);
    const url = `https://${host}/gone/card.json`;
    web.serve(`${host}/record.json`, registering(url));
    const doc = await assemble(`${host}/record.json`);
    expect([doc.subject.name, doc.sections.access?.address, posts(host)]).toEqual(['Listed', undefined, []]);
    expect(doc.unread).toMatchObject([{ kind: 'a2a-card', url }]);
  });

  test('that points at itself, or at one that points back, comes to an end', async () => {
    const [one, other] = [newHost(), newHost()];
    for (const target of [one, other]) {
      publish(registering(cardUrl(target)), one);
      publish(registering(cardUrl(one)), other);
      expect((await assemble(one)).subject.name).toBe('Listed');
    }
    expect([...posts(one), ...posts(other)]).toEqual([]);
  });

  test("a greeting's wrong address does not hide the card in its usual place", async () => {
    const { host } = servePlain(web);
    web.serve(`${host}/a2a`, { name: 'API', agentCard: 'https://nowhere.test/card.json' });
    expect((await assemble(`${host}/a2a`, quietly)).subject.id).toBe(cardUrl(host));
  });

  test('a card at its usual place is not left for a copy that it names', async () => {
    const copy = servePlain(web).host;
    const { host } = servePlain(web, { wellKnownURI: cardUrl(copy) });
    expect([(await assemble(host)).subject.id, requestsTo(copy)]).toEqual([cardUrl(host), []]);
  });

  test('that holds the whole card gives that card, and its signature covers nothing around it', async () => {
    const signer = newSigner();
    const card_data = signCard(cardFor('a.test'), signer, { jwk: signer.jwk });
    const modules = [{ name: 'integration/a2a', data: { card_data } }];
    const doc = await assemble(served({ name: 'org/tides', schema_version: '1.0.0', skills: [{ id: 101 }], modules }));
    expect([doc.subject.name, source(doc, 'card').uncovered]).toEqual([
      'Tide Clerk',
      ['/name', '/schema_version', '/skills', '/modules/0/name'],
    ]);
  });
});

test('repeated header lines on a shared definition are one list, for every agent that names it', async () => {
  const definition = JSON.stringify({ interface: 'interface-twice', exchanges: [{ id: 'ask', asks: 'what?' }] });
  const headers = {
    'cache-control': ['public', 'max-age=600'],
    vary: ['Origin', 'Accept-Encoding'],
    etag: ['"a"', '"a"'],
  };
  web.serve('twice.test/twice.json', status(200, headers, definition));
  for (let run = 0; run < 2; run++) {
    const { host } = serveSigned(web, { descriptor: { interfaces: ['https://twice.test/twice.json'] } });
    expect(exchange(await assemble(host), 'ask').asks).toBe('what?');
  }
  expect(requestsTo('twice.test')).toHaveLength(1);
});
