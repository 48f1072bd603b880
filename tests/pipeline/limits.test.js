import { expect, test } from 'vitest';
import { readContent } from '../../src/app/documents/read-content.ts';
import { readPasted } from '../../src/app/documents/read-pasted.ts';
import { serveSigned, termsFor } from '../support/agents.js';
import { isSilent, source, useReader } from '../support/reader.js';

const { web, assemble, read } = useReader();
const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`;
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test.each([
  ['512 KB', (over) => ({ name: 'x'.repeat(512 * 1024 - 11 + over) })],
  ['10,000', (over) => ({ name: 'A', list: Array(9997 + over).fill(0) })],
  ['32 levels', (over) => JSON.parse(nested(32 + over))],
  ['4 MB', (over) => ({ agentdoc: 'x'.repeat(4 * 1024 * 1024 - 15 + over) })],
  ['100,000', (over) => ({ agentdoc: 'v1', list: Array(99_997 + over).fill(0) })],
])('content is read up to %s, and refused by that number past it', (limit, make) => {
  expect(readContent(JSON.stringify(make(0))).parsed.value).toEqual(make(0));
  expect(() => readContent(JSON.stringify(make(1)))).toThrow(limit);
});

test('in a large document, commas and brackets inside text count for nothing', () => {
  const text = '\\",[{'.repeat(150_000);
  expect(readContent(JSON.stringify({ agentdoc: 'v1', text })).parsed.value.text).toBe(text);
  expect(() => readContent(`["agentdoc",${'0,'.repeat(400_000)}`)).toThrow('100,000');
  expect(() => readContent(`["agentdoc",${'['.repeat(600_000)}`)).toThrow('32 levels');
});

test('a card that mentions an AgentDoc gets no more room', () => {
  expect(() => readContent(JSON.stringify({ name: 'agentdoc', list: Array(10_000).fill(0) }))).toThrow('10,000');
});

test('a card at the limits on values and depth gives a document that reopens', async () => {
  const deep = JSON.parse(`${'{"a":'.repeat(30)}1${'}'.repeat(30)}`);
  const doc = await read({ pricing: { deep }, extra: many(9900, (index) => index) });
  expect(doc.also_stated.length).toBeGreaterThan(9899);
});

test('terms too large to quote cost only themselves', async () => {
  const terms = termsFor({
    scope: { offerings: many(200, (n) => `o${n}`) },
    inputs: many(200, (n) => ({ name: `i${n}` })),
  });
  const card = { skills: terms.scope.offerings.map((id) => ({ id })) };
  const doc = await assemble(serveSigned(web, { card, terms: [terms] }).host);
  expect(source(doc, 'terms').not_used).toMatch('past the limits');
  expect(doc.unread[0].affects).toContain('sells.offerings.price');
  expect(doc.sections.identity.acts_for).toBe('anyone');
});

test('links past the request limit could not be read, which is not the same as not stated', async () => {
  const interfaces = many(500, (index) => `https://defs.test/${index}.json`);
  const doc = await assemble(serveSigned(web, { descriptor: { interfaces } }).host, { readSite: false });
  expect(doc.unread.length).toBeLessThan(70);
  expect(isSilent(doc, `asked.${interfaces[499]}`)).toBe(true);
  expect(doc.unread.at(-1).affects).toContain(`asked.${interfaces[499]}`);
});

test('an upload that is not UTF-8 is refused, alone or among others', () => {
  const latin = Buffer.from('{"name":"Café"}', 'latin1');
  for (const files of [[latin], [Buffer.from('{}'), latin]])
    expect(() => readPasted(files.map((bytes) => ({ bytes })))).toThrow('not UTF-8');
});

test.each([
  ['', 'It is empty'],
  ['```json\n{}\n```', 'Markdown code fence'],
  ['{\n  // mine\n}', 'line 2, column 3, JSON allows no comments'],
  [Buffer.from('{"name":"A"}', 'utf16le'), 'save it again as UTF-8'],
])('what is not JSON is refused with the cause (%#)', (text, why) => expect(() => readContent(text)).toThrow(why));
