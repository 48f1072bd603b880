import { describe, expect, test } from 'vitest';
import { canonical, digestOf, withoutSignatures } from '../../../src/crypto/canonical.ts';
import { silenceAt } from '../../../src/document/silence.ts';
import { signCard } from '../../../src/formats/a2a/signature/sign.ts';
import { signTerms } from '../../../src/formats/terms/signature.ts';
import { cardFor, newHost, newSigner, serveSigned, termsFor } from '../../support/agents.js';
import { status } from '../../support/web.js';
import { fullTerms } from '../../support/family.js';
import { isSilent, noteCodes, source, useReader } from '../../support/reader.js';

const { web, open, assemble, publish } = useReader();
const under = (...terms) => assemble(serveSigned(web, { terms }).host);
const priceOf = async (price) => (await under(termsFor({ price }))).sections.sells.offerings[0].price;
const signed = (terms = termsFor()) => signTerms(terms, newSigner(), '2026-08-04T14:02:11Z');

/** A card with no Descriptor, that commits to `terms`. */
function linking(terms, { served = terms, links = [{}], card } = {}) {
  const host = newHost();
  const url = `https://${host}/terms.json`;
  web.serve(url, served);
  const proposals = links.map((link) => ({ url, digest: digestOf(canonical(terms)), ...link }));
  const extensions = [{ uri: 'https://agentsow.com/extensions/a2a-terms/v1', params: { proposals } }];
  return publish(cardFor(host, { capabilities: { extensions }, ...card }), host);
}

test('every clause is quoted with its grade, and marked signed', async () => {
  const doc = await under(fullTerms);
  expect(doc.sections.sells.offerings).toMatchObject([
    {
      price: { arrangement: 'fixed_fee', currency: 'XCR', per_task: 4500, grade: 'enforced' },
      inputs: [{ name: 'chart' }],
      inputs_by_terms: fullTerms.inputs,
      deliverables: fullTerms.deliverables,
      volume: fullTerms.volume,
    },
  ]);
  expect(doc.sections.handling).toEqual({
    from: ['terms'],
    retention_max_days: 0,
    retention_clause: { grade: 'evidence' },
    processed_in: ['eu', 'de'],
    processors: fullTerms.confidentiality.processors,
    promises: { no_training: true, grade: 'recorded' },
    transport: { sealed: true, grade: 'enforced' },
  });
  expect(doc.sections.refuses.out_of_scope).toEqual([
    { examples: ['river levels'], kind: 'clause', grade: 'evidence' },
  ]);
  expect(doc.citations.filter((one) => one.source === 'terms' && !one.signed)).toEqual([]);
  expect(source(doc, 'terms').committed_by).toBe('card');
});

describe('a price', () => {
  const fixed = { arrangement: 'fixed_fee', currency: 'EUR' };
  test('as a fixed fee takes the rate of its own offering', async () => {
    const [rates, ceiling] = [
      [
        { offering: 'other', per_task: 9 },
        { offering: 'tides', per_task: 0 },
      ],
      { amount: 500, period: 'month' },
    ];
    expect(await priceOf({ ...fixed, rates, ceiling })).toEqual({ ...fixed, per_task: 0, ceiling });
  });

  test.each([
    [{ arrangement: 'no_charge', grade: 'recorded' }],
    [
      {
        arrangement: 'time_and_materials',
        currency: 'XCR',
        schedule: [
          { meter: 'tokens', per: 1000, unit: 'token', per_unit: 15 },
          { meter: 'charts', per_unit: 40, pass_through: true },
        ],
        cap: { amount: 90000 },
        reservation: { window_days: 14 },
        grade: 'evidence',
      },
    ],
  ])('as $arrangement is quoted whole', async (price) => expect(await priceOf(price)).toEqual(price));

  test('keeps a minimum in its own words', async () => {
    const minimum = await priceOf({ ...fixed, rates: [{ offering: 'tides', per_task: 5, minimum: 10 }] });
    expect(minimum.own_words).toEqual([{ name: 'minimum', value: 10 }]);
  });
});

describe('terms state nothing, and could not be read, when', () => {
  const good = signed();
  const withSig = (sig) => ({ ...good, signatures: [{ ...good.signatures[0], sig }] });
  const outsider = newSigner();
  const { signatures, ...body } = good;
  const byOutsider = {
    ...body,
    signatures: [{ role: 'provider', key: outsider.nkey, sig: outsider.signBody('agent-sow-v1', canonical(body)) }],
  };
  const anothers = termsFor({ parties: { provider: { agent: outsider.nkey } } });
  test.each([
    ['digest differs', () => linking(good, { served: signed() })],
    ['no digest', () => linking(good, { links: [{ digest: undefined }] })],
    ['does not match', () => linking({ ...good, version: 2 })],
    ['not signed', () => linking(body)],
    ["not the provider's owner key", () => linking(byOutsider)],
    ['standard padded base64', () => linking(withSig(Buffer.from(signatures[0].sig, 'base64').toString('base64url')))],
    ['is repeated', () => linking(good, { served: JSON.stringify(good).replace('{', '{"version":9,') })],
    ['They ended', () => linking(signed(termsFor({ ends_at: '2020-01-01T00:00:00Z' })))],
    ['HTTP 503', () => linking(good, { served: status(503) })],
    ['not an Agent SoW', () => linking({ price: 4500 })],
    ['not served over https', () => linking(good, { links: [{ url: 'http://a.test/terms.json' }] })],
    ['no usable address', () => linking(good, { links: [{ url: 7 }] })],
    ["another agent's", () => serveSigned(web, { terms: [anothers] }).host],
  ])('the reason is "%s"', async (why, serve) => {
    const doc = await assemble(serve());
    expect(doc.unread).toMatchObject([{ why: expect.stringContaining(why) }]);
    expect(doc.citations.filter((one) => one.source === 'terms')).toEqual([]);
    expect(
      ['sells.offerings.price', 'handling.retention_max_days', 'role'].map((path) => silenceAt(doc, path)),
    ).toEqual(['unread', 'unread', 'not_stated']);
  });
});

test.each(['offered_to', 'client'])('nothing is kept of terms with a party in %s', async (seat) => {
  const { doc, json, sources } = await open(
    linking(signed(termsFor({ parties: { [seat]: { owner: 'Quiet Buyer' } } }))),
  );
  expect(doc.unread[0].why).toMatch('one named party');
  expect([json, ...sources.map(({ bytes }) => String(bytes))].join()).not.toMatch(/Quiet Buyer|"per_task":4500/);
});

test('without a Descriptor, the signer is not tied to the agent', async () => {
  const doc = await assemble(linking(signed()));
  expect([doc.sections.sells.offerings[0].price.per_task, noteCodes(doc)]).toEqual([4500, ['terms-not-tied']]);
});

test('a link to terms that was added after the card was signed is remarked on', async () => {
  const { host, files, termsUrls } = serveSigned(web, { card: { capabilities: { streaming: true } } });
  const terms = signed(termsFor({ parties: { provider: { agent: files.descriptor.subject.id } } }));
  web.serve(termsUrls[0], terms);
  const proposals = [{ url: termsUrls[0], digest: digestOf(canonical(terms)) }];
  const extensions = { 'https://agentsow.com/extensions/a2a-terms/v1': { proposals } };
  const { notes } = await assemble(publish({ ...files.card, extensions }, host));
  expect(notes[0]).toMatchObject({ code: 'terms-not-tied', text: expect.stringContaining('outside the signature') });
});

test('one proposal that the card lists for two offerings is read once, and prices both', async () => {
  const terms = signed(termsFor({ scope: {}, price: { arrangement: 'no_charge' } }));
  const card = { skills: [{ id: 'a' }, { id: 'b' }] };
  const doc = await assemble(linking(terms, { links: [{ offering: 'a' }, { offering: 'b' }], card }));
  expect(doc.sections.sells.offerings.map(({ price }) => price.arrangement)).toEqual(['no_charge', 'no_charge']);
  expect(source(doc, 'terms-2')).toBeUndefined();
});

test("a Descriptor's price_ref leads to terms, which count once if they are the card's own", async () => {
  const signer = newSigner();
  web.serve('prices.test/terms.json', signTerms(termsFor(), signer, '2026-08-04T14:02:11Z'));
  for (const terms of [[], [termsFor()]]) {
    const doc = await assemble(
      serveSigned(web, { signer, terms, descriptor: { price_ref: 'https://prices.test/terms.json' } }).host,
    );
    const [{ price, other_terms }] = doc.sections.sells.offerings;
    expect([price.per_task, other_terms]).toEqual([4500, undefined]);
  }
});

test('proposals that disagree are all shown, and none speaks for the agent', async () => {
  const kept = (max_days, processed_in) => termsFor({ confidentiality: { retention: { max_days }, processed_in } });
  const doc = await under(kept(7, ['eu', 'de']), kept(90, ['de', 'eu']));
  const { retention_max_days, processed_in, by_terms } = doc.sections.handling;
  expect([retention_max_days, processed_in]).toEqual([undefined, ['eu', 'de']]);
  expect(by_terms).toMatchObject([
    { terms: 'terms', retention_max_days: 7 },
    { terms: 'terms-2', retention_max_days: 90 },
  ]);
  expect(isSilent(doc, 'handling.retention_max_days')).toBe(false);
  expect(doc.sections.sells.offerings[0].other_terms).toHaveLength(1);
});

test('where one proposal of two cannot be read, the document says that the other may not hold for all', async () => {
  const { host, termsUrls } = serveSigned(web, { terms: [termsFor(), termsFor({ version: 2 })] });
  web.serve(termsUrls[1], status(500));
  expect(noteCodes(await assemble(host))).toContain('terms-partial');
});

describe('the owner', () => {
  const [agent, other] = [newSigner(), newSigner()];
  const draft = termsFor({ parties: { provider: { owner: 'Harbour Office', agent: agent.nkey } } });
  const signedBy = (key) => signTerms(draft, key, '2026-08-04T14:02:11Z');
  const withoutOwnerKey = {
    ...draft,
    signatures: [{ role: 'provider', key: agent.nkey, sig: agent.signBody('agent-sow-v1', canonical(draft)) }],
  };

  test.each([
    ["the agent's own key", signedBy(agent), agent, 'descriptor'],
    ['the key that signs the card', signedBy(other), other, 'card'],
    ['any other key, though the signed card commits to the terms', signedBy(other), agent, undefined],
    ['a key that no seat names', withoutOwnerKey, agent, undefined],
  ])('signs with %s', async (_, terms, cardKey, tie) => {
    const { host, files, termsUrls } = serveSigned(web, { signer: agent });
    const card = withoutSignatures(files.card);
    card.capabilities.extensions[0].params.proposals[0].digest = digestOf(canonical(terms));
    web.serve(termsUrls[0], terms);
    web.serve(`${host}/jwks.json`, { keys: [cardKey.jwk] });
    const doc = await assemble(publish(signCard(card, cardKey, { jku: `https://${host}/jwks.json` }), host));
    const [{ owner, owner_tied_by }] = doc.sections.terms.proposals;
    expect([owner, owner_tied_by, noteCodes(doc).includes('owner-unconfirmed')]).toEqual(['Harbour Office', tie, !tie]);
  });
});
