// One edit to a Descriptor or to terms is one change, whether or not a section holds the value.
import { expect, test } from 'vitest';
import { diffDocuments } from '../../src/changes/index.ts';
import { cardFor, newSigner, serveSigned, termsFor } from '../support/agents.js';
import { fullDescriptor, termsWithEveryClause } from '../support/family.js';
import { useReader } from '../support/reader.js';

const { web, assemble } = useReader();
const changesBetween = (...docs) => diffDocuments(...docs.map((doc) => ({ doc, original: doc })));
const brief = (changes) => changes.map(({ change, path }) => `${change} ${path}`);
const base = {
  terms: [{ ...termsWithEveryClause, escrow: { days: 3 } }],
  descriptor: { ...fullDescriptor, berths: 12 },
};

async function across(edit, first = base) {
  const { host, signer, termsUrls } = serveSigned(web, first);
  const before = await assemble(host, { probing: 'none' });
  const second = { host, signer, ...structuredClone(first) };
  edit(second);
  serveSigned(web, second);
  const after = await assemble(host, { probing: 'none' });
  return { before, after, termsUrls, changes: await changesBetween(before, after) };
}

/** Terms are edited as a new edition of themselves. */
const inTerms = (edit) => (agent) =>
  edit(
    Object.assign(agent.terms.at(-1), { id: 'sow_next', version: 9, starts_at: '2020-01-01', ends_at: '2999-01-01' }),
  );

test.each([
  [[], inTerms(() => {})],
  [['changed terms.liability'], inTerms((terms) => (terms.liability.cap = { multiple_of_fees: 1 }))],
  [['removed terms.termination'], inTerms((terms) => delete terms.termination)],
  [['changed terms.owner'], inTerms((terms) => (terms.parties.provider.owner = 'Port Trust'))],
  [['changed terms.nda'], inTerms((terms) => (terms.nda.digest = 'sha256:ff'))],
  [['changed handling.dpa'], inTerms((terms) => (terms.confidentiality.dpa.digest = 'sha256:ff'))],
  [['changed terms.also_stated.escrow.days'], inTerms((terms) => (terms.escrow.days = 4))],
  [['added terms.also_stated.audit'], inTerms((terms) => (terms.audit = { by: 'Lloyd', times: 2 }))],
  [['changed unread.sow-standing-proposal'], inTerms((terms) => (terms.price.arrangement = 'no_charge'))],
  [['changed unread.sow-standing-proposal'], inTerms((terms) => (terms.disputes.posture = 'duel'))],
  [['changed descriptor.also_stated.berths'], ({ descriptor }) => (descriptor.berths = 13)],
  [['removed reaches.systems.gauges.access'], ({ descriptor }) => (descriptor.systems[0].access = 'odd')],
  [['added sells.offerings.fog'], ({ descriptor }) => descriptor.offerings.unshift({ id: 'fog', authority: ['odd'] })],
  [
    ['changed descriptor.also_stated.run_config.named.settings.units'],
    ({ descriptor }) =>
      Object.assign(descriptor.run_config.named[0], { settings: { units: 'ft' }, digest: 'sha256:cd' }),
  ],
  [['changed signature.card'], (agent) => (agent.signer = newSigner())],
])('%j (%#)', async (expected, edit) => expect(brief((await across(edit)).changes)).toEqual(expected));

test('a clause that cannot be read hides no edit to another, and is not new when it is mended', async () => {
  const broken = { terms: [termsFor({ price: 5 })] };
  const longer = await across(({ terms }) => (terms[0].confidentiality.retention.max_days = 90), broken);
  expect(brief(longer.changes)).toEqual(['changed handling.retention_max_days']);
  const mended = await across((agent) => (agent.terms = [termsFor()]), broken);
  expect(mended.changes).toMatchObject([{ path: 'sells.offerings.tides.price', unread: 'before' }]);
});

test('of two proposals, a change names its own, and a new one comes with its offering', async () => {
  const winds = termsFor({ scope: { offerings: ['winds'] }, price: { arrangement: 'no_charge' } });
  const two = { card: { skills: [...cardFor('').skills, { id: 'winds' }] }, terms: [termsFor(), winds] };
  const { changes, termsUrls } = await across(
    inTerms((terms) => (terms.term_months = 3)),
    two,
  );
  expect(changes).toMatchObject([
    { change: 'added', what: `Terms: lasts, under ${termsUrls[1]}`, after_text: '3 months' },
  ]);
  const added = await across((agent) => Object.assign(agent, two), { terms: [termsFor()] });
  expect(brief(added.changes)).toEqual(['added sells.offerings.winds']);
});

test('clauses are not new beside a document that was written without their section', async () => {
  const { before, after } = await across(() => {});
  delete before.sections.terms;
  before.also_stated = before.also_stated.filter(({ source }) => source !== 'terms');
  expect(await changesBetween(before, after)).toEqual([]);
});
