import { expect, test } from 'vitest';
import { useSite } from '../support/use-site.js';

const { site, web } = useSite();
const exchange = (doc, id) =>
  doc.sections.asked.interfaces.flatMap(({ exchanges }) => exchanges).find((one) => one.id === id);

test('lawworks.example is signed, priced, free to work, and silent on retention', async () => {
  const { doc } = await site.assemble('lawworks.example');
  expect(doc.sources.filter(({ signature }) => signature === 'verified').map(({ id }) => id)).toEqual([
    'card',
    'descriptor',
    'terms',
  ]);
  expect(doc.sections.sells.offerings.map(({ price }) => price.per_task)).toEqual([12000, 9000]);
  expect(exchange(doc, 'free').state).toBe('confirmed');
  expect(doc.not_stated).toContain('handling.retention_max_days');
  expect(doc.notes.map(({ code }) => code)).toEqual(['sample']);
});

test('the typical sample has prices in a manifest, retention in a page, and nothing on training', async () => {
  const { id, doc } = await site.assemble('typical.sample.example');
  const { answers } = await (await fetch(`${site.origin}/d/${id}/answers.json`)).json();
  expect(answers.price.values.map(({ amount, currency, source }) => `${amount} ${currency} ${source}`)).toEqual([
    '0.008 USDC x402',
    '0.04 USDC x402',
  ]);
  expect(answers.retention.passages[0]).toMatchObject({
    source: 'privacy-page',
    text: expect.stringContaining('30 days'),
  });
  expect([answers.training.state, doc.sources[0].signature, doc.unread]).toEqual(['not_stated', 'unsigned', []]);
});

test.each([
  ['altered', (doc) => doc.sources[0].signature, 'failed'],
  ['added', (doc) => doc.sources[0].uncovered, ['/pricing']],
  ['bare', (doc) => [doc.sources[0].signature, exchange(doc, 'GetTask').state], ['unsigned', 'confirmed']],
  ['dead', (doc) => exchange(doc, 'GetTask').state, 'failed'],
  [
    'lake',
    (doc) => doc.sections.lake.domain_proofs.map(({ kind, state }) => `${kind} ${state}`),
    ['dns-txt confirmed', 'did-web confirmed'],
  ],
  ['eidos', (doc) => doc.sections.eidos.slot.value, 'completer-finisher'],
])('the %s sample shows what the home page says of it, with no network', async (name, read, expected) => {
  expect(read((await site.assemble(`${name}.sample.example`)).doc)).toEqual(expected);
  expect(web.requests).toEqual([]);
});
