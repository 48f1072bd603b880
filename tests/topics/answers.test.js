import { describe, expect, test } from 'vitest';
import { cellsOf } from '../../src/comparison/cells.ts';
import { sortRows } from '../../src/comparison/sort.ts';
import { summaryOf } from '../../src/topics/answer.ts';
import { price } from '../../src/topics/price.ts';
import { reportOn, reportSchema } from '../../src/topics/report.ts';
import { parseRequirements } from '../../src/topics/requirements.ts';
import { serveSigned, termsFor } from '../support/agents.js';
import { useReader } from '../support/reader.js';

const { read, assemble, web } = useReader();
const report = (doc, line) => reportOn({ doc, origin: 'assembled' }, parseRequirements(line));
const under = (clauses, card) => assemble(serveSigned(web, { terms: [termsFor(clauses)], card }).url);
const skills = (...prices) => ({ skills: prices.map((one, n) => ({ id: `s${n}`, name: `Skill ${n}`, price: one })) });
const fee = (currency, per_task) => ({
  price: { arrangement: 'fixed_fee', currency, rates: [{ offering: 'tides', per_task }] },
});
const METERED = {
  arrangement: 'time_and_materials',
  currency: 'USD',
  schedule: [{ meter: 'tokens_out', per: 1000, unit: '1,000 tokens', per_unit: 15 }],
  cap: { amount: 400000 },
  reservation: { window_days: 30 },
  grade: 'enforced',
};

describe('a price', () => {
  test.each([
    [skills('$0.02'), '0.02 USD, for Skill 0'],
    [{ price_usd: 0.0000005 }, '0.0000005 USD'],
    [skills(undefined, '3 EUR'), '3 EUR, for Skill 1'],
    [{ currency: 'GBP', ...skills(2.5) }, '2.5 GBP, for Skill 0'],
    [skills('0.008 USDC', '0.04 USDC', '0.01 USDC'), '0.008 to 0.04 USDC (3 prices)'],
    [skills('free', '2 EUR', '100 JPY'), 'Free in part; 2 EUR; 100 JPY (3 prices)'],
    [{ pricing: { model: 'free' } }, 'Free'],
  ])('%j reads "%s"', async (card, words) => {
    const answers = report(await read(card));
    expect(summaryOf(price, answers.answers.price.values)).toBe(words);
    expect(reportSchema.parse(answers)).toEqual(answers);
  });

  test.each([
    [fee('EUR', 1250), { amount: '12.50', currency: 'EUR', per: 'task', source: 'terms', signed: true }],
    [fee('ZZZ', 1250), { decimals_unknown: true, text: expect.stringContaining('1,250 of the smallest unit of ZZZ') }],
    [
      { price: METERED },
      { amount: '0.15', text: '0.15 USD per 1,000 tokens_out, capped at 4,000.00 USD, for Tide times' },
    ],
  ])('in signed terms: %j', async (clauses, value) =>
    expect(report(await under(clauses)).answers.price.values).toMatchObject([value]),
  );

  test('a metered rate keeps its cap in a table', async () => {
    const { summary, lines } = cellsOf(await under({ price: METERED })).price;
    for (const text of [summary, ...lines]) expect(text).toContain('capped at 4,000.00 USD');
  });

  test('cheapest first is free, then the lowest offering within each currency, then prose and silence', async () => {
    const cards = {
      silent: {},
      yen: skills('100 JPY'),
      prose: { pricing: 'Ask us for a quote' },
      dear: skills('2.50 EUR'),
      cheap: skills('9 EUR', '1 EUR'),
      free: skills('free'),
    };
    const rows = await Promise.all(
      Object.entries(cards).map(async ([name, card]) => ({ name, cells: cellsOf(await read(card)) })),
    );
    expect(sortRows(rows, 'price').map(({ name }) => name)).toEqual([
      'free',
      'cheap',
      'dear',
      'yen',
      'prose',
      'silent',
    ]);
  });
});

describe('a requirement', () => {
  test.each([
    ['price<=1 USD', { pricing: '0.03 USD' }, 'Calls cost $0.01 to $29.99 per call.', true],
    ['price<=1 USD', { pricing: '0.03 USD' }, 'It costs $0.03 per call.', false],
    ['retention<=30', { dataRetention: '30 days' }, 'We keep your files for 7 years.', true],
    ['retention<=30', { dataRetention: '30 days' }, 'We keep your files for 1 month.', false],
  ])('%s is met by %j, and points to "%s": %s', async (line, members, description, isShown) => {
    const [{ result, passage }] = report(await read({ ...members, description }), line).requirements;
    expect([result, passage?.text]).toEqual(['met', isShown ? description : undefined]);
  });

  test('on a price in another currency says that none is converted', async () => {
    const [{ result, why }] = report(await read({ pricing: '2 EUR' }), 'price<=5 USD').requirements;
    expect([result, why]).toEqual(['unknown', '2 EUR. That is another currency, and none is converted.']);
  });

  const bearer = { securitySchemes: { t: { type: 'http', scheme: 'bearer' }, k: { type: 'apiKey' } } };
  test.each([
    ['price<=0.05 USD|USDC', skills('0.05 USDC', '$0.01'), 'met'],
    ['price<=0.05 USD', skills('$0.01', '$0.050001'), 'not_met'],
    ['price<=0.05 USD', skills('$0.01', '0.01 EUR'), 'unknown'],
    ['price<=0.05 USD', skills('$0.01', undefined), 'unknown'],
    ['price<=0.05 USD', skills('free'), 'met'],
    ['price<=0', skills('1 EUR'), 'not_met'],
    ['price<=5 USD', { description: 'Each call costs $0.01.' }, 'unknown'],
    ['price', { pricing: 'TBD' }, 'unknown'],
    ['sells.offerings.price', skills('1 EUR'), 'met'],
    ['retention<=30', { dataRetention: '30 days' }, 'met'],
    ['retention<=30', { dataRetention: '1 month' }, 'not_met'],
    ['retention<=30', { dataRetention: 'indefinite' }, 'not_met'],
    ['retention', { dataRetention: 'undisclosed' }, 'unknown'],
    ['region=eu', { dataResidency: ['Germany', 'FR'] }, 'met'],
    ['region=de', { dataResidency: 'EU' }, 'not_met'],
    ['region=eu|de', { dataResidency: ['de', 'us'] }, 'not_met'],
    ['training=no', { usedForTraining: false }, 'met'],
    ['training=no', { usedForTraining: true }, 'not_met'],
    ['auth=oauth2|bearer', { ...bearer, security: [{ k: [] }, { t: [] }] }, 'met'],
    ['auth=bearer', { ...bearer, security: [{ k: [], t: [] }] }, 'not_met'],
    ['auth=none', { authentication: { schemes: ['public'] } }, 'met'],
    ['auth=none', { authentication: { required: false } }, 'met'],
    ['auth=mTLS', { securitySchemes: { m: { mtlsSecurityScheme: {} } } }, 'met'],
    ['auth', { authRequired: true }, 'unknown'],
    ['signed', {}, 'not_met'],
    ['answers', {}, 'unknown'],
    ['identity.operator', {}, 'met'],
    ['handling.processors', {}, 'unknown'],
  ])('%s against %j is %s', async (rule, card, result) =>
    expect(report(await read(card), rule).requirements).toMatchObject([{ rule, result }]),
  );

  test('that is unknown gives the passage to read', async () => {
    const description = 'We delete uploaded files after 7 days.';
    expect(report(await read({ description }), 'retention<=30').requirements).toMatchObject([
      { passage: { text: description, source: 'card' } },
    ]);
  });

  test('"signed" needs every endpoint covered, not only the first', async () => {
    const agent = serveSigned(web);
    const doc = await assemble(agent.url);
    expect(report(doc, 'signed, answers').requirements.map(({ result }) => result)).toEqual(['met', 'met']);
    const withGap = { ...doc, notes: [{ code: 'endpoint-unsigned', text: '' }] };
    expect(report(withGap, 'signed').requirements[0].result).toBe('not_met');
  });

  test.each([
    'retension<=30',
    'price<=1',
    'price<1 USD',
    'retention<=soon',
    'region=atlantis',
    'auth=telepathy',
    'training=yes',
    'signed=no',
    'signed,',
    '',
  ])('%j is refused', (line) => expect(() => parseRequirements(line)).toThrow(/is not a requirement/));
});
