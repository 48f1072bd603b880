// Evaluation records and reputation reports that are given along with an address.
import { expect, test } from 'vitest';
import { newSigner, serveSigned } from '../support/agents.js';
import { evaluationOf, focused, fullDescriptor, inMinutes, namingBureau, reportOn } from '../support/family.js';
import { asBytes, exchange, useReader } from '../support/reader.js';

const { web, assemble } = useReader();
const [signer, evaluator, bureau] = [newSigner(), newSigner(), newSigner()];
const report = reportOn('tides@harbour.test', bureau);

function given(record, agent, keys = { keys: [report.bureau_key] }) {
  for (const host of ['bureau.test', 'rival.test']) web.serve(`${host}/api/bureau-key`, keys);
  const card = namingBureau('https://bureau.test/', 'tides@harbour.test');
  const { host } = serveSigned(web, { signer, card, descriptor: fullDescriptor, ...agent });
  return assemble(host, { records: [asBytes(record)] });
}

/** What stands beside the card's own pointer to its bureau. */
const recordsIn = (doc) => doc.sections.standing.entries.filter(({ kind }) => kind !== 'bureau');

test('cases settle single members, failures outrank passes, and the evaluator is named', async () => {
  const cases = [
    { id: 'tides', verdict: 'fail' },
    { id: 'offering:tides', verdict: 'pass' },
    { id: 'c1', source: 'a2a/SendMessage', verdict: 'pass' },
    { id: 'survey', verdict: 'inconclusive' },
    { id: 'manners', verdict: 'pass' },
  ];
  const doc = await given(evaluationOf(signer.nkey, evaluator, { cases, conforms: false }));
  expect(doc.sections.sells.offerings.map(({ state }) => state)).toEqual(['failed', 'declared']);
  expect(exchange(doc, 'SendMessage')).toMatchObject({
    confirmed_by: 'evaluation',
    confirmed_at: '2026-09-01T10:00:00Z',
  });
  expect(recordsIn(doc)).toMatchObject([{ by: evaluator.nkey, conforms: false, unmatched_cases: [{ id: 'manners' }] }]);
});

test('a report gives who, about whom and as of when, and no score', async () => {
  const doc = await given(report);
  const { bureau: by, subject: about, issued_at: as_of, expires_at } = report.report;
  expect(recordsIn(doc)).toEqual([{ kind: 'reputation-report', by, about, as_of, expires_at, record: 'report' }]);
  expect(JSON.stringify(doc.sections)).not.toContain('0.93');
});

test.each([
  ['not the key of this agent', evaluationOf(evaluator.nkey, evaluator)],
  ['does not match', { ...evaluationOf(signer.nkey, evaluator), conforms: true }],
  ['not the evaluator that it names', evaluationOf(signer.nkey, evaluator, { by: bureau.nkey })],
  ['not the handle', reportOn('other@harbour.test', bureau)],
  ['does not name', reportOn('tides@harbour.test', bureau, { bureau: 'https://rival.test' })],
  ['It expired', reportOn('tides@harbour.test', bureau, { expires_at: inMinutes(-1) })],
  ['lacks a readable time', reportOn('tides@harbour.test', bureau, { expires_at: 'never' })],
  ['has not come yet', reportOn('tides@harbour.test', bureau, { issued_at: inMinutes(50) })],
  ['not one that the bureau publishes', reportOn('tides@harbour.test', evaluator)],
  ['names another key', { ...report, bureau_kid: '000000000000' }],
  ['not signed', { ...report, bureau_sig: null }],
])('a record states nothing for the reason "%s"', async (why, record) => {
  const doc = await given(record);
  expect([recordsIn(doc), doc.unread[0].why]).toEqual([[], expect.stringContaining(why)]);
});

test("a card cannot borrow the report on a handle that is not its Descriptor's", async () => {
  const card = namingBureau('https://bureau.test', 'famous@harbour.test');
  const doc = await given(reportOn('famous@harbour.test', bureau), { card });
  expect([recordsIn(doc), doc.unread[0].why]).toEqual([[], expect.stringContaining('not the handle')]);
});

test('a key that the bureau has revoked does not count, wherever else it is listed', async () => {
  const key = report.bureau_key;
  expect(recordsIn(await given(report, {}, { keys: [key], key_set: [{ key, status: 'revoked' }] }))).toEqual([]);
});

test.each([
  ['pass', 'declared'],
  ['fail', 'failed'],
])('a %s leaves an open-ended offering %s, and no evaluation set is put against it', async (verdict, state) => {
  const descriptor = { offerings: [{ ...focused, scope: 'open-ended' }] };
  const members = { offering: 'survey', evaluation_set: { name: 'data' }, cases: [{ id: 'survey', verdict }] };
  const [offering] = (await given(evaluationOf(signer.nkey, evaluator, members), { descriptor })).sections.sells
    .offerings;
  expect([offering.state, offering.evaluated_against]).toEqual([state, undefined]);
});
