// A card that we signed, loaded and served by the official SDK.
import { once } from 'node:events';
import { AgentCard, generateAgentCardSignature, verifyAgentCardSignature } from '@a2a-js/sdk';
import { DefaultRequestHandler, InMemoryTaskStore } from '@a2a-js/sdk/server';
import { agentCardHandler } from '@a2a-js/sdk/server/express';
import express from 'express';
import { generateKeyPair, exportJWK } from 'jose';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { lintOf } from '../../../src/app/checking/lint.ts';
import { droppedBySdk, signCard } from '../../../src/formats/a2a/signature/sign.ts';
import { cardFor, newSigner } from '../../support/agents.js';
import { source, useReader } from '../../support/reader.js';

const { web, open, publish } = useReader();
const signer = newSigner();

/** Gives the card as a client gets it from the SDK's handler. */
async function served(card) {
  const agentCardProvider = new DefaultRequestHandler(card, new InMemoryTaskStore(), {});
  const listener = express().use(agentCardHandler({ agentCardProvider })).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  onTestFinished(() => listener.close().closeAllConnections());
  return (await fetch(`http://127.0.0.1:${listener.address().port}`)).json();
}
async function read(card) {
  web.serve('https://a.test/jwks.json', { keys: [signer.jwk] });
  const record = await open(publish(card, 'a.test'), { probing: 'none', readSite: false, fresh: true });
  return { entry: source(record.doc, 'card'), findings: lintOf(record) };
}
const signed = (members) => signCard(cardFor('a.test', members), signer, { jku: 'https://a.test/jwks.json' });

const flows = { clientCredentials: { tokenUrl: 'https://a.test/token', scopes: {} } };
const BEARER = {
  securitySchemes: { k: { httpAuthSecurityScheme: { scheme: 'Bearer' } } },
  securityRequirements: [{ schemes: { k: { list: [] } } }],
};
const CARDS = [
  ['a plain card', {}],
  ['a bearer token', BEARER],
  [
    'OAuth',
    {
      securitySchemes: { k: { oauth2SecurityScheme: { flows } } },
      securityRequirements: [{ schemes: { k: { list: ['read'] } } }],
    },
  ],
  ['mutual TLS', { securitySchemes: { k: { mtlsSecurityScheme: {} } } }],
  ['no credentials', { securityRequirements: [{}] }],
  ['an empty parameter', { capabilities: { extensions: [{ uri: 'https://a.test/x', params: { tags: [], n: 1 } }] } }],
  ['a member of its own', { ...BEARER, pricing: 'free' }],
];

describe.each([
  ['as its JSON', (card) => card, true],
  ['from AgentCard.fromJSON', (card) => AgentCard.fromJSON(card), false],
  ['written back by AgentCard.toJSON', (card) => AgentCard.toJSON(AgentCard.fromJSON(card)), true],
])('served %s', (_how, load, isA2a) => {
  test.each(CARDS)('%s verifies whole, until it is altered', async (_name, members) => {
    const card = await served(load(signed(members)));
    expect((await read(card)).entry).toMatchObject({ signature: 'verified', key_publisher: 'own-site', uncovered: [] });
    expect((await read({ ...card, name: 'Forged' })).entry.signature).toBe('failed');
    // The SDK prints each signature that it rejects.
    vi.spyOn(console, 'debug').mockReturnValue();
    if (isA2a) await expect(verifyAgentCardSignature(async () => signer.jwk)(card)).resolves.toBeUndefined();
  });
});

test('a scheme in the in-memory form is covered, and lint says that clients cannot read it', async () => {
  const card = await served(AgentCard.fromJSON(signed(BEARER)));
  expect((await read(card)).findings[0]).toMatchObject({ rule: 'sdk-memory-form', pointer: '/securitySchemes/k' });
  card.securitySchemes.k.scheme.value.scheme = 'Basic';
  expect((await read(card)).entry.signature).toBe('failed');
});

test("when another signer's card fails in that form, lint names what the server changed", async () => {
  const { privateKey, publicKey } = await generateKeyPair('ES256');
  const sign = generateAgentCardSignature(privateKey, {
    alg: 'ES256',
    kid: 'k',
    typ: 'JOSE',
    jwk: await exportJWK(publicKey),
  });
  const [first] = (await read(await served(AgentCard.fromJSON(await sign(cardFor('a.test', BEARER)))))).findings;
  expect(first).toMatchObject({
    rule: 'signature-fails',
    message: expect.stringContaining('rewrote /securitySchemes/k'),
    fix: expect.stringContaining('agentCardProvider'),
  });
});

test('the members that the SDK drops are named, and no others', () => {
  expect(CARDS.flatMap(([, members]) => droppedBySdk(signed(members)))).toEqual(['/pricing']);
});
