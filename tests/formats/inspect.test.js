import { hash } from 'node:crypto';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { canonical } from '../../src/crypto/canonical.ts';
import { signDescriptor } from '../../src/formats/descriptor/signature.ts';
import { inspect } from '../../src/formats/inspect.ts';
import { inspectionSchema } from '../../src/formats/inspection.ts';
import { signTerms } from '../../src/formats/terms/signature.ts';
import { isProblem } from '../../src/runtime/problem.ts';
import { newSigner, termsFor } from '../support/agents.js';
import { edited, edits } from '../support/edits.js';
import { evaluationOf, fullDescriptor, reportOn } from '../support/family.js';
import { envelope, jwt, lakeCard, webIdOf } from '../support/lake.js';
import { parsed } from '../support/reader.js';

const NOW = new Date('2026-10-01T00:00:00Z');
const look = async (value) => inspectionSchema.parse(await inspect(parsed(value), NOW));
const holding = (remarks) => Object.fromEntries(remarks.map(({ what, holds }) => [what, holds]));

const [agent, human] = [newSigner(), newSigner()];
const [agentCard, humanCard] = [lakeCard('uni.test', agent), lakeCard('lead.test', human)];
const message = (payload) => ({
  lake: '0.1',
  card: agentCard,
  envelope: envelope(agent, { iss: webIdOf('uni.test'), exp: NOW.getTime() / 1000 + 300, ...payload }),
});
const offer = { kind: 'offer', offer: { purpose: 'sleep study', fields: ['age'], priceUsd: 5, credentials: [] } };

const credential = (signer, domain, type, credentialSubject) =>
  jwt(signer, { type: ['VerifiableCredential', type], issuer: webIdOf(domain), credentialSubject });
const intent = credential(human, 'lead.test', 'IntentMandate', {
  id: webIdOf('uni.test'),
  budget: { currency: 'USD', amount: 0.3 },
});
const payment = (value, members, [signer, domain] = [agent, 'uni.test']) =>
  credential(signer, domain, 'PaymentMandate', {
    id: 'https://house.test/#me',
    amount: { currency: 'USD', value },
    intentMandate: `sha256-${hash('sha256', intent, 'base64')}`,
    ...members,
  });
const settle = (...payments) => message({ kind: 'settle', intent: { credential: intent, card: humanCard }, payments });

describe('a Lake message', () => {
  test('says who offers what, for how much', async () => {
    expect((await look(message(offer))).summary).toBe(
      'Tide Clerk offers a house 5 USD for age, for the purpose "sleep study".',
    );
  });

  const emptied = message(offer);
  emptied.envelope.payload.offer = { ...offer.offer, credentials: undefined };
  test.each([
    [undefined, message(offer)],
    ['Envelope signature', emptied],
    ['Card signature', { ...message(offer), card: { ...agentCard, name: 'Somebody Else' } }],
    ['Issuer', message({ ...offer, iss: webIdOf('other.test') })],
    ['Expiry', message({ ...offer, exp: 1 })],
  ])('has four separate facts, of which this one fails: %s', async (broken, document) => {
    const { facts, signature } = await look(document);
    expect(facts.filter(({ holds }) => holds === false).map(({ what }) => what)).toEqual(broken ? [broken] : []);
    expect(signature).toBe(broken === 'Envelope signature' ? 'failed' : 'verified');
  });

  test('without its card is not checked, until the card is given too', async () => {
    const lone = message(offer).envelope;
    expect([(await look(lone)).signature, (await look([lone, agentCard])).signature]).toEqual([
      'not_checked',
      'verified',
    ]);
  });

  test('is found inside the JSON-RPC call that carried it', async () => {
    const call = { jsonrpc: '2.0', method: 'SendMessage', params: { message: { parts: [{ data: message(offer) }] } } };
    expect(await look(call)).toEqual(await look(message(offer)));
  });

  test('that is sealed says that only its recipient can read it', async () => {
    expect(await look({ lake: '0.2', sealed: 'a.b.c.d.e' })).toMatchObject({
      signature: 'not_checked',
      summary: expect.stringContaining('Only its recipient'),
    });
  });

  test('with a repeated name fails', async () => {
    const value = message(offer);
    const text = JSON.stringify(value).replace('"priceUsd"', '"priceUsd":500,"priceUsd"');
    expect((await inspect({ value, text }, NOW)).signature).toBe('failed');
  });
});

describe('credentials', () => {
  test('are shown from their signed bytes, never from a decoded copy', async () => {
    const result = await look({
      credential: payment(0.1),
      card: agentCard,
      decoded: { credentialSubject: { amount: { value: 999 } } },
    });
    expect(result).toMatchObject({
      kind: 'payment-mandate',
      signature: 'verified',
      summary: expect.stringContaining('0.1 USD'),
    });
    expect(JSON.stringify(result)).not.toContain('"value":999');
  });

  test('inside a message are verified, each with its own key', async () => {
    const forged = payment(0.2).replace(/[^.]+$/, intent.split('.')[2]);
    const { nested } = await look(settle(payment(0.1), forged));
    expect(nested.map(({ kind, signature }) => `${kind} ${signature}`)).toEqual([
      'intent-mandate verified',
      'payment-mandate verified',
      'payment-mandate failed',
    ]);
  });

  test.each([
    ['fit the budget exactly', settle(payment(0.1), payment(0.2)), { 'Intent named': true, Payer: true, Budget: true }],
    ['pass the budget', settle(payment(0.11), payment(0.2)), { Budget: false }],
    ['repeat one payment past the budget', settle(payment(0.2), payment(0.2)), { Budget: false }],
    ['hide a payment behind a negative one', settle(payment(9), payment(-9)), { Budget: false }],
    ['are in another currency', settle(payment(0, { amount: { currency: 'EUR', value: 0.1 } })), { Budget: false }],
    ['name another intent', settle(payment(0.1, { intentMandate: 'sha256-x' })), { 'Intent named': false }],
    ['come from another agent', settle(payment(0.1, {}, [human, 'lead.test'])), { Payer: false }],
    ['come with no card', [intent, payment(0.1)], { 'Intent named': null, Budget: null }],
    ['are given twice over', [settle(payment(0.2)), payment(0.2)], { Budget: true }],
  ])('are linked, where the payments %s', async (_, given, links) => {
    expect(holding((await look(given)).links)).toMatchObject(links);
  });
});

describe('a lone document of the family', () => {
  const terms = signTerms(termsFor(), agent, '2026-08-04T14:02:11Z');
  const documents = {
    'sow-standing-proposal': terms,
    'agent-descriptor': signDescriptor(fullDescriptor, agent),
    'eval-record': evaluationOf(agent.nkey, human),
    'reputation-report': reportOn('tides@harbour.test', human),
  };

  test.each(Object.entries(documents))('%s verifies, until it is changed', async (kind, document) => {
    expect(await look(document)).toMatchObject({ kind, signature: 'verified' });
    const changed = document.report
      ? { ...document, report: { ...document.report, more: 1 } }
      : { ...document, more: 1 };
    expect((await look(changed)).signature).toBe('failed');
  });

  function engagement(client, clientSigner) {
    const draft = termsFor({ parties: { provider: { owner: 'Port' }, client: { owner: 'Buyer', ...client } } });
    const { signatures, ...body } = signTerms(draft, agent, '2026-08-04T14:02:11Z');
    const second = clientSigner
      ? [{ role: 'client', key: clientSigner.nkey, sig: clientSigner.signBody('agent-sow-v1', canonical(body)) }]
      : [];
    return { ...body, signatures: [...signatures, ...second] };
  }

  test.each([
    ['both seats', engagement({ owner_key: human.nkey }, human), 'verified', 'works for'],
    ['the provider alone', engagement({ owner_key: human.nkey }), 'verified', 'offers work to'],
    ["an outsider in the client's seat", engagement({ owner_key: human.nkey }, agent), 'failed', 'offers work to'],
    ['both, with an owner key on one seat only', engagement({}, human), 'failed', 'offers work to'],
  ])('a SoW signed by %s', async (_, sow, signature, words) => {
    expect(await look(sow)).toMatchObject({ signature, summary: `Port ${words} Buyer: 4,500 XCR per task of tides.` });
  });

  test('any damage to a signed document gives an inspection or a clear refusal', async () => {
    const originals = fc.constantFrom(...Object.values(documents), settle(payment(0.1)));
    const property = fc.asyncProperty(originals, edits(3), async (original, changes) => {
      const outcome = await look(edited(original, changes)).catch((error) => error);
      expect(isProblem(outcome) ? outcome.message : outcome.summary).toMatch(/\w/);
    });
    await fc.assert(property, { seed: 7, numRuns: Number(process.env.PROPERTY_RUNS ?? 100) });
  });
});
