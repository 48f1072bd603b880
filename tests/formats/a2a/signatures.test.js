import { FlattenedSign, exportJWK, generateKeyPair } from 'jose';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { canonical } from '../../../src/crypto/canonical.ts';
import { verifyEd25519 } from '../../../src/crypto/ed25519.ts';
import { thumbprintOf } from '../../../src/crypto/jwk.ts';
import { checkJws } from '../../../src/crypto/jws.ts';
import { payloadForms } from '../../../src/formats/a2a/signature/payload-forms.ts';
import { signCard } from '../../../src/formats/a2a/signature/sign.ts';
import { verifyCard } from '../../../src/formats/a2a/signature/verify.ts';
import { childPointer, isWithin, keysOf, valueAt } from '../../../src/json/pointer.ts';
import { cardFor, newHost, newSigner } from '../../support/agents.js';
import { status } from '../../support/web.js';
import { edited, edits } from '../../support/edits.js';
import { fixture, noteCodes, parsed, source, useReader } from '../../support/reader.js';

const { web, assemble, publish, paste } = useReader();
const quietly = { probing: 'none' };
const verify = (card) => verifyCard(parsed(card), { at: '', loadKeys: async () => ({ why: 'There is no network.' }) });
const cardFacts = (doc) => [...doc.citations, ...doc.also_stated].filter((fact) => fact.source === 'card');

describe('cards signed by the official SDKs', () => {
  test.each(Object.entries(JSON.parse(fixture('signed-cards/expected.json'))))('%s', async (name, vector) => {
    for (const url of ['keys.example/jwks.json', 'keys.example/pem-map.json', 'agent.example/.well-known/did.json'])
      web.serve(url, fixture(`signed-cards/${url.split('/').at(-1)}`));
    const doc = await assemble(publish(fixture(`signed-cards/${name}`), 'agent.example'), quietly);
    const card = source(doc, 'card');
    const signed = cardFacts(doc).filter((fact) => fact.signed);

    // A signature that was never compared has not failed.
    expect(card.signature).toBe(['missing-kid', 'malformed'].includes(vector.reason) ? 'not_checked' : vector.state);
    expect(Boolean(card.why)).toBe(['failed', 'not_checked'].includes(vector.state));
    expect(signed.some(({ pointer }) => pointer === '/name')).toBe(vector.state === 'verified');
    if (vector.state !== 'verified') return expect(signed).toEqual([]);
    expect([card.key, card.payload_form]).toEqual([vector.keyThumbprint, vector.form]);
    expect(card.uncovered.toSorted()).toEqual(vector.uncovered.toSorted());
    expect(signed.filter(({ pointer }) => vector.uncovered.some((gap) => isWithin(pointer, gap)))).toEqual([]);
  });
});

test.each(['PS256', 'PS384', 'PS512', 'RS384', 'RS512', 'ES384', 'ES512'])(
  '%s verifies, until the card changes',
  async (alg) => {
    const { publicKey, privateKey } = await generateKeyPair(alg);
    const [card, jwk] = [cardFor('a.test'), await exportJWK(publicKey)];
    const jws = await new FlattenedSign(Buffer.from(canonical(card)))
      .setProtectedHeader({ alg, kid: 'k', jwk })
      .sign(privateKey);
    const signed = { ...card, signatures: [{ protected: jws.protected, signature: jws.signature }] };
    expect(await verify(signed)).toMatchObject({ state: 'verified', key: thumbprintOf(jwk) });
    expect((await verify({ ...signed, version: '2' })).state).toBe('failed');
  },
);

describe('the examples in the RFCs', () => {
  const jwk = { kty: 'OKP', crv: 'Ed25519', x: '11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo' };

  test('RFC 8037 A.3, the thumbprint', () =>
    expect(thumbprintOf(jwk)).toBe('kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k'));

  test('RFC 8037 A.4, the signature', async () => {
    const jws = {
      protected: 'eyJhbGciOiJFZERTQSJ9',
      payload: 'RXhhbXBsZSBvZiBFZDI1NTE5IHNpZ25pbmc',
      signature: 'hgyY0il_MGCjP0JzlnLWG1PPOt7-09PGcvMg3AIbQR6dWbhijcNR4ki4iylGjg5BhVsPt9g7sVvpAr_MuM0KAg',
    };
    expect(await checkJws(jws, 'EdDSA', jwk)).toBe('matches');
    expect(await checkJws({ ...jws, payload: 'RXhh' }, 'EdDSA', jwk)).toBe('differs');
  });

  test('RFC 8785 §3.2.2, numbers, strings and literals', () => {
    const input = String.raw`{"numbers": [333333333.33333329, 1E30, 4.50, 2e-3, 0.000000000000000000000000001],
      "string": "\u20ac$\u000F\u000aA'\u0042\u0022\u005c\\\"\/", "literals": [null, true, false]}`;
    expect(canonical(JSON.parse(input))).toBe(
      String.raw`{"literals":[null,true,false],"numbers":[333333333.3333333,1e+30,4.5,0.002,1e-27],"string":"€$\u000f\nA'B\"\\\\\"/"}`,
    );
  });

  test('RFC 8785 §3.2.3, the order of names', () => {
    const names = ['\r', '1', '\u0080', '\u00f6', '\u20ac', '\ud83d\ude00', '\ufb33'];
    const text = canonical(Object.fromEntries(names.toReversed().map((name) => [name, 0])));
    expect(text).toBe(`{${names.map((name) => `${JSON.stringify(name)}:0`).join(',')}}`);
  });

  test('names that mean something to JavaScript are names like any other', () => {
    expect(canonical(JSON.parse('{"toJSON":1,"b":2,"__proto__":3}'))).toBe('{"__proto__":3,"b":2,"toJSON":1}');
  });
});

test('a small-order key, under which one signature fits every message, verifies nothing', () => {
  const identity = Buffer.from('01'.padEnd(64, '0'), 'hex');
  expect(verifyEd25519(Buffer.concat([identity, Buffer.alloc(32)]), Buffer.from('anything'), identity)).toBe(false);
});

describe('an edit after signing', () => {
  const signer = newSigner();
  const card = cardFor('a.test', {
    description: 'Gezeiten für Häfen',
    url: 'https://a.test/older',
    protocolVersion: '0.3.0',
    iconUrl: '',
    pricing: { per_call: 3 },
    securitySchemes: { key: { apiKeySecurityScheme: { name: 'X-Key', location: 'header' } } },
    securityRequirements: [{ schemes: { key: { list: ['read'] } } }],
    capabilities: {
      streaming: false,
      extensions: [{ uri: 'urn:x', required: false, params: { n: 12, list: ['a', '', 'b'] } }],
    },
  });
  const signIn = (text) => ({ ...card, signatures: [signer.detached({ jwk: signer.jwk }, text)] });
  const forms = [...payloadForms(card)()].map(({ name, text }) => [name, text]);

  /** Each value by its path. A list's items share a path, since dropping an empty item moves the rest. */
  function statements(value, path = '') {
    if (typeof value !== 'object' || value === null) return [`${path}=${JSON.stringify(value)}`];
    return Object.entries(value).flatMap(([key, child]) =>
      statements(child, Array.isArray(value) ? path : childPointer(path, key)),
    );
  }
  const pathOf = (pointer) =>
    keysOf(pointer)
      .filter((key) => !/^\d+$/.test(key))
      .reduce(childPointer, '');

  test('is tried in all five forms', () => expect(new Set(forms.map(([name]) => name)).size).toBe(5));

  test.each(forms)('is never marked signed, in the %s form', async (name, text) => {
    const signed = signIn(text);
    const said = new Set(statements(JSON.parse(text)));
    expect(await verify(signed)).toMatchObject({ state: 'verified', form: name });
    const property = fc.asyncProperty(edits(2), async (changes) => {
      const altered = { ...edited(card, changes), signatures: signed.signatures };
      const verdict = await verify(altered);
      if (verdict.state !== 'verified') return void expect(verdict.state).toBe('failed');
      const doc = await paste(altered);
      const claimed = cardFacts(doc)
        .filter((fact) => fact.signed)
        .flatMap(({ pointer }) => statements(valueAt(altered, pointer), pathOf(pointer)));
      expect(claimed.filter((statement) => !said.has(statement))).toEqual([]);
    });
    await fc.assert(property, { seed: 8785, numRuns: Number(process.env.PROPERTY_RUNS ?? 60) });
  });

  test('that adds an address for older clients is remarked on', async () => {
    const doc = await paste({ ...signCard(cardFor('a.test'), signer, { jwk: signer.jwk }), url: 'https://b.test/a2a' });
    expect(source(doc, 'card').uncovered).toEqual(['/url']);
    expect(doc.notes.find(({ code }) => code === 'endpoint-unsigned').text).toMatch('one of its endpoints');
  });

  test('that says no credentials are needed is named, though it is empty', async () => {
    const signed = signCard(cardFor('a.test'), signer, { jwk: signer.jwk });
    expect((await verify({ ...signed, authentication: { schemes: [] } })).uncovered).toEqual(['/authentication']);
  });
});

describe('whose key it is', () => {
  const signer = newSigner();
  const keys = { keys: [signer.jwk] };
  const signedAt = async (host, jku) => assemble(publish(signCard(cardFor(host), signer, { jku }), host), quietly);

  test.each([
    ['its own site', 'agent.shop.test', 'keys.shop.test', 'own-site'],
    ['another site', 'agent.shop.test', 'keys.test', 'other-host'],
    ['a neighbour under a private suffix', 'one.github.io', 'two.github.io', 'other-host'],
  ])('a key on %s', async (_, host, keyHost, publisher) => {
    web.serve(`${keyHost}/jwks.json`, keys);
    expect(source(await signedAt(host, `https://${keyHost}/jwks.json`), 'card').key_publisher).toBe(publisher);
  });

  test("a site's redirect does not make a stranger's key its own", async () => {
    const host = newHost();
    web.serve('stranger.test/jwks.json', keys);
    web.serve(`${host}/go`, status(302, { location: 'https://stranger.test/jwks.json' }));
    expect(source(await signedAt(host, `https://${host}/go`), 'card').key_publisher).toBe('other-host');
  });

  test('a key over plain HTTP is not used', async () => {
    const host = newHost();
    web.serve(`${host}/jwks.json`, keys);
    expect(source(await signedAt(host, `http://${host}/jwks.json`), 'card').signature).toBe('not_checked');
  });

  test('a pasted card has no site of its own, no signature of ours, and its digest as its id', async () => {
    web.serve('pasted.test/jwks.json', keys);
    const doc = await paste(signCard(cardFor('pasted.test'), signer, { jku: 'https://pasted.test/jwks.json' }));
    expect(source(doc, 'card')).toMatchObject({ key_publisher: 'other-host', digest: doc.subject.id });
    expect([doc.signatures, noteCodes(doc)]).toEqual([[], ['not-probed']]);
  });
});
