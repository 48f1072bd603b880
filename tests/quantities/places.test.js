// Where data is processed.
import { expect, test } from 'vitest';
import { isWithinPlace, placeCodeOf, readPlaces } from '../../src/quantities/index.ts';
import { fieldsOn, valuesOf } from './support.js';

const read = (source) => readPlaces(fieldsOn('region', source));

test.each([
  ['DE', 'de'],
  ['Germany', 'de'],
  ['UK', 'gb'],
  ['U.S.A.', 'us'],
  ['the Netherlands', 'nl'],
  ['European Union', 'eu'],
  ['EU-only', 'eu'],
  ['EU/EEA', 'eu eea'],
  ['France, Spain and Italy', 'fr es it'],
  ['Trinidad and Tobago', 'tt'],
  ['Türkiye', 'tr'],
  ['Austria (EU)', 'at'],
  [['se', 'no'], 'se no'],
  ['eu-west-1', 'ie'],
  ['AWS eu-west-2', 'gb'],
  ['europe-west6', 'ch'],
  [{ provider: 'aws', region: 'eu-central-1', backup: 'US' }, 'de us'],
  [[{ name: 'Japan', code: 'JP' }], 'jp jp'],
])('%j is %s', (dataResidency, codes) => {
  const { values, unread } = read({ dataResidency });
  expect([values.map(({ code }) => code).join(' '), unread]).toEqual([codes, []]);
});

test('each place keeps its own words', () => {
  expect(read({ processed_in: 'Ireland, USA' }).values).toEqual([
    { code: 'ie', text: 'Ireland', at: '/0/value' },
    { code: 'us', text: 'USA', at: '/0/value' },
  ]);
});

test.each([
  ...[
    'Europe',
    'global',
    'no',
    'SA',
    'Georgia',
    'Austin, TX',
    'DE, USA',
    'EU (London)',
    'not US',
    'outside the EU',
    'eu-west-9',
    'ZZ',
    'DD',
    ['eu', 'Atlantis'],
    ['eu', 'TBD'],
    [{ country: 'de' }, { country: 'the moon' }],
    { excluded_regions: ['us'] },
  ].map((data_residency) => ({ data_residency })),
  { privacy: { jurisdiction: 'Switzerland' } },
  { privacy: { company_country: 'DE' } },
])('%j is only quoted', (source) => {
  const { values, remarks } = read(source);
  expect(values).toEqual([]);
  expect(remarks).not.toEqual([]);
});

test("a skill's id is no place", () =>
  expect(read({ skills: [{ id: 'it', data_region: 'fr' }] }).values.map(({ code }) => code)).toEqual(['fr']));

test('a place does not hide another that could not be read', () =>
  expect(valuesOf(read({ residency: { primary: 'EU', failover: 'nearest' } }).unread)).toEqual(['nearest']));

test("two letters name ISO 3166's 249 countries, the EU and the UK", () => {
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  expect(letters.flatMap((first) => letters.filter((second) => placeCodeOf(first + second))).length).toBe(251);
});

test.each([
  ['de', 'de', true],
  ['de', 'eu', true],
  ['de', 'eea', true],
  ['eu', 'eea', true],
  ['no', 'eea', true],
  ['no', 'eu', false],
  ['eu', 'de', false],
  ['eea', 'eu', false],
  ['gb', 'eu', false],
  ['ch', 'eea', false],
])('%s within %s is %s', (code, area, wanted) => expect(isWithinPlace(code, area)).toBe(wanted));
