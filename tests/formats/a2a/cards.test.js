// Cards as people publish them.
import { leavesOf } from '../../../src/json/pointer.ts';
import { answerOf } from '../../../src/topics/answer.ts';
import { QUESTIONS } from '../../../src/topics/index.ts';
import { refusals } from '../../../src/topics/refusals.ts';
import { describe, expect, test } from 'vitest';
import { cardFor } from '../../support/agents.js';
import { exchange, isSilent, source, useReader } from '../../support/reader.js';

const { read, paste, assemble, publish } = useReader();
const valuesIn = (part) => leavesOf(part).map(([, value]) => value);
const bare = (members) => paste({ name: 'A', ...members });

test('a plain card is silent on everything that it leaves out', async () => {
  expect((await read()).not_stated).toEqual(
    'identity.acts_for shape role sells.offerings.price access.schemes access.admission refuses reaches leaves configs triggers handling standing'.split(
      ' ',
    ),
  );
});

test('a BOM, CRLF line ends and another order of members change nothing', async () => {
  const card = cardFor('a.test', { name: '潮汐の係', description: 'مواعيد المد' });
  const saved = `\ufeff${JSON.stringify(Object.fromEntries(Object.entries(card).reverse()), null, 2).replaceAll('\n', '\r\n')}`;
  expect((await paste(saved)).sections).toEqual((await paste(card)).sections);
});

test('one bad member costs only itself', async () => {
  const skills = [null, 'Charts', { id: 7, name: 'Tides', tags: 'sea', examples: [{ q: 'Dover' }], inputModes: null }];
  const doc = await read({ skills, provider: null, version: 2, capabilities: { streaming: 'true', extensions: 4 } });
  expect(doc.sections.sells.offerings).toMatchObject([{ name: 'Charts' }, { id: '7', name: 'Tides', tags: ['sea'] }]);
  expect([doc.sections.identity.version, doc.sections.access.capabilities]).toEqual(['2', { streaming: true }]);
  expect(doc.also_stated.map(({ value }) => value)).toContain('Dover');
});

test('half an emoji and an endless number cost only themselves', async () => {
  const doc = await assemble(publish('{"name":"A\\ud83d","skills":[],"size":1e999}'));
  expect([doc.subject.name, doc.also_stated[0].value]).toEqual(['A\ufffd', '1e999']);
});

test.each([
  [{ agent_name: 'Tides' }],
  [{ display_name: 'Tides' }],
  [{ identity: { name: 'Tides' } }],
  [{ agent: { name: 'Tides' } }],
  [{ name: { en: 'Tides', de: 'Gezeiten' } }],
  [{ agentCard: { name: 'Tides' }, listed: true }],
])('the name in %j', async (card) => expect((await paste(card)).subject.name).toBe('Tides'));

test("a registry's entry that repeats the name is read through to the card", async () => {
  const doc = await paste({ name: 'Tide Clerk', card: cardFor('a.test') });
  expect(doc.sections.access.address).toBe('https://a.test/a2a');
});

test.each([
  [{ provider: 'Port' }],
  [{ provider: { name: 'Port' }, author: 'Ann' }],
  [{ provider: { organization: { name: 'Port' } } }],
  [{ provider: { url: 'https://a.test' }, owner: { name: 'Port' } }],
  [{ author: 'Port' }],
  [{ identity: { organization: 'Port' } }],
])('the operator in %j', async (card) => expect((await bare(card)).sections.identity.operator).toBe('Port'));

test.each([
  [{ skills: { tides: { description: 'Times.' } } }],
  [{ skills: ['tides'] }],
  [{ skills: [], tools: [{ name: 'tides' }] }],
  [{ capabilities: ['streaming', 'tools', 'tides'] }],
  [{ capabilities: { streaming: true, skills: [{ id: 'tides' }] } }],
  [{ commands: { tides: 'Gives the times.' } }],
  [
    {
      services: [
        { name: 'web', endpoint: 'https://a.test' },
        { name: 'tides', description: 'Times.' },
      ],
    },
  ],
])('the work in %j', async (card) => {
  expect((await bare(card)).sections.sells.offerings.map(({ id, name }) => id ?? name)).toEqual(['tides']);
});

describe('endpoints', () => {
  const url = 'https://a.test/x';
  test.each([
    [{ url, skills: [], authentication: { schemes: ['Bearer'] } }, '0.1'],
    [{ url, protocolVersion: '0.2.9' }, '0.2'],
    [{ url, protocol_version: '0.3.0', preferred_transport: 'json-rpc' }, '0.3'],
    [{ url, skills: [], protocol: 'a2a+mcp' }, '0.2'],
    [{ supported_interfaces: [{ url, transport: 'REST' }] }, '1.0'],
    [{ endpoints: { a2a: url }, protocolVersion: 'A2A/0.3' }, '0.3'],
    [{ services: [{ name: 'A2A', endpoint: url }] }, '0.2'],
    [{ url, skills: [], type: 'mcp' }, undefined],
    [{ base_url: url }, undefined],
  ])('%j speaks A2A %s', async (card, version) => {
    const { access, asked } = (await bare(card)).sections;
    expect([access.address, asked?.interfaces[0].version]).toEqual([url, version]);
  });

  test('an address in a field of its own is quoted, and not taken for an A2A endpoint', async () => {
    const { access } = (await bare({ communication: { endpoints: [{ type: 'http', url }] } })).sections;
    expect(valuesIn(access.own_words.endpoints)).toContain(url);
    expect(access.address).toBeUndefined();
  });

  test('optional operations are listed only where the card declares them', async () => {
    expect(exchange(await read(), 'SendStreamingMessage')).toBeUndefined();
    expect(exchange(await read({ capabilities: { streaming: true } }), 'SendStreamingMessage').state).toBe('declared');
  });
});

describe('auth', () => {
  const securitySchemes = { key: { type: 'apiKey' }, tls: { mtlsSecurityScheme: {} }, spare: { type: 'http' } };

  test('alternatives, schemes needed together, anonymous access and unused schemes stay apart', async () => {
    const { access } = (await read({ securitySchemes, security: [{ key: ['read'], tls: [] }, {}] })).sections;
    expect(access.schemes).toEqual([
      {
        all_of: [
          { name: 'key', type: 'apiKey', scopes: ['read'] },
          { name: 'tls', type: 'mutualTLS' },
        ],
      },
      { type: 'none' },
    ]);
    expect(access.other_schemes).toEqual([{ name: 'spare', type: 'http' }]);
  });

  test.each([
    [{ authentication: 'bearer' }],
    [{ auth: { methods: [{ type: 'bearer' }] } }],
    [{ security: { bearer: [] } }],
    [{ auth_type: 'bearer' }],
    [{ capabilities: { authentication: ['bearer'] } }],
    [{ securitySchemes: { s: { scheme: { $case: 'httpAuthSecurityScheme', value: { scheme: 'bearer' } } } } }],
  ])('is stated by %j', async (card) =>
    expect(valuesIn((await read(card)).sections.access.schemes)).toContain('bearer'),
  );

  test.each([[{ security: [] }], [{ authentication: null }], [{ author: 'Ann' }], [{ security: { audited: true } }]])(
    'is not stated by %j',
    async (card) => expect((await read(card)).not_stated).toContain('access.schemes'),
  );
});

describe("a topic in a field of the card's own", () => {
  const extension = (uri, params) => ({ capabilities: { extensions: [{ uri, params }] } });
  test.each([
    ['price', '3 EUR', (said) => ({ metadata: { costPerRequest: said } })],
    ['price', '3 EUR', (said) => ({ endpoints: [{ path: '/a', price: said }] })],
    ['price', '3 EUR', (said) => ({ skills: [{ id: 'a', price: said }] })],
    ['price', '3 EUR', (said) => extension('https://a.test/ext/pricing/v1', { amount: said })],
    ['retention', '9 days', (said) => ({ dataRetention: said })],
    ['retention', '9 days', (said) => ({ privacy: { deleted_after: said } })],
    ['region', 'Norway', (said) => ({ privacy: { region: said } })],
    ['training', false, (said) => ({ usedForTraining: said })],
    ['limits', '9 calls per hour', (said) => ({ rateLimit: said })],
  ])('%s is stated by %j, in prose without a value, and silent as a placeholder (%#)', async (name, value, card) => {
    const topic = QUESTIONS.find((one) => one.name === name);
    const answerTo = async (said) => answerOf(await read(card(said)), topic);
    expect(await answerTo(value)).toMatchObject({ state: 'stated', values: [{ source: 'card' }], passages: [] });
    const prose = { source: 'card', text: 'depends on the plan', heading: expect.any(String) };
    expect(await answerTo(prose.text)).toMatchObject({ state: 'in_prose', values: [], passages: [prose] });
    expect(await answerTo('TBD')).toMatchObject({ state: 'not_stated', values: [], passages: [] });
  });

  test.each([{ whenToUse: { do_not_use_when: ['said'] } }, { limitations: 'said' }])('%j is a refusal', async (card) =>
    expect(answerOf(await read(card), refusals).values).toMatchObject([{ text: 'said' }]),
  );

  test.each([
    ['sells.offerings.price', { description: 'Costs 5 euros a call.' }],
    ['sells.offerings.price', { pricing: {}, price: null }],
    ['sells.offerings.price', { capabilities: { payments: true } }],
    [
      'sells.offerings.price',
      { skills: [{ id: 'price', inputSchema: { properties: { price: { type: 'number' } } } }] },
    ],
    ['sells.offerings.price', { tools: { get_price: 'Looks one up.' }, price_feeds: ['gold'] }],
    ['sells.offerings.price', { endpoints: { pricing: '/pricing' } }],
    ['sells.offerings.price', extension('https://pricing.test/ext/payments/v1', { roles: ['merchant'] })],
    ['handling.retention_max_days', { capabilities: { customerRetention: true } }],
    ['handling.retention_max_days', { privacyPolicyUrl: 'https://a.test/privacy' }],
    ['role', { role: 'assistant', skills: [{ id: 'role-finder' }] }],
  ])('does not state %s: %j', async (path, members) => expect(isSilent(await read(members), path)).toBe(true));

  test('where one skill has a price, the silence names the other', async () => {
    const { not_stated } = await read({ skills: [{ id: 'a', price_usd: 0 }, { id: 'b' }] });
    expect(not_stated.filter((path) => path.startsWith('sells'))).toEqual(['sells.offerings.b.price']);
  });

  test("limits, contact and framework are quoted, and a source's keys never become ours", async () => {
    const { identity, access, sells } = (
      await read({
        rate_limit: '9 an hour',
        contact: 'a@a.test',
        agentFramework: 'loom',
        pricing: { tier: 'gold', amount: '3 EUR' },
      })
    ).sections;
    expect(access.own_words.limits).toEqual([{ name: 'rate_limit', value: '9 an hour' }]);
    expect(identity).toMatchObject({ contact: [{ value: 'a@a.test' }], built_with: [{ value: 'loom' }] });
    expect(sells.own_words.price).toEqual([
      {
        name: 'pricing',
        value: [
          { name: 'tier', value: 'gold' },
          { name: 'amount', value: '3 EUR' },
        ],
      },
    ]);
  });
});

describe('credentials', () => {
  const random = 'q7Lm2'.repeat(8);
  test.each([
    ['/authentication/credentials', { authentication: { schemes: ['Bearer'], credentials: random } }],
    ['/note', { note: `Send Bearer ${random}` }],
    ['/secret_key', { secret_key: random }],
    ['/headers/X-API-Key', { headers: { 'X-API-Key': random } }],
    ['/db', { db: `postgres://app:${random}@db.test` }],
  ])('at %s are withheld', async (pointer, members) => {
    const doc = await read(members);
    expect(source(doc, 'card').withheld).toEqual([pointer]);
    expect(JSON.stringify(doc)).not.toContain(random);
  });

  test("a coin, a placeholder and a token's address are none", async () => {
    const members = { token: 'USDC', db: 'postgres://user:password@db.test', tokenUrl: `https://a.test/${random}` };
    expect(source(await read(members), 'card').withheld).toBeUndefined();
  });
});
