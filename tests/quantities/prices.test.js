// Prices as operators write them, and everything that only looks like one.
import { describe, expect, test } from 'vitest';
import { valueAt } from '../../src/json/pointer.ts';
import { fieldsOf, readPrices } from '../../src/quantities/index.ts';
import { fieldsOn, pairsOn, valuesOf } from './support.js';

const inWords = ({ amount, currency, per, offering, end }) =>
  [end && `${end}:`, amount, currency, per && `per ${per}`, offering && `for ${offering}`].filter(Boolean).join(' ');
const read = (source) => readPrices(fieldsOn('price', source));
const pricesOf = (source) => read(source).values.map(inWords);

const BASE_USDC = '0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913';
const OTHER_TOKEN = `0x${'7'.repeat(40)}`;
const quote = (more) => ({
  scheme: 'exact',
  network: 'base',
  asset: BASE_USDC,
  payTo: `0x${'1'.repeat(40)}`,
  maxTimeoutSeconds: 60,
  ...more,
});

describe('a text', () => {
  test.each([
    ['€0.13', '0.13 EUR'],
    ['0.02 USDC', '0.02 USDC'],
    ['US$5', '5 USD'],
    ['$12.50', '12.50 USD'],
    ['$.50', '0.50 USD'],
    ['USD 4', '4 USD'],
    ['4usd', '4 USD'],
    ['2,50 €', '2.50 EUR'],
    ['1.234,50 EUR', '1234.50 EUR'],
    ['$1,500', '1500 USD'],
    ['£3 a month', '3 GBP per month'],
    ['$9 monthly', '9 USD per month'],
    ['$7/seat/mo', '7 USD per seat per month'],
    ['$0.002 per 1K tokens', '0.002 USD per 1,000 tokens'],
    ['$3 / million input tokens', '3 USD per 1,000,000 input tokens'],
    ['$0.04 USDC per call via x402 on Base', '0.04 USDC per call'],
    ['$8 CAD', '8 CAD'],
    ['A$8', '8 AUD'],
    ['¥300 JPY', '300 JPY'],
    ['1,200 JPY', '1200 JPY'],
    ['21 sats/request', '21 sats per request'],
    ['5 euros', '5 EUR'],
    ['$40 one-time', '40 USD'],
    ['Free', '0'],
    ['no charge', '0'],
    ['$0.00', '0'],
  ])('%s is %s', (price, wanted) => expect(pricesOf({ price })).toEqual([wanted]));

  test.each([
    '¥300',
    '50 kr',
    '1.234 EUR',
    '1,234 EUR',
    'R$1.234',
    '5',
    '5 cents',
    '50¢',
    '300 credits',
    '10 ZORB',
    '2.5%',
    '$5k',
    '$5+',
    '~$5',
    '-$5',
    'from $5',
    'up to $5',
    '$5 minimum',
    '$5 off',
    '$5/m',
    '$5 per month minimum',
    '$5 + 2%',
    '$5 per call plus gas',
    '$5 or €4',
    '€5 USD',
    '$9 - $2',
    '$1 - €2',
    '$29/mo (5,000 calls)',
    '0.01 USDC on Base Sepolia',
    '1000 micro-USDC',
    'Each lookup costs $0.02.',
    'Maps are $1 and charts are $2',
    'Free tier',
    'free trial',
    'freemium',
    'Free for 14 days',
    'low',
    '$$',
    'Contact sales',
    '$5 per 1M',
    '5 per call',
  ])('%s is only quoted', (price) => {
    const { values, unread, remarks } = read({ price });
    expect([values, valuesOf(unread), valuesOf(remarks)]).toEqual([[], [price], [price]]);
  });
});

test.each([
  [{ price_usd: 0.0000005 }, ['0.0000005 USD']],
  [{ costPerCallEUR: '0.10' }, ['0.10 EUR per call']],
  [{ pricePer1kTokensUsd: 0.4 }, ['0.4 USD per 1,000 tokens']],
  [{ monthly_fee_gbp: 20 }, ['20 GBP per month']],
  [{ price: 3, currency: 'CHF', unit: 'page' }, ['3 CHF per page']],
  [{ price: 3, priceCurrency: 'CHF' }, ['3 CHF']],
  [{ price: '$3', currency: 'NZD' }, ['3 NZD']],
  [{ payment: { token: 'ETH', price: '$3' } }, ['3 USD']],
  [{ payment: { token: 'USDC', network: 'base', amount: '0.05' } }, ['0.05 USDC']],
  [{ payment: { network: 'base', asset: BASE_USDC, price: '0.05' } }, ['0.05 USDC']],
  [{ pricing: { amount: 45, currency: 'GBP', per: 'call' } }, ['45 GBP per call']],
  [{ pricing: { amount: 2, currency: 'USD', per: 1000, unit: 'tokens' } }, ['2 USD per 1,000 tokens']],
  [{ pricing: { amount: 0.2, unit: 'USD/image' } }, ['0.2 USD per image']],
  [{ pricing: { price: 6, currency: 'EUR', unit: 'seat', interval: 'month' } }, ['6 EUR per seat per month']],
  [{ pricing: { price: 0.1, currency: 'EUR', unit: 'call', billing_cycle: 'monthly' } }, ['0.1 EUR per call']],
  [{ pricing: { price: 0.1, currency: 'EUR', billing: 'monthly' } }, ['0.1 EUR']],
  [{ pricing: { model: 'per_request', amount: '0.01', currency: 'USDC' } }, ['0.01 USDC per request']],
  [{ pricing: { model: 'pay-per-use', details: '$0.07 per page' } }, ['0.07 USD per page']],
  [
    { pricing: { model: 'subscription', currency: 'USD', monthly: 9, annual: 90 } },
    ['9 USD per month', '90 USD per year'],
  ],
  [{ pricing: { currency: 'USD', price: 29, included_calls: 5000 } }, ['29 USD']],
  [{ price: { usd: 5, eur: 4.5 } }, ['5 USD', '4.5 EUR']],
  [{ price_per_call: { value: '0.3', currency: 'EUR' } }, ['0.3 EUR per call']],
  [{ x402: '0.01 USDC' }, ['0.01 USDC']],
  [{ additionalProperties: { micropayment: { price_per_map: '0.2', currency: 'USDC' } } }, ['0.2 USDC per map']],
  [{ tideco: { pricing: '$2' } }, ['2 USD']],
  [{ pricing: { unit: 'call', map: '$1', team: '$40' } }, ['1 USD per call for map', '40 USD for team']],
  [{ 'x-tideco': { price: '$2' } }, ['2 USD']],
  [{ currency: 'EUR', prices: { chart: 5, survey: 20 } }, ['5 EUR for chart', '20 EUR for survey']],
  [{ pricing: { price: 8, currency: 'USD', period: '30 days' } }, ['8 USD per 30 days']],
  [
    { x402: { currency: 'USDC', pricing: { brief: '0.008', full: '0.31' } } },
    ['0.008 USDC for brief', '0.31 USDC for full'],
  ],
  [
    {
      x402: {
        networks: [
          { network: 'base', currency: 'USDC' },
          { network: 'solana', currency: 'USDC' },
        ],
        prices: { map: '0.2' },
      },
    },
    ['0.2 USDC for map'],
  ],
  [
    { x402: { asset: 'USDC', endpoints: { '/balance': { method: 'GET', price: '0.004' } } } },
    ['0.004 USDC for /balance'],
  ],
  [
    {
      currency: 'EUR',
      endpoints: [
        { path: '/tides', price: 2 },
        { path: '/ping', price: 'free' },
      ],
    },
    ['2 EUR for /tides', '0 for /ping'],
  ],
  [{ plans: { team: '$30/mo' } }, ['30 USD per month for team']],
  [{ plans: [{ name: 'Team', price: 30, currency: 'EUR', interval: 'month' }] }, ['30 EUR per month for Team']],
  [
    { pricing: { currency: 'USD', unit: '1M tokens', input: 1, output: 4 } },
    ['1 USD per 1,000,000 tokens for input', '4 USD per 1,000,000 tokens for output'],
  ],
  [{ extensions: [{ uri: 'https://a.test/pricing/v1', params: { amount: 2, currency: 'EUR' } }] }, ['2 EUR']],
  [{ payment: { methods: [{ name: 'Base', token: 'USDC', price: '0.02' }] } }, ['0.02 USDC']],
  [{ x402: { network: 'base-sepolia', currency: 'USDC', price: '0.01' } }, ['0.01 USDC (test network)']],
  [{ pricing: { model: 'free' } }, ['0']],
  [
    {
      pricing: {
        model: 'free',
        currency: 'USD',
        details: 'Offered free of charge. No payment or subscription is needed.',
      },
    },
    ['0'],
  ],
  [{ pricing: { type: 'free', rate_limit: '100 requests per day' } }, ['0']],
  [{ is_free: true }, ['0']],
  [{ price_usd: 0 }, ['0']],
  [{ pricing: '$0.001 - $0.05 per call' }, ['low: 0.001 USD per call', 'high: 0.05 USD per call']],
  [{ price_range_eur: [2, 8] }, ['low: 2 EUR', 'high: 8 EUR']],
  [{ price_range: { min_usd: '0.1', max_usd: '0.9' } }, ['low: 0.1 USD', 'high: 0.9 USD']],
  [{ pricing: { minPrice: 1, maxPrice: 4, currency: 'GBP' } }, ['low: 1 GBP', 'high: 4 GBP']],
  [{ paths: { '/v1/price': { get: { 'x-price-usd': 0.03 } } } }, ['0.03 USD for GET /v1/price']],
  [
    {
      paths: {
        '/a': {
          post: {
            'x-payment-info': { protocols: ['x402'], price: { mode: 'fixed', currency: 'USD', amount: '0.02' } },
          },
        },
      },
    },
    ['0.02 USD for POST /a'],
  ],
  [{ info: { 'x-price': '€1 per report' } }, ['1 EUR per report']],
  [{ accepts: [quote({ maxAmountRequired: '130000', extra: { name: 'USD Coin', version: '2' } })] }, ['0.13 USDC']],
  [
    { resources: [{ resource: '/map', accepts: [quote({ network: 'eip155:8453', amount: '2000000' })] }] },
    ['2 USDC for /map'],
  ],
  [{ x402: { accepts: [quote({ amount: '5000' }), quote({ amount: '5000' })] } }, ['0.005 USDC']],
  [
    { accepts: [quote({ asset: OTHER_TOKEN, amount: '900', extra: { name: 'USDC' } })] },
    [`900 atomic units of an unknown asset (${OTHER_TOKEN} on eip155:8453)`],
  ],
])('%j is read whole', (source, wanted) => {
  expect(pricesOf(source)).toEqual(wanted);
  expect(read(source).unread).toEqual([]);
});

test.each([
  { price: 5 },
  { shipping: { cost: 'free' } },
  { diesel: { price_usd: 3 } },
  { fees: { withdrawal: '$1' } },
  { pricing: { browsing: 'free' } },
  { pricing: { currency: 'USD', shards: 3, slots: 5 } },
  { pricing: { currency: 'USD', boost: 0.5 } },
  { pricing: { model: 'free' }, payment: { required: true } },
  { pricing: { amount: 500, currency: 'USD', note: 'Counted in cents.' } },
  { x402: { network: 'base', asset: BASE_USDC, price: '50' } },
  { payment: { description: 'Settled per call.' } },
  { zorbPrice: 5, currency: 'USD' },
  { price: '$5', currency: 'EUR' },
  { price: '5 GBP', currency: 'EUR' },
  { price_usd: '€5' },
  { price: 5, currency: 'credits' },
  { price_cents: 500, currency: 'USD' },
  { cost_mcents: 20 },
  { price_micro_usd: 20 },
  { price_usdc_atomic: 20 },
  { eth_price_usd: 3000 },
  { starting_price_gbp: 900 },
  { estimated_cost_usd: 0.2 },
  { max_cost_usd: 5 },
  { setup_fee: 0 },
  { fee_bps: 30, currency: 'USD' },
  { token: { price_usd: 0.4 } },
  { stats: { fees_usd: 1200 } },
  { pricing: { amount: 500, currency: 'USD', unit: 'cents' } },
  { pricing: { amount: 500, currency: 'USD', unit: 'micros' } },
  { pricing: { amount: 2, currency: 'USD', unit: 'percent' } },
  { pricing: { amount: 2, currency: 'USD', type: 'percentage' } },
  { pricing: { amount: 2, currency: 'USD', type: 'minimum' } },
  { pricing: { amount: 500, currency: 'usd' } },
  { pricing: { unit_amount: 500, currency: 'USD' } },
  { pricing: { amount: '10000', currency: 'USDC' } },
  { pricing: { amount: 50, currency: 'USDC', decimals: 6 } },
  { pricing: { amount: 5, currency: 'USD', quantity: 100 } },
  { pricing: { currency: 'USD', input: 1, output: 4 } },
  { pricing: { currency: 'USD', discount: 0.2 } },
  { pricing: { currency: 'USD', tier: 2 } },
  { pricing: { currency: 'USD', free_calls: 100 } },
  { pricing: { currency: 'USD', model: 'percentage', rate: 2.5 } },
  { pricing: { min_price: '$1' } },
  { pricing: { enabled: false, price: '$1' } },
  { pricing: { currencies: ['USD', 'CAD'], price: '$1' } },
  { pricing: { free_tier: { price: 0 } } },
  { pricing: { tier: 'free' } },
  { pricing: { model: 'freemium', price: 0 } },
  { pricing: { model: 'free', details: 'Exports are $2 each.' } },
  { pricing: { model: 'free', details: 'Premium features need an upgrade.' } },
  { pricing: { model: 'free', details: 'No signup, but paid plans exist.' } },
  { pricing: { model: 'free', details: 'Free for the first 100 calls.' } },
  { pricing: { free: true, paid: true } },
  { pricing: { model: 'subscription', details: 'Ask us.' } },
  { payment: { currency: 'USD', min_amount: 1, max_amount: 100 } },
  { billing: { currency: 'USD', balance: 25 } },
  { billing: { threshold: '$50' } },
  { x402: { network: 'base', asset: 'USDC', scheme: 'exact', maxAmountRequired: '10000' } },
  { x402: { network: 'base', asset: OTHER_TOKEN, currency: 'USDC', price: '0.01' } },
  { x402: { network: 'base-sepolia', price: '$0.01' } },
  { 'x-payment-info': { intent: 'charge', method: 'stripe', amount: '50', currency: 'USD' } },
])('%j is only quoted', (source) => {
  const { values, remarks } = read(source);
  expect(values).toEqual([]);
  expect(remarks).not.toEqual([]);
});

test.each([
  { pricing: 'TBD' },
  { price: '${PRICE}', currency: 'USD' },
  { pricing: 'https://a.test/pricing' },
  { pricing_url: 'https://a.test/pricing' },
  { pricing: { model: 'x402' } },
  { billing: { contact: 'Accounts desk', provider: 'Stripe' } },
  { payment: { chain: 'Base', chainId: 8453, token: 'USDC', settlement: 'Released after review' } },
  {
    payment: {
      protocols: ['x402', 'mpp'],
      x402: { enabled: true, version: 2, payTo: OTHER_TOKEN, facilitator: 'our own' },
    },
  },
  { payment: 'Pay with USDC on Base' },
  { payment: 'x402 v2.0' },
])('%j says nothing of the price', (source) => expect(read(source)).toEqual({ values: [], unread: [], remarks: [] }));

test.each([
  [{ pricing: { small: '$1', large: 'ask us' } }, 'ask us'],
  [{ pricing: { small: '$1', large: 'TBD' } }, 'TBD'],
  [{ pricing: { small: '$1', large: 'x402' } }, 'x402'],
  [{ pricing: { small: '$1', large: '900 credits' } }, '900 credits'],
  [{ pricing: { small: '$1', email: 7 } }, 7],
  [{ pricing: { small: '$1', support: 'on request' } }, 'on request'],
  [{ pricing: { price: '$1', details: 'Rush jobs are $40.' } }, 'Rush jobs are $40.'],
  [{ pricing: { price: '$1', details: 'Video is billed separately.' } }, 'Video is billed separately.'],
  [{ pricing: { price: '$1', overage: '$3' } }, '$3'],
  [
    {
      plans: [{ price: 0 }, { name: 'Team', price: '$1' }],
    },
    0,
  ],
  [
    {
      pricing: {
        tiers: [
          { name: 'Team', price: '$1' },
          { name: 'Fleet', contact: 'sales@a.test' },
        ],
      },
    },
    'Fleet',
  ],
])('%j shows what its one price may hide', (source, hidden) => {
  const { values, unread } = read(source);
  expect([values.map(({ amount }) => amount), valuesOf(unread)]).toEqual([['1'], [hidden]]);
});

test('a sentence with a figure is quoted before a bare word', () => {
  const { remarks } = read({
    pricing: { model: 'freemium', currency: 'USD', details: 'Ten maps are free, then $2 each.' },
  });
  expect(valuesOf(remarks)).toEqual(['Ten maps are free, then $2 each.', 'freemium']);
});

test("a skill takes the card's currency unless it has its own", () => {
  const skills = [{ price: 2 }, { price: '$3' }, { price: 4, currency: 'EUR', per: 'map' }];
  for (const card of [{ currency: 'CAD' }, { pricing: { currency: 'CAD', per: 'month' } }]) {
    const [around, ...own] = pairsOn('price', { ...card, skills }).map((pairs) => fieldsOf(pairs, ''));
    expect(own.flatMap((fields) => readPrices(fields, around).values.map(inWords))).toEqual([
      '2 CAD',
      '3 CAD',
      '4 EUR per map',
    ]);
  }
});

test('each price points at the scalar that states it', () => {
  const [pairs] = pairsOn('price', {
    endpoints: [{ path: '/a' }, { path: '/b', price: '$2' }],
    price_range_usd: [1, 3],
  });
  const { values } = readPrices(fieldsOf(pairs, '/own'));
  expect(values.map(({ at }) => valueAt({ own: pairs }, at))).toEqual(['$2', 1, 3]);
});
