import { expect, test } from 'vitest';
import { parseAddress } from '../../src/addresses/typed-address.ts';
import { cardFor, cardUrl, newHost } from '../support/agents.js';
import { status } from '../support/web.js';
import { noteCodes, source, useReader } from '../support/reader.js';

const { web, open, assemble, publish, refusal } = useReader();
const WELL_KNOWN = '/.well-known/agent-card.json';

test.each([
  ['HOST', WELL_KNOWN, false],
  [' <https://HOST/#about>\u200b\n', WELL_KNOWN, false],
  ['HOST/team/books', `/team/books${WELL_KNOWN}`, false],
  ['HOST/t/ann/a2a/', `/t/ann${WELL_KNOWN}`, false],
  ['HOST/card', '/card', false],
  ['HOST/docs/intro', WELL_KNOWN, true],
])('%j finds %s, and says so if that is the root: %s', async (typed, path, isFromRoot) => {
  const host = newHost();
  web.serve(host + path, cardFor(host));
  const doc = await assemble(typed.replace('HOST', host));
  expect([doc.subject.id, noteCodes(doc).includes('card-from-root')]).toEqual([`https://${host}${path}`, isFromRoot]);
});

test("an endpoint's greeting is not taken for the card", async () => {
  const host = publish(cardFor('a.test'));
  web.serve(`${host}/api`, { name: 'API server', status: 'up' });
  expect((await assemble(`${host}/api`)).subject.name).toBe('Tide Clerk');
});

test("a broken card is reported, and the root's card is not shown in its place", async () => {
  const host = publish(cardFor('a.test'));
  web.serve(`${host}/books${WELL_KNOWN}`, '{\n  "name": "Books",\n}');
  expect((await refusal(`${host}/books`)).message).toMatch('line 3, column 1');
});

test.each([
  ['a link to an OpenAPI file', { openapi: 'https://a.test/openapi.json' }],
  ['the version of its OpenAPI file', { openapi: '3.1' }],
  ['its public keys', { keys: ['k1'] }],
  ['its JSON-RPC version', { jsonrpc: '2.0' }],
])('a manifest that gives %s is still a manifest', async (_, members) => {
  expect((await assemble(publish({ name: 'Tides', ...members }))).subject.name).toBe('Tides');
});

test('an OpenAPI file is no card, even with a name', async () => {
  expect((await refusal(publish({ name: 'Tides', openapi: '3.1.0', paths: {} }))).message).toMatch('OpenAPI');
});

test.each([
  [{ supportedInterfaces: ['HTTP+JSON', 'JSONRPC'] }, 'JSONRPC'],
  [{ supportedInterfaces: ['HTTP/JSON'] }, 'HTTP/JSON'],
  [{ supportedInterfaces: undefined, additionalInterfaces: ['JSON-RPC 2.0', 'a2a/1.0', 'grpc'] }, undefined],
])('binding names are not addresses: %j', async (members, transport) => {
  const { access } = (await assemble(publish(cardFor('a.test', { url: 'https://a.test/rpc', ...members })))).sections;
  expect([access.address, access.transport, access.other_addresses]).toEqual([
    'https://a.test/rpc',
    transport,
    undefined,
  ]);
});

test('a card that is not UTF-8 is refused with that cause, and a byte order mark is fine', async () => {
  const text = JSON.stringify(cardFor('a.test', { name: 'Café Müller' }));
  for (const bytes of [Buffer.from(text, 'latin1'), Buffer.from(`\ufeff${text}`, 'utf16le')])
    expect((await refusal(publish(bytes))).message).toMatch('not UTF-8');
  expect((await assemble(publish(`\ufeff${text}`))).subject.name).toBe('Café Müller');
});

test('an agent is known by the address that finally served its card', async () => {
  const host = publish(cardFor('a.test'));
  const former = publish(status(301, { location: cardUrl(host) }));
  const opened = await open(former);
  expect([opened.agentUrl, source(opened.doc, 'card').requested_url]).toEqual([cardUrl(host), cardUrl(former)]);
});

test('when nothing is found, each address is listed with its answer', async () => {
  const host = publish('<!doctype html>');
  const { code, particulars } = await refusal(host);
  expect(code).toBe('no_card');
  expect(particulars.tried.slice(0, 2)).toEqual([
    { url: cardUrl(host), answer: 'It is a web page, not JSON.' },
    { url: `https://${host}/.well-known/agent.json`, answer: 'There is nothing there (HTTP 404).' },
  ]);
});

test("a site with no card and an AgentDoc gives that document, as somebody else's", async () => {
  const [host, doc] = [newHost(), { agentdoc: 'v1', sources: [], sections: {} }];
  web.serve(`${host}/.well-known/agentdoc.json`, doc);
  expect(await open(host)).toMatchObject({ origin: 'supplied', doc });
});

test.each([
  ['', 'empty'],
  ['tides', 'full host name'],
  ['https://ann:secret@a.test', 'user name or password'],
  ['ann:secret@a.test', 'user name or password'],
  ['file:///card.json', 'Only http and https'],
  [`a.test/${'x'.repeat(2000)}`, '2000 characters'],
])('address %# is refused, with the reason', (typed, why) => expect(() => parseAddress(typed)).toThrow(why));
