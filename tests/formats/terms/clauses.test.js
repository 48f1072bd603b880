// Each clause of signed terms is quoted, or could not be read. None is dropped, and none is read in part.
import { describe, expect, test } from 'vitest';
import { silenceAt } from '../../../src/document/silence.ts';
import { inspectTerms } from '../../../src/formats/terms/inspect.ts';
import { leavesOf } from '../../../src/json/pointer.ts';
import { cardFor, serveSigned, termsFor } from '../../support/agents.js';
import { engagementClauses, termsWithEveryClause } from '../../support/family.js';
import { noteCodes, source, useReader } from '../../support/reader.js';
import { status } from '../../support/web.js';

const { web, assemble } = useReader();
const read = (options) => assemble(serveSigned(web, options).host, { probing: 'none' });
const under = (members, more) => read({ terms: [termsFor(members)], ...more });
const statedBy = (doc) => leavesOf([doc.sections, doc.also_stated.map(({ value }) => value)]).map(([, leaf]) => leaf);
const leftOver = (doc, id = 'terms') =>
  Object.fromEntries(doc.also_stated.filter((one) => one.source === id).map(({ pointer, value }) => [pointer, value]));
const twoSkills = { card: { skills: [...cardFor('').skills, { id: 'winds' }] } };

test('every clause has a place, and what has none is also stated', async () => {
  const doc = await read({ terms: [{ ...termsWithEveryClause, escrow: { agent: 'Pier Bank' } }] });
  expect(doc.sections.terms.proposals).toEqual([
    {
      record: 'terms',
      offerings: ['tides'],
      in_scope: ['High water at Dover'],
      owner: 'Harbour Office',
      owner_tied_by: 'descriptor',
      ...engagementClauses,
    },
  ]);
  expect(doc.sections.handling.dpa).toEqual(termsWithEveryClause.confidentiality.dpa);
  expect(doc.sections.sells.offerings[0].deliverables).toEqual(termsWithEveryClause.deliverables);
  expect(leftOver(doc)).toMatchObject({ '/escrow/agent': 'Pier Bank', '/id': termsWithEveryClause.id });
  expect([doc.unread, doc.also_stated.filter((one) => one.source === 'terms' && !one.signed)]).toEqual([[], []]);
});

describe('a price clause could not be read', () => {
  const rate = { offering: 'tides', per_task: 4500 };
  const fixed = (members) => ({ arrangement: 'fixed_fee', currency: 'EUR', rates: [rate], ...members });
  const line = { meter: 'tokens', per: 1000, per_unit: 4500 };
  const metered = (members, ...lines) => ({
    arrangement: 'time_and_materials',
    currency: 'EUR',
    schedule: [line, ...lines],
    cap: { amount: 90000 },
    reservation: { window_days: 14 },
    ...members,
  });

  test.each([
    ['carries other members too', fixed({ arrangement: 'no_charge' })],
    ['carries other members too', { arrangement: 'no_charge', setup_fee: 4500 }],
    ['arrangement is not fixed_fee', fixed({ arrangement: 'retainer' })],
    ['arrangement is not fixed_fee', fixed({ arrangement: undefined })],
    ['currency is missing', fixed({ currency: null })],
    ['prices one offering twice', fixed({ rates: [rate, { ...rate, per_task: 100 }] })],
    ['rates is empty', fixed({ rates: [] })],
    ['per_task is negative', fixed({ rates: [{ ...rate, per_task: -4500 }] })],
    ['per_task is not a whole number', fixed({ rates: [{ ...rate, per_task: 12.5 }] })],
    ['rates[1].per_task is not a whole number', fixed({ rates: [rate, { offering: 'winds', per_task: '5' }] })],
    ['exactly one amount', fixed({ rates: [{ ...rate, amount_micro: 1 }] })],
    ['exactly one amount', fixed({ rates: [{ offering: 'tides', perTask: 4500 }] })],
    ['period is not month', fixed({ ceiling: { amount: 9000, period: 'day' } })],
    ['no place under fixed_fee', fixed({ schedule: [line] })],
    ['no place under time_and_materials', metered({ rates: [rate] })],
    ['cap is missing', metered({ cap: undefined })],
    ['cap.amount is not a whole number', metered({ cap: { amount: '90000' } })],
    ['reservation is missing', metered({ reservation: undefined })],
    ['schedule[1].per_unit is not a whole number', metered({}, { meter: 'charts', per_unit: '40' })],
    ['schedule[1].per is not a whole number', metered({}, { meter: 'charts', per: '1000', per_unit: 40 })],
    ['schedule[1].per is less than 1', metered({}, { meter: 'charts', per: 0, per_unit: 40 })],
    ['divisor is in doubt', metered({}, { meter: 'charts', Per: 1000, per_unit: 40 })],
    ['prices one meter twice', metered({}, line)],
    ['does not validate', 'about 4500'],
  ])('when %s (%#), and the other clauses stand', async (why, price) => {
    const doc = await under({ price });
    expect(doc.unread).toMatchObject([
      { source: 'terms', parts: ['/price'], why: expect.stringContaining(why), affects: ['sells.offerings.price'] },
    ]);
    expect(silenceAt(doc, 'sells.offerings.price')).toBe('unread');
    expect(statedBy(doc).filter((value) => /^(-?4500|no_charge|EUR)$/.test(value))).toEqual([]);
    expect(doc.sections.handling.retention_max_days).toBe(30);
    expect(inspectTerms(termsFor({ price }), new Date()).summary).toMatch('no readable price');
  });

  test('for its own offering, beside one that is priced', async () => {
    const winds = termsFor({ scope: { offerings: ['winds'] }, price: { arrangement: 'free' } });
    const doc = await read({ ...twoSkills, terms: [termsFor(), winds] });
    expect(doc.unread).toMatchObject([{ source: 'terms-2', affects: ['sells.offerings.winds.price'] }]);
  });

  test.each([
    ["the card's own field", { card: { pricing: { amount: 1, currency: 'EUR' } }, terms: [termsFor({ price: 5 })] }],
    ['a second proposal', { terms: [termsFor({ price: 5 }), termsFor()] }],
  ])('and the reader is told, though %s gives a price', async (_, agent) => {
    const doc = await read(agent);
    expect(doc.unread).toMatchObject([{ affects: [], could_fill: ['sells.offerings.tides.price'] }]);
    expect(doc.notes.at(-1)).toMatchObject({ code: 'part-unread', section: 'sells' });
  });

  test('but a meter that gives its divisor may say more, in its own words', async () => {
    const doc = await under({ price: metered({}, { meter: 'charts', per: 1, per_unit: 40, minimum: 3 }) });
    expect(doc.sections.sells.offerings[0].price.own_words).toEqual([
      { name: 'charts', value: [{ name: 'minimum', value: 3 }] },
    ]);
  });
});

test("terms that are down are remarked on beside the card's own price", async () => {
  const { host, termsUrls } = serveSigned(web, { card: { pricing: { amount: 1, currency: 'EUR' } } });
  web.serve(termsUrls[0], status(503));
  const doc = await assemble(host);
  expect(doc.notes).toMatchObject([{ code: 'terms-unread', section: 'sells' }]);
  expect(doc.unread[0].could_fill).toContain('sells.offerings.price');
});

describe('scope', () => {
  const rates = (...ids) => ({ ...termsFor().price, rates: ids.map((offering) => ({ offering, per_task: 77 })) });
  const pricedIn = (doc) => doc.sections.sells.offerings.map(({ id, price }) => [id, price?.per_task]);

  test('an offering that the agent lacks is not created, and the others keep their terms', async () => {
    const doc = await under({ scope: { offerings: ['tides', 'audit'] }, price: rates('tides', 'audit') });
    expect(pricedIn(doc)).toEqual([['tides', 77]]);
    expect(doc.unread.map(({ parts }) => parts)).toEqual([['/scope/offerings/1'], ['/price/rates/1']]);
    expect(statedBy(doc)).not.toContain('audit');
  });

  test.each([
    ['no offering that the card', { scope: { offerings: ['role-arbiter'] }, price: rates('role-arbiter') }],
    ['both offerings and a process', { scope: { offerings: ['tides'], process: { id: 'dredge' } } }],
  ])('terms for %s are no offer', async (why, members) => {
    const doc = await under(members);
    expect([pricedIn(doc), doc.sections.role]).toEqual([[['tides', undefined]], undefined]);
    expect(source(doc, 'terms').not_used).toMatch(why);
    expect(silenceAt(doc, 'handling.retention_max_days')).toBe('unread');
  });

  test('a rate for an offering outside the scope prices nothing', async () => {
    const doc = await under({ price: rates('tides', 'winds') }, twoSkills);
    expect([pricedIn(doc)[1], silenceAt(doc, 'sells.offerings.winds.price')]).toEqual([['winds', undefined], 'unread']);
  });

  test.each([
    [{ process: { id: 'dredge', version: 'sha256:ab' } }, undefined],
    [{}, 'unread'],
  ])('the scope %j is no offering, and its price stands with its terms', async (scope, state) => {
    const doc = await under({ scope, price: { arrangement: 'no_charge' } });
    expect([pricedIn(doc), silenceAt(doc, 'sells.offerings.price')]).toEqual([[['tides', undefined]], state]);
    expect(doc.sections.terms.proposals).toMatchObject([{ ...scope, price: { arrangement: 'no_charge' } }]);
  });
});

describe('confidentiality', () => {
  const saying = (members, more) => under({ confidentiality: { ...termsFor().confidentiality, ...members } }, more);
  const processorIn = (processed_in) => ({ processors: [{ service: 'Chart OCR', processed_in }] });

  test.each([
    [{ processed_in: ['eu', { country: 'us' }] }],
    [{ processed_in: ['eu', ' '] }],
    [{ processed_in: ['eu', null] }],
    [{ processed_in: 'eu' }],
    [processorIn(['us'])],
    [processorIn(['de'])],
    [processorIn('us')],
    [processorIn(['eu', 7])],
    [{ processors: [{ processed_in: ['us'] }] }],
  ])('%j states no place', async (members) => {
    const doc = await saying(members);
    expect([silenceAt(doc, 'handling.processed_in'), doc.sections.handling.retention_max_days]).toEqual(['unread', 30]);
    expect(statedBy(doc)).not.toContain('eu');
  });

  test('a processor stands, whether within the places or outside them', async () => {
    expect((await saying(processorIn(['EU']))).sections.handling.processed_in).toEqual(['eu']);
    expect((await saying(processorIn(['us']))).sections.handling).toMatchObject(processorIn(['us']));
  });

  test("a declaration's processor outside the terms' places is remarked on", async () => {
    web.serve('defs.test/use.json', processorIn(['us']));
    const doc = await saying({}, { descriptor: { handling_ref: 'https://defs.test/use.json' } });
    expect(noteCodes(doc)).toContain('processor-elsewhere');
  });

  test.each([
    ['retention_max_days', { retention: { max_days: '30' } }],
    ['retention_max_days', { retention: 30 }],
    ['promises', { promises: { no_training: 'true' } }],
    ['processors', { processors: [{ service: 'Chart OCR' }, 'a model'] }],
    ['dpa', { dpa: { title: 'Harbour DPA' } }],
  ])('a malformed %s costs only itself (%#)', async (member, members) => {
    const { sections, unread } = await saying(members);
    expect([sections.handling[member], sections.handling.processed_in, unread.length]).toEqual([undefined, ['eu'], 1]);
  });

  test('two proposals that agree leave nothing of the clause over', async () => {
    const doc = await read({ terms: [termsFor(), termsFor({ version: 2 })] });
    expect(Object.keys(leftOver(doc, 'terms-2')).join()).not.toMatch(/confidentiality|price/);
  });
});

test.each([
  ['/confidentiality/promises', { confidentiality: { promises: { no_training: true, grade: 'enforced' } } }],
  ['/confidentiality/promises', { confidentiality: { promises: { no_training: true, grade: 'evidence' } } }],
  ['/liability', { liability: { cap: { multiple_of_fees: 2 }, grade: 'enforced' } }],
  ['/reporting', { reporting: { level: 'on_change', grade: 'enforced' } }],
  [
    '/deliverables/per_task/0/rights',
    { deliverables: { per_task: [{ rights: { modify: true, grade: 'enforced' } }] } },
  ],
])('%s stands without a grade that it cannot have (%#)', async (clause, members) => {
  const doc = await under(members);
  const quoted = [...doc.citations, ...doc.also_stated].filter(({ pointer }) => pointer?.startsWith(`${clause}/`));
  expect(quoted.map(({ pointer }) => pointer.endsWith('/grade'))).toEqual([false]);
  expect(doc.unread).toMatchObject([{ parts: [`${clause}/grade`], affects: [] }]);
});

test.each([
  ['disputes', { posture: 'coin_toss' }],
  ['disputes', { posture: 'arbiter', arbiter: { role: 'role-arbiter', fallback: 'arbiter' } }],
  ['subcontracting', { posture: 'none', subcontractors: [{ handle: 'gauges@pilots.test' }] }],
  ['liability', { cap: { multiple_of_fees: 2, amount: 5, currency: 'EUR' } }],
  ['reporting', { level: 'hourly' }],
  ['service_floors', { floors: [{ id: 'uptime', percent: 99.9 }] }],
  ['termination', { convenience_notice_hours: -1 }],
  ['provider_contact', { grants: ['errands'], per_day: 1 }],
  ['term_months', 0],
  ['ends_at', 'soon'],
])('%s as %j could not be read, and the price stands', async (name, clause) => {
  const doc = await under({ [name]: clause });
  expect([doc.sections.terms.proposals[0][name], doc.unread[0].parts]).toEqual([undefined, [`/${name}`]]);
  expect(Object.keys(leftOver(doc)).join()).not.toContain(name);
  expect(doc.sections.sells.offerings[0].price.per_task).toBe(4500);
});

test('of a grant, only its shape is copied', async () => {
  const shape = { name: 'log', kind: 'shared_resource', access: 'read', via: 'carrier-pigeon', when: 'standing' };
  const bindings = {
    tenant: 'x-1',
    mcp_url: 'https://x-2.test',
    path: '/x-3',
    drop: { box: 'x-4 lane' },
    seat: 555001,
  };
  const doc = await under({
    inputs: [{ ...shape, ...bindings }, { name: 'tide', via: 's3://x-5/in' }, '/srv/x-6'],
    deliverables: { per_task: [{ name: 'table', ...bindings }] },
    routing: { tenantId: 'x-7', escalation_path: 'Ring the harbour master' },
    buyer_reference: 'x-8',
    provider_contact: { agents: ['x-9@buyer.test'], grants: ['share'], per_day: 1 },
  });
  expect(doc.sections.sells.offerings[0].inputs_by_terms).toEqual([shape, { name: 'tide' }]);
  expect(statedBy(doc).filter((value) => /\bx-\d|^555001$/.test(value))).toEqual([]);
  expect(source(doc, 'terms').withheld).toContain('/inputs/0/tenant');
  expect(leftOver(doc)['/routing/escalation_path']).toBe('Ring the harbour master');
});
