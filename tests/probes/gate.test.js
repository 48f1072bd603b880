// Quotes and challenges, as servers really write them.
import { describe, expect, test } from 'vitest';
import { searchKeysFor, searchKeysOf } from '../../src/comparison/search-keys.ts';
import { readChallenges } from '../../src/formats/http-challenge/index.ts';
import { answerOf } from '../../src/topics/answer.ts';
import { auth } from '../../src/topics/auth.ts';
import { price } from '../../src/topics/price.ts';
import { judgeRequirements, parseRequirements } from '../../src/topics/requirements.ts';
import { a2aEndpoint, newHost, quoting, REQUIRES_BEARER, servePlain, USDC_ON_BASE } from '../support/agents.js';
import { exchange, noteCodes, source, useReader } from '../support/reader.js';
import { status } from '../support/web.js';

const { web, assemble } = useReader();

function answeredWith(endpoint, members, options) {
  const { host } = servePlain(web, members);
  web.serve(`${host}/a2a`, endpoint);
  return assemble(host, options);
}
const results = (doc, line) =>
  judgeRequirements({ doc, origin: 'assembled' }, parseRequirements(line)).map(({ result }) => result);
const isFoundBy = (doc, filters) =>
  searchKeysOf(filters).every((key) => searchKeysFor(doc, doc.subject.id).includes(key));
const challenging = (header, code = 401) => status(code, { 'www-authenticate': header });
const inHeader = (quote) => status(402, { 'payment-required': btoa(JSON.stringify(quote)) }, '{}');

describe('a quote', () => {
  const OTHER = `0x${'2'.repeat(40)}`;
  test.each([
    [quoting({}), '0.05 USDC'],
    [quoting({ maxAmountRequired: 1 }), '0.000001 USDC'],
    [quoting({ scheme: 'upto', maxAmountRequired: '2000000' }), 'up to 2 USDC'],
    [quoting({ asset: USDC_ON_BASE.toLowerCase() }), '0.05 USDC'],
    [inHeader({ accepts: [{ network: 'eip155:8453', asset: USDC_ON_BASE, amount: '10000000' }] }), '10 USDC'],
    [
      quoting({ asset: OTHER, extra: { name: 'USDC', decimals: 6 } }),
      `50,000 atomic units of an unknown asset (${OTHER} on eip155:8453)`,
    ],
    [quoting({ network: 'polygon' }), expect.stringMatching(/^50,000 atomic units of an unknown asset/)],
    [quoting({ asset: 'USDC' }), expect.stringMatching(/^50,000 atomic units of an unknown asset/)],
  ])('%# states a price', async (endpoint, words) => {
    const [value] = answerOf(await answeredWith(endpoint), price).values;
    expect(value.text.split(', quoted for the request that we sent')).toEqual([words, '']);
  });

  test.each([
    ['a decimal amount', quoting({ maxAmountRequired: '0.05' }), 'unread'],
    ['a negative amount', quoting({ maxAmountRequired: -5 }), 'unread'],
    ['an amount that has lost digits', quoting({ maxAmountRequired: 2 ** 60 }), 'unread'],
    ['a header that is not base64', status(402, { 'payment-required': '%%%' }), 'unread'],
    ['no quote at all', status(402), 'not_stated'],
    [
      'a quote with another status',
      () => ({ accepts: [{ network: 'base', asset: USDC_ON_BASE, amount: '1' }] }),
      'not_stated',
    ],
  ])('with %s states none', async (_name, endpoint, state) => {
    expect(answerOf(await answeredWith(endpoint), price).state).toBe(state);
  });

  test('in a header that is past our limit is not held against the endpoint', async () => {
    const doc = await answeredWith(inHeader({ accepts: [], extensions: 'a'.repeat(20_000) }));
    expect([exchange(doc, 'GetTask').state, source(doc, 'probe-task').what]).toEqual([
      'declared',
      expect.stringContaining('size of headers'),
    ]);
  });

  test('that is missing from a 402 still casts doubt on "free"', async () => {
    const free = { pricing: { model: 'free' } };
    expect(results(await answeredWith(a2aEndpoint(), free), 'price<=0')).toEqual(['met']);
    expect(results(await answeredWith(status(402), free), 'price<=0')).toEqual(['unknown']);
  });

  test('can fail a ceiling alone, and meets one only beside a price for the work', async () => {
    const ceilings = 'price, price<=0.02 USDC, price<=1 USDC';
    expect(results(await answeredWith(quoting({})), ceilings)).toEqual(['met', 'not_met', 'unknown']);
    const claimed = await answeredWith(quoting({}), { pricing: { amount: '0.01', currency: 'USDC' } });
    expect(results(claimed, ceilings)).toEqual(['met', 'not_met', 'met']);
  });
});

describe('a challenge', () => {
  test.each([
    ['Bearer', [{ scheme: 'Bearer' }]],
    ['Basic realm="a, Bearer b", charset="UTF-8"', [{ scheme: 'Basic' }]],
    [
      'Negotiate YWJj==, Bearer realm = "x" , scope="read write"',
      [{ scheme: 'Negotiate' }, { scheme: 'Bearer', scopes: ['read', 'write'] }],
    ],
    [
      'Bearer error="a \\"b\\", c", resource_metadata=https://a.test/m',
      [{ scheme: 'Bearer', metadata: 'https://a.test/m' }],
    ],
    ['Bearer error_description="use scope=admin"', [{ scheme: 'Bearer' }]],
    ['Bearer error_description=No token, try again', [{ scheme: 'Bearer' }]],
    ['Bearer token required', [{ scheme: 'Bearer' }]],
    ['Please log in', []],
    ['Public realm="x"', []],
    ['realm="x"', []],
    ['', []],
  ])('%s is read', (header, challenges) => expect(readChallenges(header)).toEqual(challenges));

  test('for a bearer token does not contradict a card that says OAuth, and one for Basic does', async () => {
    const oauth = {
      securitySchemes: { login: { oauth2SecurityScheme: {} } },
      securityRequirements: [{ schemes: { login: {} } }],
    };
    expect(results(await answeredWith(challenging('Bearer'), oauth), 'auth=oauth2, auth=none')).toEqual([
      'met',
      'not_met',
    ]);
    expect(results(await answeredWith(challenging('Basic'), oauth), 'auth=oauth2')).toEqual(['unknown']);
    expect(results(await answeredWith(challenging('Bearer')), 'auth=bearer, auth=oauth2')).toEqual(['met', 'unknown']);
  });

  test.each([challenging('Bearer'), status(401)])('stands against a card that says none is needed', async (gate) => {
    const doc = await answeredWith(gate, { securityRequirements: [{}] });
    expect(source(doc, 'probe-task').what).toContain('though its card says that none are needed');
    expect([results(doc, 'auth=none'), isFoundBy(doc, { auth: 'none' })]).toEqual([['unknown'], false]);
    expect(isFoundBy(await answeredWith(a2aEndpoint(), { securityRequirements: [{}] }), { auth: 'none' })).toBe(true);
  });

  test("from an MCP server that the card names is that server's, and settles nothing of the agent", async () => {
    const host = newHost();
    servePlain(web, { mcpEndpoint: `https://${host}/mcp` }, host);
    web.serve(`${host}/mcp`, challenging('Bearer resource_metadata="/metadata"'));
    web.serve(`${host}/metadata`, { resource: `https://${host}/mcp`, authorization_servers: ['https://login.test'] });
    const doc = await assemble(host);
    expect(answerOf(doc, auth).values.map(({ text }) => text)).toEqual([
      'OAuth 2, with tokens from https://login.test, for its MCP server',
      'Bearer token, asked for by its MCP server',
    ]);
    expect(results(doc, 'auth=none, auth=oauth2|bearer')).toEqual(['unknown', 'unknown']);
    expect(isFoundBy(doc, { auth: 'bearer' })).toBe(false);
  });

  test("is not read into a firewall's 403 or a bare 401", async () => {
    const blocked = await answeredWith(status(403, {}, '<html>Blocked</html>'), REQUIRES_BEARER);
    expect(source(blocked, 'probe-task').demanded).toBeUndefined();
    expect(answerOf(await answeredWith(status(401)), auth).state).toBe('not_stated');
  });

  test.each([
    ['is about another resource', { resource: 'https://bank.test/', authorization_servers: ['https://bank.test'] }],
    ['is down', status(503)],
  ])('whose metadata %s gives only its scheme', async (_name, metadata) => {
    web.serve('login.test/metadata', metadata);
    const doc = await answeredWith(challenging('Bearer resource_metadata="https://login.test/metadata"'));
    expect(answerOf(doc, auth).values.map(({ schemes }) => schemes)).toEqual([['bearer']]);
    expect(doc.unread).toMatchObject([{ url: 'https://login.test/metadata' }]);
  });
});

describe('an answer without credentials', () => {
  const { securitySchemes, securityRequirements } = REQUIRES_BEARER;
  test.each([
    [REQUIRES_BEARER, true],
    [{ securitySchemes, security: [{ token: [] }] }, true],
    [{ authentication: { schemes: ['Bearer'] } }, true],
    [{ securitySchemes }, false],
    [{ securitySchemes, securityRequirements: [...securityRequirements, {}] }, false],
    [{ authentication: { type: 'bearer', required: false } }, false],
    [{ skills: [{ id: 'a', name: 'A', securityRequirements }] }, false],
  ])('with %j is noted: %s', async (members, isNoted) => {
    expect(noteCodes(await answeredWith(a2aEndpoint(), members)).includes('answered_without_credentials')).toBe(
      isNoted,
    );
  });

  test("is not noted of a dead endpoint, or where the machine's own user sent a token", async () => {
    expect(noteCodes(await answeredWith(status(502), REQUIRES_BEARER))).toEqual([]);
    const { url } = servePlain(web, REQUIRES_BEARER);
    expect(noteCodes(await assemble(url, { trust: { origin: url, headers: { authorization: 'Bearer x' } } }))).toEqual(
      [],
    );
  });
});
