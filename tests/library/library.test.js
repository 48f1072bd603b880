import { beforeAll, expect, test, vi } from 'vitest';
import { newPrivateKey } from '../../src/crypto/signer.ts';
import { answers, assemble, check, diff, lint, signCard } from '../../src/library/index.ts';
import { cardFor, cardUrl, newHost, servePlain, serveSigned } from '../support/agents.js';
import { useSite } from '../support/use-site.js';

const { site, web } = useSite();
beforeAll(() => {
  for (const [name, value] of Object.entries(web.env)) vi.stubEnv(name, value);
  return () => vi.unstubAllEnvs();
});

test('answers gives what answers.json gives, for a document, its text, its bytes or its bundle', async () => {
  const { id, doc } = await site.assemble(serveSigned(web).url);
  const line = 'signed,answers,retention<=7,region=eu,limits';
  const expected = await (await site.get(`/d/${id}/answers.json?require=${line}`)).json();
  const bundle = await (await site.get(`/d/${id}/bundle.json`)).text();
  for (const input of [doc, JSON.stringify(doc), Buffer.from(`\ufeff${JSON.stringify(doc)}\r\n`), bundle])
    expect(answers(input, line)).toEqual(expected);
  expect(answers(doc, line.split(','))).toEqual(expected);
});

test('a document is unsigned unless a key is given, and passes its checks either way', async () => {
  const { host } = serveSigned(web);
  expect(await check(await assemble(host))).toEqual({ ok: true, fail: [], findings: [] });
  const signed = await assemble(host, { signingKey: newPrivateKey() });
  expect(await check(signed)).toMatchObject({ ok: true, signed_by: signed.signatures[0].by });
  expect((await check({ ...signed, assembled_by: 'another' })).fail).toEqual(['assembly-signature']);
});

test('the options keep it from the endpoint and from the site', async () => {
  const { host } = servePlain(web);
  await assemble(host, { probe: false, readSite: false });
  const asked = web.requests.filter((request) => request.host === host);
  expect(asked.filter(({ method, path }) => method !== 'GET' || !path.startsWith('/.well-known/'))).toEqual([]);
});

test('a second reading is fresh, and diff says what changed', async () => {
  const { host } = servePlain(web, { version: '1.0.0' });
  const before = await assemble(host);
  servePlain(web, { version: '2.0.0' }, host);
  expect(await diff(before, await assemble(host))).toMatchObject([{ path: 'identity.version', after: '2.0.0' }]);
});

test('a private address is refused unless it is allowed', async () => {
  vi.stubEnv('AGENTDOC_HOST_MAP', '');
  web.serve(`${web.origin}/.well-known/agent-card.json`, cardFor('local.test'));
  const options = { probe: false, readSite: false };
  try {
    await expect(assemble(web.origin, options)).rejects.toMatchObject({ code: 'private_address' });
    expect((await assemble(web.origin, { ...options, allowPrivate: true })).subject.name).toBe('Tide Clerk');
  } finally {
    vi.stubEnv('AGENTDOC_HOST_MAP', web.env.AGENTDOC_HOST_MAP);
  }
});

test("somebody else's AgentDoc is never handed over as one that was assembled", async () => {
  const host = newHost();
  web.serve(`${host}/.well-known/agentdoc.json`, await assemble(serveSigned(web).host));
  await expect(assemble(host)).rejects.toThrow("somebody else's AgentDoc");
});

test('a card that signCard signed verifies when it is served, and lint takes it or its address', async () => {
  const host = newHost();
  const card = signCard(cardFor(host), newPrivateKey());
  web.serve(cardUrl(host), card);
  expect((await assemble(host)).sources[0].signature).toBe('verified');
  for (const input of [card, host]) expect((await lint(input)).map(({ rule }) => rule)).toContain('key-in-card');
});

test.each([
  ['a card for a document', () => answers(cardFor('a.test')), 'unrecognised'],
  ['a promise for a document', () => answers(Promise.resolve({})), 'bad_request'],
  ['a misspelt requirement', () => answers({}, 'retension<=30'), 'bad_request'],
  ['text that is not JSON', () => check('{"agentdoc": '), 'not_json'],
  ['an address with no card', () => assemble(newHost()), 'no_card'],
  ['no address', () => assemble(), 'bad_address'],
  ['a key that is none', () => signCard(cardFor('a.test'), 'key.pem'), 'bad_request'],
])('%s is an error with a code', async (_, call, code) => {
  await expect((async () => call())()).rejects.toMatchObject({ code });
});
