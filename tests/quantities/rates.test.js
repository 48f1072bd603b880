// How often an agent may be called.
import { expect, test } from 'vitest';
import { readRates } from '../../src/quantities/index.ts';
import { fieldsOn } from './support.js';

const read = (source) => readRates(fieldsOn('limits', source));

test.each([
  ['250 lookups/hour per IP', 250, 'lookups', 'hour'],
  ['60/min', 60, undefined, 'minute'],
  ['10 req/s', 10, 'req', 'second'],
  ['30 RPM', 30, 'requests', 'minute'],
  ['1,000 API calls a day', 1000, 'api calls', 'day'],
  ['5k tokens per minute', 5000, 'tokens', 'minute'],
  ['100 requests per 15 minutes', 100, 'requests', '15 minutes'],
  ['Free tier: 50 requests/day', 50, 'requests', 'day'],
  ['20/minute (anonymous)', 20, undefined, 'minute'],
  ['9 an hour', 9, undefined, 'hour'],
])('%s', (text, count, of, per) =>
  expect(read({ rate_limit: text }).values).toEqual([{ count, of, per, text, at: '/0/value' }]),
);

test.each([
  [{ requests_per_minute: 60 }, ['60 requests per minute']],
  [{ rateLimit: { limit: 60, window: '1m' } }, ['60 per minute']],
  [{ rateLimit: { maxRequests: 100, windowMs: 900000 } }, ['100 requests per 900 seconds']],
  [{ rate_limit: { requests: 5, window_seconds: 10, scope: 'ip' } }, ['5 requests per 10 seconds (scope ip)']],
  [{ rate_limit: { requests: 5, per: 'second' } }, ['5 requests per second']],
  [{ rate_limit: { limit: 5, period: 'day', per: 'user' } }, ['5 per day (per user)']],
  [{ rate_limits: { free: { rpm: 10 }, team: '600/min' } }, ['10 requests per minute (free)', '600/min (team)']],
  [{ limits: { calls_per_ip_per_hour: 40 } }, ['40 calls per hour (per ip)']],
  [{ daily_limit: 2000 }, ['2,000 per day']],
  [{ rate_limit: '5/s, 900/day' }, ['5/s', '900/day']],
  [{ endpoints: [{ path: '/map', rate_limit: '2/s' }] }, ['2/s (/map)']],
  [{ paths: { '/price': { get: { 'x-rate-limit': '2/s' } } } }, ['2/s (/price, get)']],
  [{ limitations: ['At most 20 calls per hour'] }, ['At most 20 calls per hour']],
])('%j gives %j', (source, wanted) => {
  const { values, unread } = read(source);
  expect([values.map(({ text }) => text), unread]).toEqual([wanted, []]);
});

test.each([
  { rate_limit: 60 },
  { rate_limit: { limit: 60, window: 60 } },
  { rate_limit: { requests_per_minute: 0 } },
  { rate_limit: { enabled: false, requests_per_minute: 60 } },
  { rate_limit: { burst: 9, window: '1m' } },
  { rate_limit: 'fair use' },
  { rate_limit: '100 USD/day' },
  { rate_limit: '10-20 requests per minute' },
  { rate_limit: '5/s, more when it is quiet' },
  { limits: { max_upload_bytes: 4096 } },
  { limits: { daily_usd: 50 } },
  { limits: { daily_active_users: 50 } },
  { spending_limits: { daily: 50 } },
  { freeQuota: 5 },
])('%j is only quoted', (source) => {
  const { values, remarks } = read(source);
  expect(values).toEqual([]);
  expect(remarks).not.toEqual([]);
});

test.each([{ rate_limit: 'n/a' }, { limits_page: 'https://a.test/limits' }])('%j says nothing', (source) =>
  expect(read(source)).toEqual({ values: [], unread: [], remarks: [] }),
);
