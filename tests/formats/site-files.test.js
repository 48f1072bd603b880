// The files for programs that stand beside a card: OpenAPI, x402, MCP, OAuth and the API catalog.
import { describe, expect, test } from 'vitest';
import { newHost, serveSigned } from '../support/agents.js';
import { answer, judged, KEPT, lookedAt, policy, siteReader, siteSources } from '../support/pages.js';
import { useReader } from '../support/reader.js';

const reader = useReader();
const readSite = siteReader(reader);
const texts = (doc, topic) => answer(doc, topic).values.map(({ text }) => text);
const said = (doc, topic) => (texts(doc, topic).length > 0 ? texts(doc, topic) : answer(doc, topic).state);

const SCHEMES = {
  token: { type: 'http', scheme: 'bearer' },
  key: { type: 'apiKey', in: 'header', name: 'X-Key' },
  pay: { type: 'apiKey', in: 'header', name: 'PAYMENT-SIGNATURE' },
};
const api = (operations, members) => ({
  openapi: '3.1.0',
  info: { title: 'Tides' },
  paths: Object.fromEntries(operations.map((operation, index) => [`/p${index}`, { get: operation }])),
  ...members,
});
const needs = (...names) => ({ security: names.map((name) => (name ? { [name]: [] } : {})) });
const secured = (operations, members) => api(operations, { components: { securitySchemes: SCHEMES }, ...members });

describe('OpenAPI', () => {
  test.each([
    ['a default', secured([{}, needs()], needs('token')), ['Bearer token']],
    ['an optional default', secured([{}], needs('key', '')), ['API key', 'None needed']],
    ['what most operations need', secured([needs('key'), needs('key'), {}]), ['API key']],
    ['an empty default', api([{}], needs()), ['None needed']],
    ['every operation open', api([needs(), needs()]), ['None needed']],
    [
      'Swagger 2',
      { swagger: '2.0', paths: {}, securityDefinitions: { b: { type: 'basic' } }, ...needs('b') },
      ['HTTP Basic'],
    ],
    ['schemes that are only defined', secured([{}]), 'in_prose'],
    ['one guarded operation among many', secured([needs('key'), {}, {}], needs()), 'in_prose'],
    ['operations that differ', secured([needs('key'), needs('token')]), 'in_prose'],
    ['an open health check', api([needs(), {}]), 'not_stated'],
    ['a payment header', api([needs('pay')], { components: { securitySchemes: { pay: SCHEMES.pay } } }), 'not_stated'],
  ])('credentials: %s', async (_, file, expected) => {
    expect(said(await readSite({ '/openapi.json': file }), 'auth')).toEqual(expected);
  });

  test.each([
    [[{ 'x-price-usd': 0.01 }], ['0.01 USD, for GET /p0']],
    [
      [{ 'x-payment-info': { protocols: ['x402'], price: { mode: 'fixed', currency: 'USD', amount: '0.02' } } }],
      ['0.02 USD, for GET /p0'],
    ],
    [[{ 'x-payment-info': { pricingMode: 'fixed', price: '0.02' } }], 'in_prose'],
    [[{ 'x-price-usd': 0 }, {}], 'in_prose'],
    [[{ parameters: [{ name: 'price', example: '$5' }], responses: { 200: { price: '$5' } } }], 'not_stated'],
  ])('prices: %j', async (operations, expected) => {
    expect(said(await readSite({ '/openapi.json': api(operations) }), 'price')).toEqual(expected);
  });

  test('more prices than a document can quote meet no requirement', async () => {
    const doc = await readSite({
      '/openapi.json': api(Array(2000).fill({ 'x-price-usd': 0.01, summary: 'Tides. '.repeat(100) })),
    });
    expect([answer(doc, 'price').state, judged(doc, 'price<=1 USD').result]).toEqual(['stated', 'unknown']);
  });

  test('YAML is quoted by pointer, and its terms are followed', async () => {
    const yaml = `openapi: 3.0.3
x-shared: &shared
  security: [{ token: [] }]
info:
  termsOfService: /legal
  description: >
    The rate limit is
    60 requests per minute.
paths:
  /a:
    get:
      <<: *shared
components: { securitySchemes: { token: { type: http, scheme: bearer } } }`;
    const doc = await readSite({ '/openapi.yaml': yaml, '/legal': policy() });
    expect(answer(doc, 'limits').passages).toMatchObject([
      { pointer: '/info/description', text: 'The rate limit is 60 requests per minute.' },
    ]);
    expect([
      texts(doc, 'auth'),
      doc.sections.identity.terms_of_service,
      answer(doc, 'retention').passages[0].text,
    ]).toEqual([['Bearer token'], '/legal', KEPT]);
  });

  const doubling = Array.from({ length: 25 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join('\n');
  test.each([
    ['aliases that double', `a0: &a0 [x]\n${doubling}`, 'limit'],
    ['one long text many times', `a: &a ${'x'.repeat(100_000)}\nb: [${Array(5000).fill('*a').join()}]`, 'limit'],
    ['an alias of itself', 'a: &a [*a]', /limit|YAML/],
    ['broken syntax', 'a: [', 'YAML'],
  ])('YAML with %s could not be read', async (_, rest, why) => {
    const doc = await readSite({ '/openapi.yaml': `openapi: 3.0.3\npaths: {}\n${rest}` });
    expect(doc.unread).toMatchObject([{ kind: 'agentdoc:openapi', why: expect.stringMatching(why) }]);
  });
});

describe('an x402 manifest', () => {
  const usdc = { scheme: 'exact', network: 'base', asset: '0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913' };
  test.each([
    [
      { x402Version: 1, items: [{ resource: '/a', accepts: [{ ...usdc, maxAmountRequired: '15000' }] }] },
      ['0.015 USDC, for /a'],
    ],
    [{ endpoints: [{ path: '/a', method: 'GET', price: '$0.01' }] }, ['0.01 USD, for /a']],
    [{ endpoints: { '/a': { price: '0.01 USDC' } } }, ['0.01 USDC, for /a']],
    [{ version: 1, resources: ['https://a.test/a'] }, 'not_stated'],
  ])('%j', async (manifest, expected) => {
    expect(said(await readSite({ '/.well-known/x402': manifest }), 'price')).toEqual(expected);
  });

  test("comes after signed terms, and borrows nobody's signature", async () => {
    const { host } = serveSigned(reader.web);
    reader.web.serve(`${host}/.well-known/x402`, { endpoints: [{ path: '/a', price: '$0.01' }] });
    const { values } = answer(await reader.assemble(host), 'price');
    expect(values.map(({ source, signed }) => [source, signed])).toEqual([
      ['terms', true],
      ['x402', false],
    ]);
  });
});

test('JSON where a pricing page would stand gives prices, unless it is a whole catalogue', async () => {
  const list = (length) => ({
    '/pricing': { pricing: Object.fromEntries(Array.from({ length }, (_, n) => [`/p${n}`, '$1'])) },
  });
  expect(said(await readSite(list(1)), 'price')).toEqual(['1 USD, for /p0']);
  expect(said(await readSite(list(30_000)), 'price')).toBe('in_prose');
});

describe('credentials from several sources', () => {
  const mcp = (authentication) => ({
    '/.well-known/mcp/server-card.json': { serverInfo: { name: 'tides' }, authentication },
  });
  const bearerCard = { securitySchemes: { token: SCHEMES.token }, ...needs('token') };

  test('a source fills what the card leaves out', async () => {
    const doc = await readSite(mcp({ required: true, schemes: ['bearer', 'oauth2'] }));
    expect([doc.sections.access.schemes.length, judged(doc, 'auth=oauth2').result]).toEqual([2, 'met']);
  });

  test('where they differ, each is shown, and a requirement needs them all', async () => {
    const doc = await readSite(mcp({ type: 'none' }), bearerCard);
    expect(answer(doc, 'auth').values.map(({ text, source }) => `${text}: ${source}`)).toEqual([
      'Bearer token: card',
      'None needed: mcp-card',
    ]);
    const results = ['none', 'bearer', 'none|bearer', 'oauth2'].map((wanted) => judged(doc, `auth=${wanted}`).result);
    expect(results).toEqual(['unknown', 'unknown', 'met', 'not_met']);
    expect(judged(doc, 'auth=none').why).toBe('Bearer token; another source says: None needed.');
  });

  test('a file that could not be read leaves what the card states standing', async () => {
    const doc = await readSite({ '/openapi.json': '{"openapi": "3.1' }, bearerCard);
    expect([doc.unread.length, judged(doc, 'auth=bearer').result]).toEqual([1, 'met']);
  });

  test.each([
    [
      'oauth-protected-resource',
      { resource: 'https://a.test', authorization_servers: ['https://a.test'] },
      ['OAuth 2, with tokens from https://a.test'],
    ],
    [
      'oauth-protected-resource',
      { resource: 'https://a.test', authorization_servers: [], bearer_methods_supported: ['header'] },
      'not_stated',
    ],
    ['oauth-authorization-server', { issuer: 'https://a.test', token_endpoint: 'https://a.test/token' }, 'in_prose'],
  ])('%s: %j', async (file, metadata, expected) => {
    expect(said(await readSite({ [`/.well-known/${file}`]: metadata }), 'auth')).toEqual(expected);
  });
});

test("an API catalog leads to the site's own descriptions and policies, and no further", async () => {
  const host = newHost();
  const linkset = [
    {
      'service-desc': [{ href: '/spec/openapi.json' }, { href: 'https://other.test/openapi.json' }],
      'privacy-policy': [{ href: `https://${host}/p` }],
      'service-doc': [{ href: '/guide' }],
    },
  ];
  const doc = await readSite(
    { '/.well-known/api-catalog': { linkset }, '/spec/openapi.json': api([]), '/p': policy() },
    {},
    host,
  );
  expect(siteSources(doc)).toEqual(['api-catalog', 'openapi', 'privacy-page']);
  expect(['/guide', 'other.test/openapi.json'].map((end) => lookedAt(doc, end).not_followed)).toEqual([true, true]);
});
