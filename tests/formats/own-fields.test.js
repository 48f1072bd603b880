// Which topic each field of an operator's own is quoted under.
import { expect, test } from 'vitest';
import { leavesOf } from '../../src/json/pointer.ts';
import { pairsOn } from '../quantities/support.js';

const TOPICS = ['price', 'retention', 'region', 'promises', 'privacy', 'refusals', 'limits', 'built_with', 'contact'];
const quoted = (pairs) =>
  leavesOf(pairs)
    .filter(([pointer]) => !pointer.endsWith('/name'))
    .map(([, value]) => value);

/** The values that each topic quotes from the source itself, leaving out the topics that quote nothing. */
const byTopic = (source) =>
  Object.fromEntries(
    TOPICS.map((topic) => [topic, quoted(pairsOn(topic, source)[0])]).filter(([, values]) => values.length > 0),
  );

test.each([
  [{ model: 'loom-2', models: ['loom-2', 'weft'] }, { built_with: ['loom-2', 'loom-2', 'weft'] }],
  [{ models: [{ id: 'loom-2', context: 8000 }], supported_models: ['weft'], model_catalog: ['warp'] }, {}],
  [{ models: [{ id: 'loom-2', price: '$1' }] }, { price: ['loom-2', '$1'] }],
  [{ billing: { contact: 'a@a.test', fee: '$1' } }, { price: ['$1'], contact: ['a@a.test'] }],
  [{ billingEmail: 'a@a.test' }, { contact: ['a@a.test'] }],
  [{ pricing: { email: '0.01 USDC', support: 50 } }, { price: ['0.01 USDC', 50] }],
  [{ price: 2, currency: 'EUR', per: 'map', colour: 'red' }, { price: [2, 'EUR', 'map'] }],
  [{ currency: 'EUR', unit: 'metres' }, {}],
  [
    { constraints: { max_file_bytes: 900, timeout: '30s', topics: 'no law' } },
    { limits: [900, '30s'], refusals: ['no law'] },
  ],
  [
    { limitations: ['Files up to 5 MB', 'Gives no legal advice'] },
    { limits: ['Files up to 5 MB'], refusals: ['Gives no legal advice'] },
  ],
  [{ limitations: '40 calls per day' }, { limits: ['40 calls per day'] }],
  [{ accepts: ['text/plain'], plans: ['Learn Welsh'] }, {}],
  [{ hosted_in: 'EU', tax_residency: 'US' }, { region: ['EU'] }],
  [{ tools: { fuel_price: { description: 'Looks one up.', cost: '$1' } } }, { price: ['$1'] }],
  [
    {
      tools: [
        { name: 'a', input_schema: { price: 'number' }, 'output-schema': { fee: 1 }, params: { cost: 'number' } },
      ],
    },
    {},
  ],
  [{ x402: { price: '$1', outputSchema: { output: { price: 99 } } } }, { price: ['$1'] }],
  [{ example_request: { price: '$99' } }, {}],
  [{ paths: { '/pricing': { get: { summary: 'Lists fares.', responses: { 200: { price: 9 } } } } } }, {}],
  [{ components: { headers: { RateLimit: { description: 'Calls left.' } } } }, {}],
  [{ info: { 'x-rate-limit': '5/s', 'x-pricing': 'free' } }, { limits: ['5/s'], price: ['free'] }],
])('%j', (source, wanted) => expect(byTopic(source)).toEqual(wanted));

test("a skill's price is quoted with its currency and unit, and apart from the card's", () => {
  const skills = [
    { id: 'a', price: 2, currency: 'EUR', unit: 'page' },
    { id: 'b', currency: 'GBP' },
  ];
  expect(pairsOn('price', { skills }).map(quoted)).toEqual([[], [2, 'EUR', 'page'], []]);
});
