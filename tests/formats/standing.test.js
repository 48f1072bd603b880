// Evaluation records and reputation reports that are given along with an address.
import { expect, test } from 'vitest';
import { newSigner, serveSigned } from '../support/agents.js';
import { evaluationOf, fullDescriptor, reportOn } from '../support/family.js';
import { asBytes, exchange, useReader } from '../support/reader.js';

const { web, assemble } = useReader();
const [signer, evaluator, bureau] = [newSigner(), newSigner(), newSigner()];
const report = reportOn('tides@harbour.test', bureau);

function given(...records) {
  web.serve('bureau.test/api/bureau-key', { keys: [report.bureau_key] });
  return assemble(serveSigned(web, { signer, descriptor: fullDescriptor }).host, { records: records.map(asBytes) });
}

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
  expect(doc.sections.standing.entries).toMatchObject([
    { by: evaluator.nkey, conforms: false, unmatched_cases: [{ id: 'manners' }] },
  ]);
});

test('a report gives who, about whom and as of when, and no score', async () => {
  const doc = await given(report);
  const { bureau: by, subject: about, issued_at: as_of, expires_at } = report.report;
  expect(doc.sections.standing.entries).toEqual([
    { kind: 'reputation-report', by, about, as_of, expires_at, record: 'report' },
  ]);
  expect(JSON.stringify(doc.sections)).not.toContain('0.93');
});

test.each([
  ['not the key of this agent', evaluationOf(evaluator.nkey, evaluator)],
  ['does not match', { ...evaluationOf(signer.nkey, evaluator), conforms: true }],
  ['not the evaluator that it names', evaluationOf(signer.nkey, evaluator, { by: bureau.nkey })],
  ['not a handle', reportOn('other@harbour.test', bureau)],
  ['not one that the bureau publishes', reportOn('tides@harbour.test', evaluator)],
  ['names another key', { ...report, bureau_kid: '000000000000' }],
  ['not signed', { ...report, bureau_sig: null }],
])('a record states nothing for the reason "%s"', async (why, record) => {
  const doc = await given(record);
  expect([doc.sections.standing, doc.unread[0].why]).toEqual([undefined, expect.stringContaining(why)]);
});
