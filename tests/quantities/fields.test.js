// The tree that the readers take, and what holds for all of them.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { valueAt } from '../../src/json/pointer.ts';
import {
  fieldsOf,
  isPlaceholder,
  readDurations,
  readPlaces,
  readPrices,
  readRates,
  readTraining,
} from '../../src/quantities/index.ts';

test('pairs become named fields, and list items nameless ones', () => {
  const pairs = [{ name: 'plans', value: ['a', [{ name: 'price', value: 2 }]] }];
  const price = { name: 'price', at: '/own/0/value/1/0/value', value: 2, children: [] };
  const children = [
    { at: '/own/0/value/0', value: 'a', children: [] },
    { at: '/own/0/value/1', children: [price] },
  ];
  expect(fieldsOf(pairs, '/own')).toEqual([{ name: 'plans', at: '/own/0/value', children }]);
});

test.each([undefined, null, 'text', { name: 'a' }])('%j holds no fields', (pairs) =>
  expect(fieldsOf(pairs, '')).toEqual([]),
);

test.each([
  'TBD',
  't.b.a.',
  'Unknown',
  'undisclosed',
  'N/A',
  'TODO',
  'TODO: ask finance',
  '-',
  '???',
  '${PRICE}',
  '{{ price }}',
  '<your price>',
  '[insert region]',
  'YOUR_PRICE',
  'not yet specified',
  'Coming soon!',
  '$X.XX',
])('%s is a placeholder', (value) => expect(isPlaceholder(value)).toBe(true));

test.each(['none', 'free', 'low', '$5', '$$', '<30 days', '無料', 'Unknown callers pay double', 0, false])(
  '%j is no placeholder',
  (value) => expect(isPlaceholder(value)).toBe(false),
);

test("whatever stands in another assembler's document, each reader points only at its scalars", () => {
  const name = fc.constantFrom(
    ...'price pricing amount currency unit min max range model days retention region window limit no_training asset network name constructor __proto__'.split(
      ' ',
    ),
    '',
    '/a',
  );
  const scalar = fc.oneof(
    fc.constantFrom('$1', 'USD', 'free', '3 days', 'eu', '5/s', '1m', 'TBD', '100'),
    fc.string(),
    fc.double(),
    fc.nat(),
    fc.boolean(),
  );
  const { list } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 4 }, scalar, tie('list'), fc.constant(null)),
    list: fc.array(fc.oneof({ maxDepth: 4 }, fc.record({ name, value: tie('value') }), tie('value')), { maxLength: 4 }),
  }));
  const holds = (pairs) => {
    for (const reader of [readPrices, readDurations, readPlaces, readRates, readTraining]) {
      const { values, unread, remarks } = reader(fieldsOf(pairs, ''));
      for (const { at } of [...values, ...unread, ...remarks])
        expect(typeof valueAt(pairs, at)).toMatch(/string|number|boolean/);
      expect(remarks.filter(({ value }) => isPlaceholder(value))).toEqual([]);
    }
  };
  fc.assert(fc.property(list, holds), { seed: 1, numRuns: 500 });
});
