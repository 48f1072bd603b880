import { describe, expect, test } from 'vitest';
import { signCard } from '../../../src/formats/a2a/signature/sign.ts';
import { cardFor, newHost, newSigner } from '../../support/agents.js';
import { lakeCard } from '../../support/lake.js';
import { endpointAt, useReader } from '../../support/reader.js';

const { web, lint } = useReader();
const signer = newSigner();
const faults = async (card, host) =>
  (await lint(card, host))
    .filter(({ severity }) => severity !== 'info')
    .map(({ severity, rule, pointer }) => `${severity} ${rule} ${pointer}`);
const [skill] = cardFor('a.test').skills;
const older = { supportedInterfaces: undefined, url: 'https://a.test/a2a' };
const ENDPOINT = '/supportedInterfaces/0/url';

test.each([
  ['1.0', cardFor('a.test')],
  [
    '0.3',
    cardFor('a.test', {
      ...older,
      protocolVersion: '0.3.0',
      securitySchemes: { k: { type: 'http', scheme: 'Bearer' } },
      security: [{ k: [] }],
    }),
  ],
  [
    '0.1',
    {
      name: 'A',
      url: 'https://a.test',
      version: '1',
      capabilities: {},
      authentication: { schemes: [] },
      skills: [{ id: 'a', name: 'A' }],
    },
  ],
])('a sound card of A2A %s has no fault', async (_, card) => expect(await faults(card, 'a.test')).toEqual([]));

test.each([
  ['error missing /name', { name: undefined }],
  ['error missing /description', { description: '' }],
  ['error missing /skills/0/tags', { skills: [{ ...skill, tags: undefined }] }],
  ['error missing /supportedInterfaces', { supportedInterfaces: undefined, protocolVersion: '1.0' }],
  ['error wrong-type /capabilities/streaming', { capabilities: { streaming: 'true' } }],
  ['error wrong-type /skills/1', { skills: [skill, null] }],
  ['warning empty-list /skills', { skills: [] }],
  ['error duplicate-skill-id /skills/1/id', { skills: [skill, skill] }],
  ['error undefined-scheme /securityRequirements/0/schemes/k', { securityRequirements: [{ schemes: { k: {} } }] }],
  ['error unknown-scheme-type /securitySchemes/k', { securitySchemes: { k: { type: 'httpAuth' } } }],
  ['warning bad-media-type /defaultInputModes/0', { defaultInputModes: ['text', 'image/*'] }],
  [`error endpoint-relative ${ENDPOINT}`, endpointAt('/a2a')],
  [`warning endpoint-private ${ENDPOINT}`, endpointAt('http://localhost:8000')],
  [`warning endpoint-insecure ${ENDPOINT}`, endpointAt('http://a.test/a2a')],
  ['warning old-spelling /icon_url', { icon_url: 'https://a.test/i.png' }],
  ['warning older-member /authentication', { authentication: { schemes: ['Bearer'] } }],
  ['warning secret /api_key', { api_key: 'YOUR_API_KEY_HERE' }],
  ['error misspelt-binding /supportedInterfaces/0/protocolBinding', endpointAt('https://a.test/a2a', 'JSON-RPC')],
  ['error bad-url /provider/url', { provider: { organization: 'A', url: 'a.test' } }],
  ['error empty-scheme /securitySchemes/k', { securitySchemes: { k: {} } }],
  ['error scheme-other-version /securitySchemes/k', { securitySchemes: { k: { type: 'http', scheme: 'Bearer' } } }],
  ['error secret /api_key', { api_key: 'q7Lm2'.repeat(8) }],
])('%s', async (fault, members) => expect(await faults(cardFor('a.test', members))).toEqual([fault]));

const signed = signCard(cardFor('a.test'), signer, { jwk: signer.jwk });
test.each([
  ['error wrapped /agentCard', { agentCard: cardFor('a.test') }],
  ['warning outside-signature /pricing', { ...signed, pricing: 'free' }],
  ['error signature-fails /signatures', { ...signed, version: '2' }],
  ['warning signature-not-checked /signatures', signCard(cardFor('a.test'), signer, {})],
])('%s', async (fault, card) => expect(await faults(card)).toEqual([fault]));

test.each([
  ['a binding of its own', endpointAt('wss://a.test/a2a', 'https://a.test/bindings/websocket')],
  [
    'the older members beside the new',
    { url: 'https://a.test/a2a', preferredTransport: 'JSONRPC', protocolVersion: '0.3.0' },
  ],
  [
    'a scheme and a requirement in both shapes',
    {
      securitySchemes: { k: { type: 'http', scheme: 'Bearer', httpAuthSecurityScheme: { scheme: 'Bearer' } } },
      securityRequirements: [{ schemes: { k: {} } }],
      security: [{ k: [] }],
    },
  ],
  ['an icon in the card', { iconUrl: 'data:image/png;base64,AAAA' }],
])('%s is no fault', async (_, members) => expect(await faults(cardFor('a.test', members))).toEqual([]));

test('a repeated name is found where it stands', async () => {
  const text = JSON.stringify(cardFor('a.test')).replace('"id":', '"id":"first","id":');
  expect(await faults(text)).toEqual(['error repeated-key /skills/0/id']);
});

test('a sound card gets advice on the seven questions and its signature, and on nothing else', async () => {
  const findings = await lint(cardFor('a.test'));
  expect(findings.map(({ topic, rule }) => topic ?? rule).join(' ')).toBe(
    'price retention region training auth limits refusals unsigned',
  );
});

test("advice repeats no credential, and puts nothing of a stranger's in a command", async () => {
  const securitySchemes = { k: { type: 'http', scheme: 'Bearer', token: 'q7Lm2'.repeat(8) } };
  const findings = await lint(cardFor('a$(id).test', { securitySchemes }));
  expect(findings.map(({ rule }) => rule)).toEqual(expect.arrayContaining(['scheme-other-version', 'unsigned']));
  expect(JSON.stringify(findings)).not.toMatch(/q7Lm2|\$\(/);
});

describe('joining a Lake', () => {
  const PARAMS = '/capabilities/extensions/0/params';
  test.each([
    [[], (domain) => lakeCard(domain, signer)],
    [
      [`error lake-key ${PARAMS}/publicJwk/d`],
      (domain) => lakeCard(domain, signer, { publicJwk: { ...signer.jwk, d: 'x' } }),
    ],
    [[`error lake-card ${PARAMS}/webId`], (domain) => lakeCard(domain, signer, { webId: undefined })],
    [[`error lake-location ${ENDPOINT}`], (domain) => lakeCard(domain, signer, { host: `${domain}/t/ann` })],
    [[`warning lake-domain-proof ${PARAMS}/ownerDomain`], (host) => lakeCard('unproven.test', signer, { host })],
  ])('finds %j', async (expected, card) => {
    const domain = newHost();
    web.txt.set(`_lake.${domain}`, [`lake-key=${signer.jwk.kid}`]);
    expect(await faults(card(domain), domain)).toEqual(expected);
  });
});
