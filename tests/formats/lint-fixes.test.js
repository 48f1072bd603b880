// Each fix that lint offers is applied as its words say, and the card is linted again.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { signCard } from '../../src/formats/a2a/signature/sign.ts';
import { signDescriptor } from '../../src/formats/descriptor/signature.ts';
import { signTerms } from '../../src/formats/terms/signature.ts';
import { valueAt } from '../../src/json/pointer.ts';
import { cardFor, newHost, termsFor } from '../support/agents.js';
import { applySnippet, copy, faults, olderCard, remove, set, useLint } from '../support/fixes.js';
import { endpointAt } from '../support/reader.js';

const { web, signer, lint, sign, expectCleared } = useLint();
const [skill] = cardFor('a.test').skills;
const into =
  (place) =>
  (card, { snippet }) =>
    void Object.assign(valueAt(card, place) ?? (card[place.slice(1)] = {}), JSON.parse(snippet));
const ownEndpoint = set((host) => `https://${host}/a2a`);
const BEARER = { '1.0': { httpAuthSecurityScheme: { scheme: 'Bearer' } }, 0.3: { type: 'http', scheme: 'Bearer' } };
const WRAPPED = ['apiKey', 'httpAuth', 'oauth2', 'openIdConnect'].map((name) => ({ [`${name}SecurityScheme`]: {} }));
const TYPED = ['apiKey', 'http', 'oauth2', 'openIdConnect'].map((type) => ({ type }));
const scheme = (k, more) => ({ securitySchemes: { k }, ...more });

/** The rule, the members that break it, and the remedy if it is not to paste the snippet. */
function casesFor(version) {
  const isCurrent = version === '1.0';
  const at = (url, binding = 'JSONRPC') =>
    isCurrent ? endpointAt(url, binding) : { url, preferredTransport: binding };
  const speaking = (binding) => (host) => at(`https://${host}/a2a`, binding);
  const [own, other] = isCurrent ? ['securityRequirements', 'security'] : ['security', 'securityRequirements'];
  const [needs, otherNeeds] = [[{ schemes: { k: { list: ['read'] } } }], [{ k: ['read'] }]][
    isCurrent ? 'slice' : 'toReversed'
  ]();
  const key = { name: 'Key', [isCurrent ? 'in' : 'location']: 'header' };
  return [
    ['missing', { description: '' }, set('Tides.')],
    ['missing', { skills: undefined }],
    ['missing', { defaultInputModes: undefined }],
    ['missing', { provider: { organization: 'Harbour Office' } }],
    ['missing', { skills: [{ ...skill, tags: undefined }] }, set(['sea'])],
    ['wrong-type', { capabilities: { streaming: 'yes' } }, set(true)],
    ['null', { iconUrl: null }, remove],
    ['old-spelling', { icon_url: 'https://a.test/i.png' }, ({ icon_url, ...card }) => ({ ...card, iconUrl: icon_url })],
    ['older-member', { authentication: { schemes: ['Bearer'] } }],
    ['duplicate-skill-id', { skills: [skill, skill] }, set('charts')],
    ['bad-media-type', { defaultInputModes: ['text'] }, set('text/plain')],
    ['bad-url', { provider: { organization: 'Harbour Office', url: 'Harbour Office' } }],
    ['bad-url', { documentationUrl: 'docs', iconUrl: undefined }, remove],
    ['bad-url', { iconUrl: '/icon.png' }],
    ['secret', { api_key: 'q7Lm2'.repeat(8) }, remove],
    ['endpoint-relative', at('/a2a'), ownEndpoint],
    ['endpoint-private', at('http://localhost:8000'), ownEndpoint],
    ['endpoint-insecure', (host) => at(`http://${host}/a2a`), ownEndpoint],
    ['endpoint-elsewhere', at('https://other.test/a2a'), ownEndpoint],
    ...['JSON-RPC', 'jsonrpc', 'JSONPRC', 'JSONRCP2', 'JSONRP', 'HTTP_JSON', 'gRPC'].map((one) => [
      'misspelt-binding',
      speaking(one),
    ]),
    ...['REST', 'HTTP'].map((one) => ['unknown-binding', speaking(one)]),
    ['undefined-scheme', { [own]: needs }, into('/securitySchemes')],
    ['unknown-scheme-type', scheme({ type: 'magic' })],
    ['empty-scheme', scheme({})],
    ...(isCurrent ? WRAPPED : TYPED).slice(1).map((empty) => ['empty-scheme', scheme(empty)]),
    ['empty-scheme', scheme(isCurrent ? { apiKeySecurityScheme: { name: 'Key' } } : { type: 'apiKey', name: 'Key' })],
    [
      'bad-key-location',
      scheme(
        isCurrent
          ? { apiKeySecurityScheme: { name: 'Key', location: 'body' } }
          : { type: 'apiKey', name: 'Key', in: 'body' },
      ),
    ],
    ['scheme-other-version', scheme(BEARER[isCurrent ? '0.3' : '1.0'])],
    ['scheme-other-version', scheme(isCurrent ? { type: 'apiKey', ...key } : { apiKeySecurityScheme: key })],
    ['requirement-other-version', scheme(BEARER[version], { [other]: otherNeeds })],
    ['requirement-other-version', scheme(BEARER[version], { [own]: otherNeeds })],
    ['requirement-other-version', scheme(BEARER[version], { skills: [{ ...skill, [other]: otherNeeds }] })],
    [
      'unread',
      (host) => ({ documentationUrl: `https://${host}/gone` }),
      (card) => ({ ...card, documentationUrl: undefined }),
    ],
    ['stated-in-part', { skills: [skill, { ...skill, id: 'charts', price: '0.50 EUR per call' }] }],
    ['in-prose', { description: 'We keep your documents for 30 days.' }],
    ['unsigned', {}, sign],
    ...(isCurrent
      ? [
          ['empty-list', { skills: [] }],
          [
            'missing',
            (host) => ({ supportedInterfaces: undefined, url: `https://${host}/a2a`, protocolVersion: '1.0' }),
          ],
          ['missing', (host) => ({ supportedInterfaces: [{ url: `https://${host}/a2a`, protocolVersion: '1.0' }] })],
          ['older-member', { supportsAuthenticatedExtendedCard: true }, into('/capabilities')],
          [
            'sdk-memory-form',
            scheme({ scheme: { $case: 'httpAuthSecurityScheme', value: { scheme: 'Bearer' } } }),
            set(BEARER['1.0']),
          ],
        ]
      : []),
  ];
}

/** The rule, what to do to a sound card to break it, and the remedy. */
const WHOLE_CARD = [
  ['wrapped', (card) => ({ agentCard: card }), ({ agentCard }) => agentCard],
  ['repeated-key', (card) => JSON.stringify(card).replace('{', '{"version":"2",'), (text) => JSON.parse(text)],
  ['key-in-card', (card) => signCard(card, signer, { jwk: signer.jwk }), sign],
  ['key-elsewhere', (card) => signCard(card, signer, { jku: 'https://keys.test/jwks.json' }), sign],
  ['signature-fails', (card) => ({ ...signCard(card, signer, { jwk: signer.jwk }), version: '2' }), sign],
  ['signature-not-checked', (card) => signCard(card, signer, {}), sign],
  ['outside-signature', (card) => ({ ...signCard(card, signer, { jwk: signer.jwk }), colour: 'blue' }), sign],
];

function serveSignedFiles(host, descriptor, terms) {
  const files = {
    format: 'agent-descriptor-v1',
    offerings: [{ id: 'tides', name: 'Tide times' }],
    price_ref: `https://${host}/terms.json`,
    ...descriptor,
  };
  web.serve(`https://${host}/.well-known/agent-descriptor.json`, signDescriptor(files, signer));
  web.serve(
    `https://${host}/terms.json`,
    signTerms(
      copy(termsFor({ price: undefined, confidentiality: undefined, ...terms })),
      signer,
      '2026-08-04T14:02:11Z',
    ),
  );
}

const PAGES = {
  price: 'Each request costs $0.05.',
  retention: 'We keep your documents for 30 days.',
  region: 'Your data is processed in the European Union.',
  training: 'We do not use your data to train models.',
  auth: 'Every request requires an API key.',
  limits: 'The rate limit is 60 requests per minute.',
  refusals: 'The service does not provide legal advice.',
};

describe.each([
  ['1.0', cardFor],
  ['0.3', olderCard],
])('A2A %s', (version, make) => {
  test.each(casesFor(version))('%s: %j', async (rule, members, remedy) => {
    const host = newHost();
    await expectCleared(rule, copy(make(host, typeof members === 'function' ? members(host) : members)), host, remedy);
  });

  test.each(WHOLE_CARD)('%s', async (rule, spoil, remedy) => {
    const host = newHost();
    web.serve('https://keys.test/jwks.json', { keys: [signer.jwk] });
    await expectCleared(rule, spoil(copy(make(host))), host, remedy);
  });

  test('not-stated: each field answers its question, one after another', async () => {
    const [host, answered] = [newHost(), []];
    const card = make(host);
    for (let left = 7; left > 0; left--) {
      const findings = await lint(card, host);
      const questions = findings.filter(({ topic }) => topic);
      expect([faults(findings), questions.length]).toEqual([[], left]);
      applySnippet(card, questions[0]);
      answered.push(questions[0].topic);
    }
    expect([answered, card.capabilities.extensions.length]).toEqual([Object.keys(PAGES), 1]);
    expect((await lint(card, host)).map(({ rule }) => rule)).toEqual(['unsigned']);
  });

  test('not-stated: an agent that needs no credentials can say so', async () => {
    const host = newHost();
    const { fix } = (await lint(make(host), host)).find(({ topic }) => topic === 'auth');
    const findings = await lint(make(host, JSON.parse(`{${/add only (.+)\.$/.exec(fix)[1]}}`)), host);
    expect([faults(findings), findings.filter(({ topic }) => topic === 'auth')]).toEqual([[], []]);
  });

  test.each(Object.entries(PAGES))('not-stated: a link answers %s in prose', async (name, sentence) => {
    const host = newHost();
    const { link } = (await lint(make(host), host)).find(({ topic }) => topic === name);
    // It is not at a usual address, so only the link leads to it.
    const params = JSON.parse(link.snippet.replace(host, `${host}/about`));
    web.serve(Object.values(params)[0], `<html><body><h1>About this service</h1><p>${sentence}</p></body></html>`);
    const findings = await lint(
      make(host, { capabilities: { extensions: [{ uri: `https://${host}/answers`, params }] } }),
      host,
    );
    expect(findings.filter(({ topic, rule }) => topic === name && rule === 'not-stated')).toEqual([]);
  });

  test('not-stated: the signed way answers every question that has one', async () => {
    const host = newHost();
    const ways = (await lint(make(host), host)).flatMap(({ signed }) => signed ?? []);
    const files = { terms: { confidentiality: {} }, Descriptor: {} };
    for (const { fix, snippet } of ways) {
      const file = files[/terms|Descriptor/.exec(fix)[0]];
      const { confidentiality, ...rest } = JSON.parse(snippet.replace('your-skill-id', 'tides'));
      Object.assign(file, rest);
      if (confidentiality) Object.assign(file.confidentiality, confidentiality);
    }
    serveSignedFiles(host, files.Descriptor, files.terms);
    const findings = await lint(make(host), host);
    expect([faults(findings), findings.flatMap(({ topic }) => topic ?? [])]).toEqual([[], ['auth']]);
  });
});

test('also-not-stated: is said only of files that the operator has, and each snippet ends it', async () => {
  const host = newHost();
  const others = async () => (await lint(cardFor(host), host)).filter(({ rule }) => rule === 'also-not-stated');
  expect(await others()).toEqual([]);
  const offering = { id: 'tides', name: 'Tide times' };
  const files = {
    offering,
    Descriptor: { offerings: [offering], handling_ref: `https://${host}/use.json` },
    terms: { confidentiality: { retention: { max_days: 30, grade: 'recorded' } } },
    declaration: { retention: { max_days: 30 } },
  };
  const serve = () => {
    serveSignedFiles(host, files.Descriptor, files.terms);
    web.serve(`https://${host}/use.json`, files.declaration);
  };
  serve();
  const findings = await others();
  expect(findings.length).toBeGreaterThan(5);
  for (const { fix, snippet } of findings)
    Object.assign(files[/offering|terms|Descriptor|declaration/.exec(fix)[0]], JSON.parse(snippet));
  serve();
  expect(await others()).toEqual([]);
});

test("no rule is without a case, here or among Lake's", () => {
  const folder = new URL('../../src/formats/', import.meta.url);
  const code = readdirSync(folder, { recursive: true })
    .filter((name) => /lint.*\.ts$/.test(name))
    .map((name) => readFileSync(new URL(name, folder), 'utf8'));
  const rules = new Set(code.join().match(/(?<=(?:error|warning|info|severity)\)?\(\s*')[a-z-]+(?=')/g));
  const here = [import.meta.url, './lake-fixes.test.js']
    .map((file) => readFileSync(new URL(file, import.meta.url), 'utf8'))
    .join();
  expect(rules.size).toBeGreaterThan(25);
  expect([...rules].filter((rule) => !new RegExp(`'${rule}['":,]`).test(here))).toEqual([]);
});
