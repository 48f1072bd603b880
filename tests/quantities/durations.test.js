// How long data is kept.
import { expect, test } from 'vitest';
import { readDurations } from '../../src/quantities/index.ts';
import { fieldsOn, valuesOf } from './support.js';

const read = (source) => readDurations(fieldsOn('retention', source));

test.each([
  ['14 days', 14],
  ['24h', 1],
  ['12 hours', 0.5],
  ['P30D', 30],
  ['P1Y1M', 397],
  ['PT36H', 1.5],
  ['1 year', 366],
  ['two months', 62],
  ['30-day', 30],
  ['7_days', 7],
  ['Up to 2 weeks', 14],
  ['30-90 days', 90],
  ['Deleted after 7 days.', 7],
  ['none', 0],
  [false, 0],
  [0, 0],
  ['zero-retention', 0],
  ['Not stored', 0],
  ['indefinite', Infinity],
])('%j is %d days', (dataRetention, days) =>
  expect(read({ dataRetention }).values).toEqual([{ days, text: String(dataRetention), at: '/0/value' }]),
);

test.each([
  [{ retention_days: 30 }, [[30, '30 days']]],
  [{ retentionHours: '48' }, [[2, '48 hours']]],
  [{ retention: { value: 1, unit: 'months' } }, [[31, '1 month']]],
  [{ retention: 6, unit: 'days' }, [[6, '6 days']]],
  [
    { retention_days: { logs: 7, files: 90 } },
    [
      [7, '7 days'],
      [90, '90 days'],
    ],
  ],
  [
    { retention: { prompts: 'none', logs: '3d' } },
    [
      [0, 'none'],
      [3, '3d'],
    ],
  ],
  [{ zero_data_retention: true }, [[0, 'zero data retention']]],
  [{ privacy: { deleted_after: 'never' } }, [[Infinity, 'never']]],
  [{ skills: [{ id: '90d', retention: '1d' }] }, [[1, '1d']]],
])('%j gives %j', (source, wanted) => {
  const { values, unread } = read(source);
  expect([values.map(({ days, text }) => [days, text]), unread]).toEqual([wanted, []]);
});

test.each([
  ...[
    30,
    '30',
    true,
    '30m',
    'session',
    'never',
    '10 business days',
    'at least 30 days',
    '30 days after you leave',
    '30+ days',
    'P',
    'We keep files for 30 days.',
  ].map((retention) => ({ retention })),
  { retention_days: -1 },
  { min_retention_days: 30 },
  { retention_min: 30 },
  { retention_policy: 'none' },
  { retention: { enabled: false } },
  { retention: { ttl_seconds: 0 } },
  { deleted_after: false },
  { zero_retention: false },
  { zero_retention_available: true },
  { pii_retention: 'none' },
  { retention: { pii: { days: 0 } } },
])('%j is only quoted', (source) => {
  const { values, remarks } = read(source);
  expect([values, remarks.length]).toEqual([[], 1]);
});

test('a period does not hide a longer one that could not be read', () => {
  const { values, unread } = read({
    retention: { days: 7, backups: 'as the law requires', note: 'Invoices stay 6 years.' },
  });
  expect([values.length, valuesOf(unread)]).toEqual([1, ['as the law requires', 'Invoices stay 6 years.']]);
});

test('a placeholder says nothing', () =>
  expect(read({ retention: 'undisclosed' })).toEqual({ values: [], unread: [], remarks: [] }));
