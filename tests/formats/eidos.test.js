import { expect, test } from 'vitest';
import { fixture, isSilent, useReader } from '../support/reader.js';

const { paste, read } = useReader();
const [belbin, weighted] = ['belbin', 'weighted'].map((name) => JSON.parse(fixture(`eidos/${name}.json`)));
const breachesIn = ({ notes }) => notes.filter(({ code }) => code === 'frameworks-breach').map(({ text }) => text);

test('a card with one value for each axis assembles, though it is not A2A', async () => {
  const doc = await paste(belbin);
  expect(doc.sections.eidos).toMatchObject({
    slot: { value: 'monitor-evaluator', vocabulary_uri: 'urn:casehub:vocab:belbin' },
    disposition: {
      conflictMode: { value: 'avoiding', vocabulary_uri: 'urn:casehub:vocab:thomas-kilmann' },
      canDelegate: false,
    },
    frameworks: belbin.frameworks,
  });
  expect(doc.sections.sells.offerings.map(({ id }) => id)).toEqual(['proposal-review', 'option-ranking']);
  expect([breachesIn(doc), isSilent(doc, 'access'), isSilent(doc, 'sells.offerings.price')]).toEqual([[], true, true]);
});

test('weighted axes keep their weights and their order', async () => {
  const doc = await paste(weighted);
  const { canDelegate, ...axes } = weighted.disposition;
  const values = Object.fromEntries(Object.entries(axes).map(([name, axis]) => [name, { values: axis.values }]));
  expect(doc.sections.eidos).toMatchObject({
    disposition: { ...values, canDelegate },
    archetype: weighted.archetype,
    profile: { vocabulary_uri: weighted.dispositionProfile.vocabulary },
    goals: weighted.goals,
    constraints: weighted.constraints,
  });
  expect(breachesIn(doc)).toEqual([]);
});

test('the same members are read on an A2A card, and no vocabulary is filled in', async () => {
  const doc = await read({
    slot: { value: 'planner', vocabularyUri: 'urn:example:unregistered' },
    disposition: { autonomy: { value: 'directed' } },
  });
  expect([doc.sections.eidos.disposition, breachesIn(doc)]).toEqual([{ autonomy: { value: 'directed' } }, []]);
});

test('goals alone do not make a card eidos', async () => {
  expect((await read({ goals: [{ name: 'Be quick' }], frameworks: ['loom'] })).sections.eidos).toBeUndefined();
});

const [first, ...rest] = belbin.frameworks;
test.each([
  ['is not listed', rest],
  ['listed 2 times', [first, first, ...rest]],
  ['neither the slot nor any axis uses it', [first, ...rest, { uri: 'urn:example:idle', name: 'Idle' }]],
  ['where it is used', [{ ...first, name: 'Another name' }, ...rest]],
  ['without a name', [{ uri: first.uri }, ...rest]],
])('a breach of the frameworks invariant is reported: %s', async (breach, frameworks) => {
  expect(breachesIn(await paste({ ...belbin, frameworks }))).toEqual([expect.stringContaining(breach)]);
});
