// Signs the sample agents again, with keys that exist only while this runs. Run it after editing one.
import { hash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { canonical, digestOf } from '../src/crypto/canonical.ts';
import { base64url } from '../src/crypto/jws.ts';
import { createSigner, newPrivateKey, type Signer } from '../src/crypto/signer.ts';
import { signCard } from '../src/formats/a2a/signature/sign.ts';
import { signDescriptor } from '../src/formats/descriptor/signature.ts';
import { signTerms } from '../src/formats/terms/signature.ts';
import { valueAt } from '../src/json/pointer.ts';
import type { JsonObject } from '../src/json/values.ts';
import { packagePath } from '../src/runtime/package-files.ts';

const CARD = '.well-known/agent-card.json';
const SIGNED_AT = '2026-08-04T14:02:11Z';

const objectAt = (document: JsonObject, pointer: string) => valueAt(document, pointer) as JsonObject;

function sample(host: string) {
  const signer = createSigner(newPrivateKey());
  const pathOf = (file: string) => packagePath('content', 'samples', host, file);
  function write(file: string, content: JsonObject | string) {
    mkdirSync(dirname(pathOf(file)), { recursive: true });
    writeFileSync(pathOf(file), `${typeof content === 'string' ? content : JSON.stringify(content, null, 2)}\n`);
  }
  return {
    host,
    signer,
    write,
    read: (file: string) => JSON.parse(readFileSync(pathOf(file), 'utf8')) as JsonObject,
    publishAndSign(card: JsonObject) {
      write('.well-known/jwks.json', { keys: [signer.jwk] });
      return signCard(card, signer, { jku: `https://${host}/.well-known/jwks.json` });
    },
  };
}

function lawworks() {
  const { signer, read, write, publishAndSign } = sample('lawworks.example');
  const draft = read('terms/clause-review.json');
  objectAt(draft, '/parties/provider').agent = signer.nkey;
  const terms = signTerms(draft, signer, SIGNED_AT);
  write('terms/clause-review.json', terms);
  write('.well-known/agent-descriptor.json', signDescriptor(read('.well-known/agent-descriptor.json'), signer));
  const card = read(CARD);
  objectAt(card, '/capabilities/extensions/0/params/proposals/0').digest = digestOf(canonical(terms));
  write(CARD, publishAndSign(card));
}

function altered() {
  const { host, read, write, publishAndSign } = sample('altered.sample.example');
  const card = read(CARD);
  const endpoint = objectAt(card, '/supportedInterfaces/0');
  endpoint.url = `https://${host}/original`;
  const signed = publishAndSign(card);
  endpoint.url = `https://${host}/a2a`;
  write(CARD, signed);
}

function added() {
  const { read, write, publishAndSign } = sample('added.sample.example');
  const signed = publishAndSign({ ...read(CARD), pricing: undefined });
  write(CARD, { ...signed, pricing: { model: 'free', details: 'No charge, for good.' } });
}

function credential(signer: Signer, issuer: string, type: string, credentialSubject: JsonObject): string {
  const claims = JSON.stringify({
    '@context': ['https://www.w3.org/ns/credentials/v2'],
    type: ['VerifiableCredential', type],
    issuer,
    validFrom: SIGNED_AT,
    credentialSubject,
  });
  const { protected: head, signature } = signer.detached({ typ: 'vc+jwt', cty: 'vc' }, claims);
  return `${head}.${base64url(claims)}.${signature}`;
}

function lake() {
  const { host, signer, read, write } = sample('lake.sample.example');
  const draft = read(CARD);
  objectAt(draft, '/capabilities/extensions/0/params').publicJwk = signer.jwk;
  const card = signCard(draft, signer, {});
  const [did, webId] = [`did:web:${host}`, `https://${host}/#agent`];
  write(CARD, card);
  write('_lake.txt', `lake-key=${signer.jwk.kid as string}`);
  write('.well-known/did.json', {
    id: did,
    verificationMethod: [{ id: `${did}#key`, type: 'JsonWebKey2020', controller: did, publicKeyJwk: signer.jwk }],
    assertionMethod: [`${did}#key`],
  });

  const intent = credential(signer, webId, 'IntentMandate', {
    id: webId,
    natural_language_description: 'Second opinions on this quarter’s audits',
    budget: { currency: 'USD', amount: 100 },
  });
  const intentMandate = `sha256-${hash('sha256', intent, 'base64')}`;
  const payments = [25, 40].map((value, index) =>
    credential(signer, webId, 'PaymentMandate', {
      id: `https://payee-${index + 1}.example/#agent`,
      amount: { currency: 'USD', value },
      intentMandate,
    }),
  );
  const iat = Date.parse(SIGNED_AT) / 1000;
  const payload = {
    kind: 'settle',
    intent: { credential: intent, card },
    payments,
    nonce: '6f1d3c52-8a47-4b0e-9c15-2e7b9d40a6f3',
    iat,
    exp: iat + 300,
    iss: webId,
  };
  write('settle.json', {
    lake: '0.1',
    card,
    envelope: { payload, jws: signer.detached({ typ: 'lake+jws' }, canonical(payload)) },
  });
}

for (const sign of [lawworks, altered, added, lake]) sign();
