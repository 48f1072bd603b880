// What a Descriptor's members state, what they leave unstated, and what of them is never copied.
import { describe, expect, test } from 'vitest';
import { silencesOf } from '../../src/formats/silences.ts';
import { leavesOf } from '../../src/json/pointer.ts';
import { serveSigned, termsFor } from '../support/agents.js';
import { isSilent, source, useReader } from '../support/reader.js';

const { web, assemble, read } = useReader();
const described = (descriptor, more) => assemble(serveSigned(web, { descriptor, ...more }).host, { probing: 'none' });
const offering = (members) => ({ offerings: [{ id: 'tides', ...members }] });
const valuesIn = (part) => leavesOf(part).map(([, value]) => value);

test('unknown members are also stated, at any depth', async () => {
  const doc = await described({
    berths: 12,
    limits: { burst: 9 },
    ...offering({ steps: [{ id: 'a', tool: 'rule' }] }),
  });
  expect(doc.also_stated.filter(({ source: id }) => id === 'descriptor')).toEqual(
    expect.arrayContaining(
      Object.entries({ '/berths': 12, '/limits/burst': 9, '/offerings/0/steps/0/tool': 'rule' }).map(
        ([pointer, value]) => ({ source: 'descriptor', pointer, value, signed: true }),
      ),
    ),
  );
});

test('authority and ceilings stand on a task-specific offering', async () => {
  const bounds = {
    authority: ['spends-money'],
    ceilings: { spend_per_job: { most: { amount_micro: 5, currency: 'EUR' } } },
  };
  const { offerings } = (await described(offering(bounds))).sections.sells;
  expect(offerings).toMatchObject([{ scope: 'task-specific', ...bounds }]);
});

test.each([
  ['odd', { systems: [{ name: 'gauges', access: 'odd' }] }],
  ['odd', { triggers: { schedules: [{ every: 'odd', does: 'Looks.' }] } }],
  ['owner', { triggers: { sets_own: false, contacts: ['owner', 'odd'] } }],
  ['odd', { run_config: { settings: [{ name: 'units', kind: 'odd' }] } }],
  ['ie', { hosted_in: ['ie', { country: 'us' }] }],
  ['role-play-coach', { role: 'role-play-coach' }],
  ['role-play-coach', offering({ role: 'role-play-coach' })],
  ['reads-files', offering({ authority: ['reads-files', 'odd'] })],
  ['odd', offering({ authority_decided_by: 'odd' })],
  ['odd', offering({ workspace: [{ kind: 'git', access: 'odd' }] })],
  ['odd', offering({ outputs: [{ name: 'table', when: 'odd' }] })],
  ['odd', offering({ inputs: [{ name: 'log', kind: 'odd' }] })],
  ['odd', offering({ inputs: [{ name: 'log', external: true, access: 'odd' }] })],
  ['oauth', offering({ inputs: [{ name: 'log', external: true, grant: 'oauth' }] })],
  ['key', offering({ inputs: [{ name: 'log', external: true, grant: 'key', via: ['seat'] }] })],
  ['write', offering({ inputs: [{ name: 'log', access: 'write' }] })],
])('%s states nothing in %j, and is not dropped', async (word, descriptor) => {
  const doc = await described(descriptor);
  expect(valuesIn(doc.sections)).not.toContain(word);
  expect(doc.also_stated.map(({ value }) => value)).toContain(word);
});

test.each([['refusals'], ['will_not']])('a list under %s is quoted, and is no statement', async (name) => {
  const value = ['Predict storms.', 'Plot a course.'];
  expect((await described({ [name]: value })).sections.refuses).toEqual({
    from: ['descriptor'],
    own_words: { refusals: [{ name, value }] },
  });
});

describe('inputs and deliverables', () => {
  const named = (doc) => doc.not_stated.filter((path) => /inputs|deliverables/.test(path));
  const bare = { offerings: [{ id: 'tides' }] };

  test('that nothing names are not stated', async () => {
    expect(named(await described(bare))).toEqual(['sells.offerings.inputs', 'sells.offerings.deliverables']);
  });

  test('are named for the one offering that lacks them, and an empty list states none', async () => {
    const doc = await described({
      offerings: [
        { id: 'tides', inputs: [], outputs: [] },
        { id: 'winds', inputs: [] },
      ],
    });
    expect(named(doc)).toEqual(['sells.offerings.winds.deliverables']);
    expect(silencesOf(doc).map(({ words }) => words)).toContain('what you get back from winds');
  });

  test('are stated by the terms as well, and are not asked of a card alone', async () => {
    const terms = [termsFor({ inputs: [{ name: 'chart' }], deliverables: { per_task: [{ name: 'table' }] } })];
    expect([named(await described(bare, { terms })), named(await read())]).toEqual([[], []]);
  });
});

test.each([
  ['role-frontdesk', true],
  ['role-conformance-checker', true],
  ['role-agent-evaluator', true],
  ['role-boss', true],
  ['role-ledger', false],
  ['role-play-coach', false],
])('the offering %s declares a role: %s', async (id, isRole) => {
  for (const doc of [await read({ skills: [{ id }] }), await described({ offerings: [{ id }] })])
    expect(isSilent(doc, 'role')).toBe(!isRole);
});

test('bindings are copied nowhere, whatever their names', async () => {
  const bindings = { tenant: 'x-1', mcp_url: 'https://x-2.test', path: '/x-3', where: { realm: 'x-4' } };
  const doc = await described({
    ...offering({
      inputs: [{ name: 'log', external: true, provider: 'https://x-5.test', ...bindings }],
      outputs: [{ name: 'table', ...bindings }],
      steps: [{ id: 'read', inputs: [{ name: 'chart', ...bindings }] }],
      workspace: [{ kind: 'git', ...bindings }],
      backend: { account_id: 'x-6', at: 'postgres://x-7.test/db' },
    }),
    systems: [{ name: 'gauges', ...bindings }],
    tenant: 'x-8',
  });
  expect(valuesIn(doc).filter((value) => /(^|\/)x-\d/.test(value))).toEqual([]);
  expect(source(doc, 'descriptor').withheld).toEqual(expect.arrayContaining(['/tenant', '/systems/0/where/realm']));
});

test('a data-use declaration is never graded as enforced, and is void if it contradicts itself', async () => {
  const declaring = (use) => {
    web.serve('defs.test/use.json', use);
    return described({ handling_ref: 'https://defs.test/use.json' }, { terms: [] });
  };
  const promises = { no_training: true, grade: 'enforced' };
  expect((await declaring({ promises })).sections.handling.promises).toEqual({ no_training: true });
  const doc = await declaring({
    promises,
    processed_in: ['eu'],
    processors: [{ service: 'OCR', processed_in: ['us'] }],
  });
  expect([doc.sections.handling, doc.unread[0].why]).toEqual([undefined, expect.stringContaining('voids the whole')]);
});
