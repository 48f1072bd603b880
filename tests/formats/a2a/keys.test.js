// Which keys may verify a card, where they are looked for, and what is said of a signature that was never compared.
import { describe, expect, test } from 'vitest';
import { readContent } from '../../../src/app/documents/read-content.ts';
import { signContent } from '../../../src/app/publishing/own-files.ts';
import { checkOffline } from '../../../src/checks/offline.ts';
import { canonical, digestOf } from '../../../src/crypto/canonical.ts';
import { newPrivateKey } from '../../../src/crypto/signer.ts';
import { signCard } from '../../../src/formats/a2a/signature/sign.ts';
import { verifyCard } from '../../../src/formats/a2a/signature/verify.ts';
import { cardFor, newHost, newSigner } from '../../support/agents.js';
import { lakeCard } from '../../support/lake.js';
import { fixture, parsed, source, useReader } from '../../support/reader.js';
import { status } from '../../support/web.js';

const { web, open, assemble, publish, paste, requestsTo, passMinutes } = useReader();
const signer = newSigner();
const { jwk } = signer;
const quietly = { probing: 'none' };
const cardSource = async (card, host) => source(await assemble(publish(card, host), quietly), 'card');
const verify = (card, now) =>
  verifyCard(parsed(card), { at: '', now, loadKeys: async () => ({ why: 'There is no network.' }) });
const [PAST, FUTURE] = ['2020-01-01T00:00:00Z', '2999-01-01T00:00:00Z'];

function underKeys(keySet, header) {
  const host = newHost();
  web.serve(`${host}/jwks.json`, keySet);
  return cardSource(signCard(cardFor(host), signer, { jku: `https://${host}/jwks.json`, ...header }), host);
}
const barred = (why) => ({ signature: 'not_checked', why: expect.stringContaining(why) });

describe('a key in a key set', () => {
  test.each([
    [{ revoked: { revoked_at: 1600000000, reason: 'compromised' } }, 'revoked'],
    [{ revoked_at: PAST }, 'revoked'],
    [{ status: 'REVOKED' }, 'revoked'],
    [{ exp: 1600000000 }, 'expired'],
    [{ exp: 1600000000000 }, 'expired'],
    [{ expires_at: PAST }, 'expired'],
    [{ nbf: 32e9 }, 'not valid yet'],
    [{ use: 'enc' }, 'not meant for signing'],
    [{ key_ops: ['deriveKey'] }, 'not meant for signing'],
    [{ alg: 'ECDH-ES' }, 'not meant for EdDSA'],
  ])('marked %j verifies nothing, even with a clean copy in the card', async (marks, why) => {
    for (const header of [{}, { jwk }])
      expect(await underKeys({ keys: [{ ...jwk, ...marks }] }, header)).toMatchObject(barred(why));
  });

  test.each([
    { revoked: false, status: 'active' },
    { revoked: null, exp: 32e9, nbf: 1 },
    { revoked: FUTURE },
    { key_ops: ['verify'], alg: 'Ed25519' },
  ])('marked %j verifies', async (marks) =>
    expect((await underKeys({ keys: [{ ...jwk, ...marks }] })).signature).toBe('verified'),
  );

  test('that is revoked in a second listing, or in a list of ids, verifies nothing', async () => {
    for (const keySet of [{ keys: [jwk, { ...jwk, revoked: true }] }, { keys: [jwk], revoked_keys: [jwk.kid] }])
      expect(await underKeys(keySet)).toMatchObject(barred('revoked'));
  });

  test('that replaces a revoked one under the same id verifies', async () => {
    const keys = [{ ...newSigner().jwk, kid: jwk.kid, revoked: true }, jwk];
    expect((await underKeys({ keys })).signature).toBe('verified');
  });

  test('that has expired since leaves a bundle sound, and verifies nothing in a new assembly', async () => {
    const host = newHost();
    web.serve(`${host}/jwks.json`, { keys: [{ ...jwk, exp: Math.round(Date.now() / 1000) - 600 }] });
    publish(signCard(cardFor(host), signer, { jku: `https://${host}/jwks.json` }), host);
    passMinutes(-60);
    const { doc, json, sources } = await open(host, quietly).finally(() => passMinutes(60));
    expect(source(doc, 'card').signature).toBe('verified');
    expect((await checkOffline(JSON.parse(json), new Map(sources.map(({ id, bytes }) => [id, bytes])))).fail).toEqual(
      [],
    );
    expect(source(await assemble(host, quietly), 'card')).toMatchObject(barred('expired'));
  });
});

test.each([
  [{ revoked: PAST }, {}, 'revoked'],
  [{ expires: PAST }, {}, 'expired'],
  [{ publicKeyJwk: { ...jwk, use: 'enc' } }, {}, 'not meant for signing'],
  [{}, { assertionMethod: undefined, keyAgreement: ['#k'] }, 'not meant for signing'],
  [{}, { deactivated: true }, 'revoked'],
])('a key in a DID document marked %j %j verifies nothing, and proves no domain', async (method, members, why) => {
  const host = newHost();
  const verificationMethod = [{ id: '#k', publicKeyJwk: jwk, ...method }];
  web.serve(`${host}/.well-known/did.json`, {
    id: `did:web:${host}`,
    verificationMethod,
    assertionMethod: ['#k'],
    ...members,
  });
  expect(await cardSource(signCard(cardFor(host), signer, { kid: `did:web:${host}#k` }), host)).toMatchObject(
    barred(why),
  );
  const { lake } = (await assemble(publish(lakeCard(host, signer), host))).sections;
  expect(lake.domain_proofs).toMatchObject([{ kind: 'did-web', state: 'failed' }]);
});

describe('a key id alone', () => {
  const signed = signCard(cardFor('a.test'), signer, {});
  function site(keySet) {
    const host = newHost();
    web.serve(`${host}/.well-known/jwks.json`, keySet);
    return host;
  }

  test("is looked for in the site's key set", async () => {
    const host = site({ keys: [jwk] });
    expect(await cardSource(signed, host)).toMatchObject({
      signature: 'verified',
      key_publisher: 'own-site',
      key_source: 'keys',
    });
    expect((await cardSource({ ...signed, version: '2' }, host)).signature).toBe('failed');
  });

  test.each([
    [404, 0],
    [503, 1],
  ])('is not checked where that answers %i', async (code, unread) => {
    const doc = await assemble(publish(signed, site(status(code))), quietly);
    expect([source(doc, 'card').signature, doc.unread.length]).toEqual(['not_checked', unread]);
  });

  test('is looked for nowhere if the card was pasted, or its header carries the key', async () => {
    const host = site({ keys: [jwk] });
    expect(source(await paste(signCard(cardFor(host), signer, {})), 'card').signature).toBe('not_checked');
    expect((await cardSource(signCard(cardFor(host), signer, { jwk }), host)).key_publisher).toBe('document');
    expect(requestsTo(host).filter(({ path }) => path.includes('jwks'))).toEqual([]);
  });
});

test("a certificate's key is one that only the file carries, for as long as the certificate lasts", async () => {
  const card = JSON.parse(fixture('certificate/card.json'));
  const during = new Date('2030-01-01');
  expect(await verify(card, during)).toMatchObject({ state: 'verified', keyPlace: undefined });
  expect((await verify({ ...card, version: '2' }, during)).state).toBe('failed');
  expect(await verify(card, new Date(FUTURE))).toMatchObject({
    state: 'not_checked',
    why: expect.stringContaining('expired'),
  });
});

describe('a signature that was never compared has not failed', () => {
  const card = cardFor('a.test');
  const { protected: head, signature } = signer.detached({ jwk }, canonical(card));
  const proof = { type: 'Ed25519Signature2020', verificationMethod: 'did:web:a.test#k', proofValue: 'z3abc' };
  test.each([
    ['no key id', signCard(card, signer, { kid: undefined })],
    [
      'no key id, on a Lake card',
      { ...lakeCard('a.test', signer), signatures: [signer.detached({ kid: undefined }, '')] },
    ],
    ['another envelope', { signatures: [{ kid: jwk.kid, jws: `${head}..${signature}` }] }],
    ['a compact JWS', { signatures: [`${head}..${signature}`] }],
    ['its value under another name', { signatures: [{ protected: head, sig: signature }] }],
    ['a payload of its own', { signatures: [{ ...signer.detached({ jwk }, 'other'), payload: 'b3RoZXI' }] }],
    ['a linked-data proof', { proof }],
    ['one among the signatures', { signatures: [proof] }],
  ])('with %s', async (_, members) => {
    expect(await cardSource({ ...card, ...members })).toMatchObject({
      signature: 'not_checked',
      why: expect.not.stringContaining('match'),
    });
  });
});

describe('a Sigstore statement', () => {
  const card = cardFor('a.test');
  function attestation(about, predicate = about) {
    const subject = [{ name: about.name, digest: { sha256: digestOf(canonical(about)).slice(7) } }];
    const payload = Buffer.from(JSON.stringify({ subject, predicate })).toString('base64');
    return { signatureBundle: { dsseEnvelope: { payloadType: 'application/vnd.in-toto+json', payload } } };
  }
  const moved = { ...card, url: 'https://b.test' };
  test.each([
    ['this card', 'not_checked', { agentCard: card, attestations: attestation(card) }],
    ['this card, by digest alone', 'not_checked', { ...card, attestations: [attestation(card, {})] }],
    [
      'this card, before nulls were added',
      'not_checked',
      { agentCard: { ...card, iconUrl: null }, attestations: attestation(card) },
    ],
    ['another card', 'failed', { agentCard: moved, attestations: attestation(card) }],
    ['another card, by digest alone', 'failed', { agentCard: moved, verificationMaterial: attestation(card, {}) }],
  ])('about %s is %s', async (_, state, file) => expect((await cardSource(file)).signature).toBe(state));
});

test.each([
  [Buffer.from('{"name":"Café","skills":[]}', 'latin1'), 'not UTF-8'],
  ['{"name":"A","skills":[],"chain":12345678901234567891}', '"chain" is a number too large'],
  ['{"name":"A \\ud83d","skills":[]}', 'half of a Unicode character'],
])('a file that signing would garble is not signed (%#)', (content, why) => {
  expect(() => signContent(readContent(content), newPrivateKey(), undefined, new Date())).toThrow(why);
});
