// What people who fetch, validate and verify agent cards have run into.
import { describe, expect, test } from 'vitest';
import { signCard } from '../../src/formats/a2a/signature/sign.ts';
import { a2aEndpoint, cardFor, cardUrl, newHost, newSigner, servePlain, serveSigned } from '../support/agents.js';
import { status } from '../support/web.js';
import { workerInterface } from '../support/family.js';
import { endpointAt, exchange, fixture, noteCodes, source, useReader } from '../support/reader.js';

const { web, assemble, publish, read, refusal, lint, requestsTo, passMinutes } = useReader();
const rules = async (card) =>
  (await lint(card, newHost())).filter(({ severity }) => severity !== 'info').map(({ rule }) => rule);

describe('finding and fetching', () => {
  test('a card at the older path is found, and the path is named', async () => {
    const host = newHost();
    web.serve(`${host}/.well-known/agent.json`, cardFor(host));
    expect((await assemble(host)).notes[0]).toMatchObject({
      code: 'older-path',
      text: expect.stringContaining('/agent.json'),
    });
  });

  test('the current path comes first', async () => {
    const { host } = servePlain(web);
    web.serve(`${host}/.well-known/agent.json`, cardFor(host, { name: 'Older' }));
    expect((await assemble(host)).subject.name).toBe('Tide Clerk');
  });

  test('a complete card address is requested unchanged', async () => {
    const host = newHost();
    web.serve(`${host}/x/card.json`, cardFor(host));
    await assemble(`https://${host}/x/card.json`, { probing: 'none' });
    expect(requestsTo(host).map(({ path }) => path)).toEqual(['/x/card.json']);
  });

  test('a protected card needs credentials, and pasting is offered', async () => {
    expect((await refusal(publish(status(403)))).message).toMatch(/needs credentials.*paste it/);
  });

  test('CORS headers do not matter', async () => {
    const answer = status(200, { 'access-control-allow-origin': 'https://other.test' }, '{"name":"A"}');
    expect((await assemble(publish(answer))).subject.name).toBe('A');
  });

  test('only web schemes are fetched', async () => {
    expect((await refusal('htp://a.test/card.json')).message).toMatch('not "htp:"');
  });

  test('a chunked card past the limit is cut off, and the limit is named', async () => {
    const endless = (_request, response) => void response.write(Buffer.alloc(512 * 1024 + 1, ' '));
    expect(await refusal(publish(endless))).toMatchObject({
      code: 'over_limit',
      message: expect.stringContaining('512 KB'),
    });
  });

  test('the version header goes with the card request and the probe', async () => {
    const { host } = servePlain(web);
    expect(source(await assemble(host, { readSite: false }), 'card').a2a_version).toBe('1.0');
    expect(new Set(requestsTo(host).map(({ headers }) => headers['a2a-version']))).toEqual(new Set(['1.0']));
  });
});

describe('on the way to a loopback server of our own', () => {
  const guarded = useReader(({ origin }) => ({ AGENTDOC_HOST_MAP: `public.test=${origin}` }));
  const unguarded = useReader(() => ({ AGENTDOC_HOST_MAP: '', AGENTDOC_ALLOW_PRIVATE: '1' }));

  test('https to a plain HTTP port is explained, and never downgraded', async () => {
    const { message } = await unguarded.refusal(unguarded.web.origin.replace('http:', 'https:'));
    expect(message).toMatch('TLS failed. If the server speaks plain HTTP');
    expect(unguarded.web.requests).toEqual([]);
  });

  test('a private address is refused for the card, the key and the probe alike', async () => {
    const { origin } = guarded.web;
    expect((await guarded.refusal(origin)).code).toBe('private_address');
    const card = signCard(cardFor('public.test', endpointAt(origin)), newSigner(), {
      jku: origin.replace('http:', 'https:'),
    });
    const doc = await guarded.assemble(guarded.publish(card, 'public.test'));
    expect(source(doc, 'card')).toMatchObject({
      signature: 'not_checked',
      why: expect.stringContaining('private address'),
    });
    expect(guarded.web.requests.filter(({ host }) => host !== 'public.test')).toEqual([]);
  });
});

describe('reading the card', () => {
  test('a 1.0 card needs no url, and null means absent', async () => {
    const { sections } = await read({ provider: null });
    expect([sections.asked.interfaces[0].version, sections.identity.operator]).toEqual(['1.0', undefined]);
  });

  test("a card is judged by its own version's rules", async () => {
    expect(await rules(fixture('signed-cards/js-eddsa-jku.json'))).not.toContain('missing');
  });

  test('an empty object is no card, and what it lacks is listed', async () => {
    expect((await refusal(cardUrl(publish({})))).message).toMatch(
      /empty JSON object.*"name", with "skills" or an endpoint/,
    );
  });

  test('snake_case is read, and flagged', async () => {
    const card = { name: 'A', supported_interfaces: [{ url: 'https://a.test/x', protocol_binding: 'JSONRPC' }] };
    expect((await assemble(publish(card))).sections.access.address).toBe('https://a.test/x');
    expect(await rules(card)).toContain('old-spelling');
  });

  test('no auth fields means not stated, and never open', async () => {
    const doc = await read();
    expect([doc.sections.access.schemes, doc.not_stated.includes('access.schemes')]).toEqual([undefined, true]);
  });

  const auth = { securitySchemes: { key: { type: 'apiKey' } }, security: [{ key: [] }] };
  test('a 0.3 card keeps its auth and its provider', async () => {
    const { sections } = await read({
      ...auth,
      supportedInterfaces: undefined,
      url: 'https://a.test',
      protocolVersion: '0.3.0',
    });
    expect([sections.access.schemes, sections.identity.operator]).toEqual([
      [{ name: 'key', type: 'apiKey' }],
      'Harbour Office',
    ]);
  });

  test('`security` on a 1.0 card is shown, and its old name is flagged', async () => {
    expect((await read(auth)).sections.access.schemes).toEqual([{ name: 'key', type: 'apiKey' }]);
    expect(await rules(cardFor('a.test', auth))).toContain('requirement-other-version');
  });

  test.each([
    ['http://localhost:8000', 'endpoint-private'],
    ['http://[::]:8080/invoke', 'endpoint-private'],
    ['https://elsewhere.test/a2a', 'endpoint-elsewhere'],
  ])('an endpoint at %s is shown as written, flagged and sent nothing', async (url, rule) => {
    const card = cardFor('a.test', endpointAt(url));
    const doc = await assemble(publish(card));
    expect([doc.sections.access.address, noteCodes(doc)]).toEqual([url, ['not-probed', 'endpoint-elsewhere']]);
    expect(requestsTo(new URL(url).host)).toEqual([]);
    expect(await rules(card)).toContain(rule);
  });
});

describe('signatures', () => {
  test.each([
    ["Python's encoding of accents is tried, and named", 'py1-non-ascii', { payload_form: 'python-1.1' }],
    ['defaults may be left out of the payload', 'js-default-values', { payload_form: 'sdk' }],
    ['required empties may stay in it', 'spec-8-4-1', { payload_form: 'spec' }],
    [
      'schemes that vanish from the payload are not covered',
      'js-server-v1',
      { uncovered: expect.arrayContaining(['/securitySchemes']) },
    ],
    [
      "the key's host is named",
      'js-eddsa-jku',
      { key_origin: 'https://keys.example/jwks.json', key_publisher: 'other-host' },
    ],
    [
      'an unpublished key is not checked',
      'jku-unreachable',
      { signature: 'not_checked', why: expect.stringContaining('404') },
    ],
    ['a well-shaped signature earns nothing', 'tampered-value', { signature: 'failed' }],
    ["another SDK's real output verifies", 'py03-card', { payload_form: 'python-0.3' }],
  ])('%s', async (_, name, expected) => {
    web.serve('keys.example/jwks.json', fixture('signed-cards/jwks.json'));
    expect(source(await assemble(publish(fixture(`signed-cards/${name}.json`))), 'card')).toMatchObject(expected);
  });
});

describe('probing', () => {
  function withEndpoint(answer, host = servePlain(web).host) {
    web.serve(`${host}/a2a`, answer);
    return assemble(host);
  }

  test('a card that is served does not make an endpoint that answers', async () => {
    const doc = await withEndpoint('<html>');
    expect([doc.subject.name, exchange(doc, 'GetTask').state]).toEqual(['Tide Clerk', 'failed']);
  });

  test('each way to fail has its own message', async () => {
    const answers = [status(404), status(405), status(401), status(402), () => undefined];
    const docs = await Promise.all(answers.map((answer) => withEndpoint(answer)));
    const messages = docs.map((doc) => source(doc, 'probe-task').what.split('random id. ')[1]);
    expect([new Set(messages).size, messages.at(-1)]).toEqual([5, 'It did not answer within 5 seconds.']);
  });

  test('a failure is dated, and asking again clears it', async () => {
    const { host } = servePlain(web);
    const { failed_at } = exchange(await withEndpoint(status(502), host), 'GetTask');
    passMinutes(2);
    const later = exchange(await withEndpoint(a2aEndpoint(), host), 'GetTask');
    expect([later.confirmed_at > failed_at, later.failed_at]).toEqual([true, undefined]);
  });

  test('an agent with only gRPC is still shown, with why it was not asked', async () => {
    const doc = await assemble(publish(cardFor('a.test', endpointAt('a.test:443', 'GRPC'))));
    expect([doc.sections.access.transport, doc.notes[0].text]).toEqual([
      'GRPC',
      expect.stringContaining('neither JSON-RPC'),
    ]);
  });

  test("a data part in a task's status is read, and shown as JSON", async () => {
    web.serve('defs.test/worker.json', workerInterface);
    const { host } = serveSigned(web, { descriptor: { interfaces: ['https://defs.test/worker.json'] } });
    const result = { task: { status: { message: { parts: [{ data: { free: true, note: '"soon"' } }] } } } };
    const doc = await withEndpoint(({ body }) => ({ id: JSON.parse(body).id, result }), host);
    expect(source(doc, 'probe-free').what).toContain(String.raw`{"free":true,"note":"\"soon\""}`);
  });
});
