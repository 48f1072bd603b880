import { expect, test } from 'vitest';
import { readAddressList } from '../../src/addresses/address-list.ts';

const BOTH = ['https://a.test', 'b.test/agents/b'];

test.each([
  'https://a.test\nb.test/agents/b\n',
  'https://a.test, b.test/agents/b',
  '1. https://a.test\r\n2) b.test/agents/b',
  '# Our vendors\n- https://a.test # the first\n\n* <b.test/agents/b>',
  'Name,URL\nAcme.ai,https://a.test\n"Bolt, Inc.",b.test/agents/b',
  'Vendors, January\n\nName;Agent URL;Owner\nAcme;https://a.test;ann@a.test\n;;\nBolt;b.test/agents/b;bo@b.test',
  '#,Name,URL\n1,Acme,https://a.test\n2,Bolt,b.test/agents/b',
  'Name\tAddress\nAcme Corp\thttps://a.test\nBolt\tb.test/agents/b',
  'Acme Node.js helper,https://a.test\nBolt,b.test/agents/b',
  'URL\nhttps://a.test\nb.test/agents/b',
  '| Name | URL |\n| --- | --- |\n| Acme | https://a.test |\n| Bolt | [b](b.test/agents/b) |',
  '- [Acme.ai](https://a.test): books\n- [Bolt](b.test/agents/b "Bolt")',
  '["https://a.test", "b.test/agents/b"]',
  '{"agents": [{"name": "Acme", "url": "https://a.test"}, {"address": "b.test/agents/b"}]}',
])('%j holds two addresses', (text) => expect(readAddressList(text)).toEqual(BOTH));

test('a mistyped line is kept, so that it fails where it can be seen', () =>
  expect(readAddressList('a.test\nbolt com\nlocalhost:8080\n10.0.0.1')).toEqual([
    'a.test',
    'bolt com',
    'localhost:8080',
    '10.0.0.1',
  ]));

test('a comma inside a query string does not part it', () =>
  expect(readAddressList('a.test/?t=one,two.three')).toEqual(['a.test/?t=one,two.three']));

test('a broken JSON list names its fault', () =>
  expect(() => readAddressList('["a.test" "b.test"]')).toThrow(/line 1, column 11/));
