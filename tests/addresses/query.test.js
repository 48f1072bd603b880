// Which parts of a typed query string are kept, and what happens when a server repeats one of the others.
import { expect, test } from 'vitest';
import { publicAddress } from '../../src/addresses/query.ts';
import { parseAddress } from '../../src/addresses/typed-address.ts';
import { safeToShow } from '../../src/app/documents/open-address.ts';
import { cardFor, cardUrl, newHost, servePlain } from '../support/agents.js';
import { source, useReader } from '../support/reader.js';
import { status } from '../support/web.js';

const { web, open, publish, refusal, requestsTo } = useReader();

test.each([
  ['?tenant=b&agent=a%20z', '?tenant=b&agent=a%20z', '?agent=a+z&tenant=b'],
  ['?utm_source=x&agent_id=7&UTM_term=y', '?agent_id=7', '?agent_id=7'],
  ['?sig=a%2fb+c&qualifier=prod', '?sig=a%2fb+c&qualifier=prod', '?qualifier=prod'],
  ['?agent=a;token=t', '?agent=a;token=t', ''],
  ['?utm_medium=x', '', ''],
])('of %s, "%s" is sent and "%s" is shown', (typed, sent, shown) => {
  const url = parseAddress(`a.test/c${typed}`);
  expect([url.search, publicAddress(url)]).toEqual([sent, `https://a.test/c${shown}`]);
  expect(safeToShow(`a.test/c${typed}`)).toBe(`a.test/c${shown}`);
});

test('a token is withheld even under a name that chooses an agent', () => {
  expect(safeToShow(`a.test?agent=ghp_${'a1'.repeat(18)}`)).toBe('(withheld)');
});

test("a name that chooses an agent is part of its address, and of its Descriptor's", async () => {
  const { host } = servePlain(web);
  const descriptor = `https://${host}/.well-known/agent-descriptor.json`;
  web.serve(descriptor, { format: 'agent-descriptor-v1' });
  const { doc, agentUrl } = await open(`${host}?tenant=north`);
  expect([doc.subject.id, source(doc, 'card').url, agentUrl]).toEqual(Array(3).fill(`${cardUrl(host)}?tenant=north`));
  expect(source(doc, 'descriptor')).toMatchObject({ url: `${descriptor}?tenant=north`, requested_url: undefined });
});

test('any other value is used for the fetch, and is in no document and no history', async () => {
  const host = publish((request, response) =>
    request.search.includes('opensesame') ? cardFor('a.test') : status(401)(request, response),
  );
  const { json, doc, agentUrl } = await open(`${host}?token=opensesame&agent=a`);
  expect([json.includes('opensesame'), doc.subject.id, agentUrl]).toEqual([
    false,
    `${cardUrl(host)}?agent=a`,
    undefined,
  ]);
});

const SECRET = 'Öpen/se+same 42';
const escaped = (spell) => (text) => [...text].map((letter) => spell(letter.charCodeAt(0))).join('');
test.each([
  ['as it is', (text) => text],
  ['in capitals', (text) => text.toUpperCase()],
  ['in a URL', encodeURIComponent],
  ['in a URL inside a URL', (text) => encodeURIComponent(new URLSearchParams({ text }).toString())],
  ['in JSON escapes', escaped((code) => `\\u${code.toString(16).padStart(4, '0')}`)],
  ['in HTML entities', escaped((code) => `&#${code};`)],
  ['in hex', (text) => Buffer.from(text).toString('hex')],
  ...['', 'a', 'ab'].map((before) => [
    `in base64, after "${before}"`,
    (text) => Buffer.from(`${before}${text}!`).toString('base64url'),
  ]),
])('a value that the card repeats %s is not published, whatever its name', async (_, spell) => {
  const host = publish(
    ({ search }) => `{"name":"A","description":"100% ${spell(new URLSearchParams(search).get('x') ?? '')}"}`,
  );
  const problem = await refusal(`${host}?${new URLSearchParams({ x: SECRET })}`);
  expect(problem.code).toBe('holds_secret');
  expect(JSON.stringify(problem)).not.toContain('same');
});

test.each(['?pin=4821', '?b4reT0ken', '?lang=tide'])(
  '%s, repeated in the endpoint, is refused before any probe',
  async (query) => {
    const host = newHost();
    publish(({ search }) => cardFor(host, { url: `https://${host}/a2a${search}` }), host);
    expect((await refusal(host + query)).code).toBe('holds_secret');
    expect(requestsTo(host).filter(({ method }) => method === 'POST')).toEqual([]);
  },
);

test('a value that a redirect moves into the path is not published', async () => {
  const host = publish((request, response) =>
    status(302, { location: `/for/${request.search.slice(3)}` })(request, response),
  );
  web.serve(`${host}/for/opensesame`, cardFor(host));
  expect((await refusal(`${host}?k=opensesame`)).code).toBe('holds_secret');
});

test('a Descriptor that repeats a value costs only itself', async () => {
  const { host } = servePlain(web);
  web.serve(`${host}/.well-known/agent-descriptor.json`, ({ search }) => ({
    format: 'agent-descriptor-v1',
    does: search,
  }));
  const { json, doc } = await open(`${host}?k=opensesame`);
  expect([json.includes('opensesame'), doc.unread[0].why]).toEqual([false, expect.stringContaining('repeats')]);
});

test.each(['?v=1', '?lang=en', '?version=1.0.0', '?format=json&pretty=true'])(
  '%s is harmless, even where it is needed and repeated',
  async (query) => {
    const host = publish((request, response) =>
      request.search ? cardFor('a.test', { url: `https://a.test/${request.search}` }) : status(404)(request, response),
    );
    expect((await open(host + query, { readSite: false })).doc.subject.name).toBe('Tide Clerk');
    expect(requestsTo(host)).toHaveLength(2);
  },
);

test('a word that the card holds anyway is no echo, even beside a token', async () => {
  const host = publish((request, response) =>
    request.search.includes('opensesame') ? cardFor('a.test') : status(401)(request, response),
  );
  expect((await open(`${host}?ref=harbour&k=opensesame`)).doc.subject.name).toBe('Tide Clerk');
});
