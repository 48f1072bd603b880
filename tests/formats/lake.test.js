import { describe, expect, test } from 'vitest';
import { silenceAt } from '../../src/document/silence.ts';
import { signCard } from '../../src/formats/a2a/signature/sign.ts';
import { newHost, newSigner } from '../support/agents.js';
import { status } from '../support/web.js';
import { jwt, lakeCard, webIdOf } from '../support/lake.js';
import { isSilent, source, useReader } from '../support/reader.js';

const { web, assemble, publish, paste } = useReader();
const [signer, stranger, controller] = [newSigner(), newSigner(), newSigner()];
const wellKnown = (domain, file, content) => web.serve(`${domain}/.well-known/${file}.json`, content);
const proofsIn = (doc) =>
  Object.fromEntries((doc.sections.lake.domain_proofs ?? []).map(({ kind, state }) => [kind, state]));
const atHome = (domain) => assemble(publish(lakeCard(domain, signer), domain));

const didDocument = (id, jwk) => ({
  id,
  verificationMethod: [{ id: `${id}#agent`, publicKeyJwk: jwk }],
  assertionMethod: ['#agent', { id: '#controller', publicKeyJwk: controller.jwk }],
});

function linkDid(domain, jwk, { by = controller, origin = `https://${domain}`, exp } = {}) {
  const did = `did:web:${domain}:agents`;
  web.serve(`${domain}/agents/did.json`, didDocument(did, jwk));
  const vc = { type: ['VerifiableCredential', 'DomainLinkageCredential'], credentialSubject: { id: did, origin } };
  wellKnown(domain, 'did-configuration', {
    linked_dids: [jwt(by, { iss: did, sub: did, vc, exp }, { kid: `${did}#controller` })],
  });
}

const PUBLISH = {
  'dns-txt': (domain, { kid }) => web.txt.set(`_lake.${domain}`, ['v=other', ['lake-key=', kid]]),
  'lake-json': (domain, { kid }) => wellKnown(domain, 'lake', { keys: [kid] }),
  'did-web': (domain, jwk) => wellKnown(domain, 'did', didDocument(`did:web:${domain}`, jwk)),
  'did-configuration': linkDid,
};

describe.each(Object.keys(PUBLISH))('the proof by %s', (kind) => {
  const bindsKey = kind.startsWith('did');
  const served = (host, card) => assemble(publish(card, host));
  test.each([
    ['at home', 'confirmed', signer.jwk, atHome],
    ['below the domain', 'confirmed', signer.jwk, (domain) => served(`a.${domain}`, lakeCard(domain, signer))],
    [
      'on a lookalike host',
      bindsKey ? 'confirmed' : 'declared',
      signer.jwk,
      (domain) => served(`x${domain}`, lakeCard(domain, signer)),
    ],
    ...['/t/ann/.well-known/agent-card.json', '/.well-known/ann/agent.json', '/.well-known/agent.json?tenant=ann'].map(
      (path) => [
        `of a tenant at ${path}`,
        bindsKey ? 'confirmed' : 'declared',
        signer.jwk,
        (domain) => {
          web.serve(`https://${domain}${path.split('?')[0]}`, lakeCard(domain, signer));
          return assemble(`https://${domain}${path}`);
        },
      ],
    ),
    ['pasted', bindsKey ? 'confirmed' : 'declared', signer.jwk, (domain) => paste(lakeCard(domain, signer))],
    ['altered', 'declared', signer.jwk, (domain) => served(domain, { ...lakeCard(domain, signer), version: '9' })],
    ['with another key', 'failed', stranger.jwk, atHome],
    [
      'with another key under the same label',
      bindsKey ? 'failed' : 'confirmed',
      { ...stranger.jwk, kid: signer.jwk.kid },
      atHome,
    ],
  ])('for a card %s is %s', async (_, state, published, read) => {
    const domain = newHost();
    PUBLISH[kind](domain, published);
    const doc = await read(domain);
    expect(proofsIn(doc)).toEqual({ [kind]: state });
    expect(source(doc, doc.sections.lake.domain_proofs[0].record)).toBeDefined();
  });
});

test.each([
  ['signed by a stranger', { by: stranger }],
  ['for another origin', { origin: 'https://other.test' }],
  ['expired', { exp: 1 }],
])('a linkage that is %s fails', async (_, options) => {
  const domain = newHost();
  linkDid(domain, signer.jwk, options);
  expect(proofsIn(await atHome(domain))).toEqual({ 'did-configuration': 'failed' });
});

test('a key that a DID document lists and does not let sign is not vouched for', async () => {
  const domain = newHost();
  wellKnown(domain, 'did', { ...didDocument(`did:web:${domain}`, signer.jwk), assertionMethod: [] });
  expect(proofsIn(await atHome(domain))).toEqual({ 'did-web': 'failed' });
});

test.each([
  ['absent', status(404), 'not_stated'],
  ['down', status(503), 'unread'],
  ['served by another host', status(302, { location: 'https://lender.test/lake.json' }), 'unread'],
])('with the only proof %s, there is none', async (_, answer, state) => {
  const domain = newHost();
  web.serve('lender.test/lake.json', { keys: [signer.jwk.kid] });
  wellKnown(domain, 'lake', answer);
  expect(silenceAt(await atHome(domain), 'lake.domain_proofs')).toBe(state);
});

test('the profile fills its section, a menu is a price, and badges stay attributed', async () => {
  const menu = [{ sku: 'audit', label: 'An audit', price: { currency: 'USD', value: 2.5 } }];
  const badge = jwt(stranger, { type: ['VerifiableCredential'] });
  const doc = await paste(
    lakeCard('uni.test', signer, { menu, badges: [{ credential: badge, issuer: 'https://board.test/a2a' }] }),
  );
  expect(doc.sections.lake).toMatchObject({
    role: 'visitor',
    web_id: webIdOf('uni.test'),
    owner_domain: 'uni.test',
    tags: ['research'],
  });
  expect([doc.sections.sells.menu, doc.sections.sells.own_words, isSilent(doc, 'sells.offerings.price')]).toEqual([
    menu,
    undefined,
    false,
  ]);
  expect(doc.sections.standing.entries).toEqual([{ kind: 'badge', by: 'https://board.test/a2a', credential: badge }]);
});

test.each([
  ['another key that it carries', signCard(lakeCard('uni.test', signer), stranger, { jwk: stranger.jwk })],
  ['the right key under another label', signCard(lakeCard('uni.test', signer), signer, { kid: 'other' })],
])('a card signed with %s fails', async (_, card) =>
  expect(source(await paste(card), 'card').signature).toBe('failed'),
);
