// Whether callers' data trains models.
import { expect, test } from 'vitest';
import { readTraining } from '../../src/quantities/index.ts';
import { fieldsOn } from './support.js';

const read = (source) => readTraining(fieldsOn('promises', source));

test.each([
  [{ no_training: true }, false],
  [{ used_for_training: false }, false],
  [{ dataUsedForTraining: 'yes' }, true],
  [{ trains_on_user_data: true }, true],
  [{ useDataForTraining: false }, false],
  [{ data_policy: { training: 'never' } }, false],
  [{ privacy: { promises: ['no-training', 'no-resale'] } }, false],
])('%j trains: %s', (source, trains) => expect(read(source).values).toMatchObject([{ trains }]));

test.each([
  { training_opt_out: true },
  { no_training: false },
  { trains_on_public_data: true },
  { privacy: { training: 'opt-in' } },
  { privacy: { opt_out: { used_for_training: true } } },
  { privacy: { enterprise: { no_training: true } } },
  { privacy: { staff_training: true } },
  { capabilities: { data_training: true } },
  { plans: [{ name: 'Fleet', no_training: true }] },
])('%j is only quoted', (source) => {
  const { values, remarks } = read(source);
  expect([values, remarks.length]).toEqual([[], 1]);
});

test.each([{ data_sharing: false }, { used_for_training: 'unknown' }])('%j says nothing of training', (source) =>
  expect(read(source)).toEqual({ values: [], unread: [], remarks: [] }),
);
