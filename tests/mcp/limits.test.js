// What one request may hold, and what it may be answered.
import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { parseMessage } from '../../src/mcp/message.ts';
import { DOCUMENT_LIMIT, MAX_DEPTH } from '../../src/runtime/limits.ts';
import { servePlain } from '../support/agents.js';
import { postMcp, toolCall, useMcp } from '../support/mcp.js';
import { useSite } from '../support/use-site.js';

const { site, web } = useSite();
const { call } = useMcp(site);
let doc;
beforeAll(async () => {
  ({ doc } = await site.assemble(servePlain(web).url));
});

const dataOf = ({ result }) => JSON.parse(result.content[0].text).untrusted_data;
const nested = (depth) => (depth === 0 ? 'x' : { in: nested(depth - 1) });
const pasteWith = (sections) => site.paste({ ...doc, sections: { ...doc.sections, ...sections } });
const statements = (count, text) => ({
  from: ['card'],
  ...Object.fromEntries(Array.from({ length: count }, (_, index) => [`member_${index}`, `${index} ${text}`])),
});
const fiveOf = (name, input) => [1, 2, 3, 4, 5].map((id) => toolCall(name, input, id));

test('a document as deep as the limit is checked, alone or in a batch, and a deeper one is not', async () => {
  const [deepest, deeper] = [MAX_DEPTH - 1, MAX_DEPTH].map((depth) => ({ ...doc, extra: nested(depth) }));
  const { status, body } = await site.api('check', deepest);
  expect([status, (await site.api('check', deeper)).body.code]).toEqual([200, 'over_limit']);
  expect(await call('check_agentdoc', { agentdoc: deepest })).toEqual({ isError: false, ...body });
  const batch = await (await postMcp(site, fiveOf('check_agentdoc', { agentdoc: deepest }))).json();
  expect(batch.map(dataOf)).toEqual(Array(5).fill(body));
  expect((await call('check_agentdoc', { agentdoc: deeper })).detail).toContain('32 levels');
});

test('a document may hold many more values than the message around it', async () => {
  const many = Array(50_000).fill(1);
  expect(await call('check_agentdoc', { agentdoc: { ...doc, many } })).toMatchObject({ isError: false });
  const { error } = await (await postMcp(site, toolCall('compare_agents', { urls: many }))).json();
  expect(error.message).toContain('1,000');
});

test('a message reads the same as if it were parsed in one piece, with each document as text', async () => {
  const tricky = fc.constantFrom('"agentdoc"', 'agentdoc', '\\', '"', '[{', '}]', 'é');
  const value = fc.oneof(fc.jsonValue({ maxDepth: 3 }), fc.array(tricky), fc.dictionary(tricky, fc.array(tricky)));
  const message = fc
    .record({ before: value, agentdoc: value, after: value })
    .map((input) => toolCall('check_agentdoc', input));
  const sent = fc.oneof(message, fc.array(message, { maxLength: 5 }));
  await fc.assert(
    fc.asyncProperty(sent, fc.nat(2), async (messages, indent) => {
      const text = JSON.stringify(messages, null, indent);
      const [read, whole] = [await parseMessage(Buffer.from(text)), JSON.parse(text)].map((one) => [one].flat());
      for (const [index, { params }] of read.entries()) {
        const { agentdoc } = whole[index].params.arguments;
        if (agentdoc && typeof agentdoc === 'object') params.arguments.agentdoc = JSON.parse(params.arguments.agentdoc);
      }
      expect(JSON.stringify(read)).toBe(JSON.stringify(whole));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a long diff gives its start, and says where the rest is', async () => {
  const [from, to] = [await pasteWith({}), await pasteWith({ notes: statements(3000, 'said '.repeat(100)) })];
  const later = await pasteWith({ notes: statements(3000, 'unsaid '.repeat(100)) });
  const answer = await postMcp(site, fiveOf('diff_agentdocs', { from: to.id, to: later.id }));
  const text = await answer.text();
  expect(text.length).toBeLessThan(1_500_000);
  const { changes, more, rest } = dataOf(JSON.parse(text)[4]);
  const whole = (await (await fetch(rest)).json()).changes;
  expect([changes, more]).toEqual([whole.slice(0, changes.length), whole.length - changes.length]);
  expect(Math.min(changes.length, more)).toBeGreaterThan(50);

  const huge = await pasteWith({ notes: statements(1, 'said '.repeat(100_000)) });
  const one = await call('diff_agentdocs', { from: from.id, to: huge.id });
  expect(one).toMatchObject({ changes: [{ change: 'added', values_left_out: true }], rest: expect.any(String) });
});

test('a long list of findings gives its start, and the whole verdict', async () => {
  const names = Array.from({ length: 40 }, (_, index) => `${index}`.padEnd(20_000, 'x'));
  const agentdoc = { ...doc, sections: Object.fromEntries(names.map((name) => [name, {}])) };
  const [brief, { body }] = [await call('check_agentdoc', { agentdoc }), await site.api('check', agentdoc)];
  expect(brief).toMatchObject({ ok: false, fail: body.fail, rest: expect.stringContaining('/api/v1/check') });
  expect(brief.findings.length + brief.more).toBe(body.findings.length);
});

test('a batch is given one large document, and told to ask for the others alone', async () => {
  const { id } = await pasteWith({ notes: statements(1, 'x '.repeat(DOCUMENT_LIMIT.bytes / 2 - 10_000)) });
  const results = (await (await postMcp(site, fiveOf('get_agentdoc', { id }))).json()).map(dataOf);
  expect(results.map((result) => result.id ?? result.code).sort()).toEqual([id, ...Array(4).fill('over_limit')]);
});

const LONG = 'x'.repeat(600_000);
test.each([
  ["a tool's name", toolCall(LONG.slice(0, 5000), {})],
  ['an id', toolCall('get_agentdoc', { id: 'a' }, LONG.slice(0, 5000))],
  ['a method', { jsonrpc: '2.0', id: 1, method: LONG.slice(0, 5000) }],
  ["an argument's name", toolCall('search_agents', { [LONG]: 1 })],
  ['a name in a batch', [toolCall(LONG, {})]],
])('%s that is too long is refused, and not repeated', async (_, message) => {
  const response = await postMcp(site, message);
  expect([response.status, (await response.text()).length < 500]).toEqual([400, true]);
});
