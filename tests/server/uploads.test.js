// Request bodies: how large, how many at once, and how encoded.
import { randomBytes } from 'node:crypto';
import { brotliCompressSync, deflateSync, gzipSync, zstdCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { digestOf } from '../../src/crypto/canonical.ts';
import { writeBundle } from '../../src/document/bundle.ts';
import { BUNDLE_LIMIT, REQUEST_BYTES } from '../../src/runtime/limits.ts';
import { cardFor, cardUrl, newHost } from '../support/agents.js';
import { postMcp, toolCall } from '../support/mcp.js';
import { documentOfSize, head, rawClient } from '../support/sockets.js';
import { useSite } from '../support/use-site.js';
import { status } from '../support/web.js';

const { site, web } = useSite({ AGENTDOC_TRUST_PROXY: '1' });
const MB = 1024 * 1024;
const CARD = JSON.stringify(cardFor('a.test'));

function postForm(path, fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  return site.get(path, { method: 'POST', body });
}

test('the largest bundle is previewed, kept, stored through the API, and checked over MCP', async () => {
  const files = ['a', 'b', 'c'].map((id) => ({ id, bytes: randomBytes(1.55 * MB) }));
  const sources = files.map(({ id, bytes }) => ({ id, kind: 'other', digest: digestOf(bytes) }));
  const withDigests = files.map((file) => ({ ...file, digest: digestOf(file.bytes) }));
  const bundle = writeBundle(documentOfSize(3.75 * MB, { sources }), withDigests);
  const text = JSON.stringify(bundle);
  expect(text.length / BUNDLE_LIMIT.bytes).toBeCloseTo(0.995, 2);

  const preview = await (await postForm('/open', { files: new File([text], 'bundle.json') })).text();
  const kept = await postForm('/keep', { base64: /name="base64" value="([^"]+)"/.exec(preview)[1] });
  expect([kept.status, kept.headers.get('location')]).toEqual([303, `/d/${(await site.paste(text)).id}`]);
  const { result } = await (await postMcp(site, toolCall('check_agentdoc', { agentdoc: bundle }))).json();
  expect(result.isError).toBe(false);
});

test.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
  ['zstd', zstdCompressSync],
])('%s is read, in an upload and in a reply', async (encoding, compress) => {
  const headers = { 'content-encoding': encoding };
  for (const [path, sent] of [
    ['lint', CARD],
    ['check', JSON.stringify(documentOfSize(MB))],
  ])
    expect((await site.api(path, compress(sent), headers)).body).toEqual((await site.api(path, sent)).body);
  const host = newHost();
  web.serve(cardUrl(host), status(200, headers, compress(CARD)));
  expect((await site.assemble(host, { probe: false, read_site: false })).doc.subject.name).toBe('Tide Clerk');
});

test.each([
  ['an unknown encoding', 'compress', CARD, 415, 'Content-Encoding'],
  ['a damaged body', 'gzip', CARD, 400, 'damaged'],
  ['a body that grows past the limit', 'gzip', gzipSync(Buffer.alloc(REQUEST_BYTES + 1)), 413, 'limit'],
  ['gzip that its header does not announce', 'identity', gzipSync(CARD), 422, 'compressed'],
  ['zstd that its header does not announce', 'identity', zstdCompressSync(CARD), 422, 'compressed'],
])('%s is named for what it is, in an upload and in a reply', async (_, encoding, bytes, code, words) => {
  const headers = { 'content-encoding': encoding };
  const upload = await site.api('lint', bytes, headers);
  expect([upload.status, upload.body.detail]).toEqual([code, expect.stringContaining(words)]);
  const host = newHost();
  web.serve(cardUrl(host), status(200, headers, bytes));
  const reply = await site.api('docs', { url: cardUrl(host) });
  expect([reply.status, reply.body.detail]).toEqual([422, expect.stringContaining(words)]);
});

test('unfinished uploads cost their own sender the oldest of them, and cost nobody a new one', async () => {
  const from = (client) => ({ 'x-forwarded-for': client });
  const half = Buffer.alloc(12 * MB, ' ');
  const begin = (client) =>
    rawClient(site.origin, head('POST /api/v1/check', { ...from(client), 'content-length': 13 * MB }), half);
  const [other, own] = [begin('11.0.0.1'), []];
  for (let count = 0; count < 8; count++) await (own[count] = begin('11.0.0.2')).sent;
  expect(await own[0].firstLine()).toContain('429');
  for (const client of ['11.0.0.2', '11.0.0.3'])
    expect((await site.api('check', documentOfSize(3 * MB), from(client))).status).toBe(200);
  other.socket.write(half.subarray(0, MB));
  expect(await other.firstLine()).toContain('422');
});

test('a route that takes no document takes no large body', async () => {
  const { status: code, body } = await site.api('compare', { urls: ['a'.repeat(MB)] });
  expect([code, body.detail]).toEqual([413, expect.stringContaining('1 MB')]);
});

const PART = '--edge\r\ncontent-disposition: form-data; name="content"\r\n';
test.each([
  ['fields', 'application/x-www-form-urlencoded', 'a&'.repeat(1000)],
  ['parts', 'multipart/form-data; boundary=edge', `${`${PART}\r\n\r\n`.repeat(1000)}--edge--`],
  ['headers', 'multipart/form-data; boundary=edge', `${PART}${'a: b\r\n'.repeat(1000)}\r\n\r\n--edge--`],
])('a form of too many %s is refused before it is parsed', async (_, type, body) => {
  const response = await site.get('/open', { method: 'POST', headers: { 'content-type': type }, body });
  expect([response.status, await response.text()]).toEqual([422, expect.stringContaining('A form may have')]);
});

test('a plus in a form is a space, and an escaped one is a plus', async () => {
  const body = new URLSearchParams({ content: JSON.stringify(cardFor('a.test', { name: 'Ebb + flow' })) });
  expect(await (await site.get('/open', { method: 'POST', body })).text()).toContain('<title>Ebb + flow');
});

test('a faulty paste is shown again for mending, unless it is enormous', async () => {
  const pageFor = async (content) => (await postForm('/open', { content })).text();
  expect(await pageFor('{ebb')).toContain('{ebb</textarea>');
  expect((await pageFor('<'.repeat(2 * MB))).length).toBeLessThan(MB / 10);
});
