import { expect, test } from 'vitest';
import { isNearDuplicate, similarity } from '../../src/prose/similarity.ts';

const SENTENCE = 'We keep the files that you upload in Germany for 30 days after each job ends.';

test('a changed sentence is closer to its earlier form than to another', () => {
  expect(similarity(SENTENCE, SENTENCE.toUpperCase().replace('GERMANY', 'Germany'))).toBe(1);
  expect(similarity(SENTENCE, SENTENCE.replace('30', '90'))).toBeGreaterThan(0.9);
  expect(similarity(SENTENCE, 'Invoices are kept seven years.')).toBe(0);
  expect(similarity('データは30日間保存されます。', 'データは90日間保存されます。')).toBeGreaterThan(0.8);
});

test.each([
  ['each job', 'every job', true],
  ['30 days', '90 days', false],
  ['30 days', '30 months', false],
  ['Germany', 'France', false],
  ['We keep', 'We never keep', false],
])('with "%s" changed to "%s", a near-duplicate: %s', (before, after, expected) => {
  expect(isNearDuplicate(SENTENCE, SENTENCE.replace(before, after))).toBe(expected);
});
