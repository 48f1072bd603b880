// A secret that was typed or pasted reaches no answer, no log and no file of the store.
import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { digestOf } from '../../src/crypto/canonical.ts';
import { writeBundle } from '../../src/document/bundle.ts';
import { cardFor, cardUrl, newHost, servePlain } from '../support/agents.js';
import { folderHolds, queryOf, testSite } from '../support/helpers.js';
import { postMcp, toolCall } from '../support/mcp.js';
import { documentOfSize } from '../support/sockets.js';
import { useSite } from '../support/use-site.js';
import { status } from '../support/web.js';

const { site, web } = useSite();
const newSecret = () => `q${crypto.randomUUID().replaceAll('-', '').slice(0, 20)}`;
const jsonEscaped = (text) => text.replace(/./g, (letter) => `\\u00${letter.charCodeAt(0).toString(16)}`);
const percentEncoded = (text) => text.replace(/./g, (letter) => `%${letter.charCodeAt(0).toString(16)}`);
const page = (text) => `<html><main><p>We keep your data for 30 days. ${text}</p></main></html>`;

/** Each makes the agent at `host` repeat the secret, whether or not it was sent with that request. */
const ECHOES = {
  "the card's endpoint": (host, secret) => servePlain(web, { url: `https://${host}/a2a?x=${secret}` }, host),
  "a member's name": (host, secret) => servePlain(web, { [secret]: true }, host),
  'a card with a fault in it': (host, secret) => web.serve(cardUrl(host), { [secret]: secret }),
  'a redirect to another host': (host, secret) => {
    web.serve(cardUrl(host), status(302, { location: cardUrl(`${secret}.test`) }));
    web.serve(cardUrl(`${secret}.test`), cardFor(host));
  },
  'a redirect that leads nowhere': (host, secret) => web.serve(cardUrl(host), status(301, { location: `/${secret}` })),
  'a redirect to a name that chooses an agent': (host, secret) => {
    web.serve(cardUrl(host), status(302, { location: `/card.json?tenant=${secret}` }));
    web.serve(`${host}/card.json`, cardFor(host));
  },
  "a page's text": (host, secret) => web.serve(`${host}/privacy`, page(secret)),
  "a page's script": (host, secret) => web.serve(`${host}/privacy`, page(`<script>"${secret}"</script>`)),
  "a page's address": (host, secret) => {
    web.serve(`${host}/privacy`, status(302, { location: `/privacy/${secret}` }));
    web.serve(`${host}/privacy/${secret}`, page(''));
  },
  "a page's Content-Type": (host, secret) =>
    web.serve(`${host}/privacy`, status(200, { 'content-type': `text/html; for=${secret}` }, page(''))),
  "the card's Content-Encoding": (host, secret) =>
    web.serve(cardUrl(host), status(200, { 'content-encoding': secret }, '{}')),
  'an OpenAPI file': (host, secret) => web.serve(`${host}/openapi.json`, { openapi: '3.1.0', info: { title: secret } }),
  "a probe's answer": (host, secret) =>
    web.serve(`${host}/a2a`, ({ body }) => ({
      jsonrpc: '2.0',
      id: JSON.parse(body).id,
      error: { code: -32000, message: secret },
    })),
  "a probe's challenge": (host, secret) =>
    web.serve(`${host}/a2a`, status(401, { 'www-authenticate': `Bearer realm="${secret}"` })),
  'a ready-made document': (host, secret) => web.serve(cardUrl(host), documentOfSize(0, { subject: { id: secret } })),
};

/** What each interface answers for the address. */
async function answersFor(url) {
  const responses = [
    await site.get('/api/v1/docs', { method: 'POST', body: JSON.stringify({ url, list: true }) }),
    await site.get('/api/v1/compare', { method: 'POST', body: JSON.stringify({ urls: [url] }) }),
    await site.get(`/view${queryOf({ url })}`, { redirect: 'follow' }),
    await site.get('/progress/view', { method: 'POST', body: new URLSearchParams({ url }) }),
    await postMcp(site, toolCall('assemble_agentdoc', { url })),
  ];
  expect(responses.filter((response) => response.status >= 500)).toEqual([]);
  return Promise.all(responses.map((response) => response.text()));
}

test.each(Object.entries(ECHOES))('a typed value that comes back in %s is not kept', async (_, echo) => {
  const [{ host }, secret] = [servePlain(web), newSecret()];
  echo(host, secret);
  const [docs, comparison] = await answersFor(`${cardUrl(host)}?credential=${secret}`);
  const permalinks = [docs, comparison].flatMap((answer) => JSON.parse(answer).permalink ?? []);
  const pages = await Promise.all(permalinks.map(async (link) => (await fetch(link)).text()));
  expect([pages.join().includes(secret), folderHolds(site.dataDir, secret)]).toEqual([false, false]);
  expect(site.output.logs).not.toContain(secret);
});

test.each([
  ['t', (text) => text],
  ['jwt', percentEncoded],
  ['X-Amz-Signature', jsonEscaped],
  ['a[b]', (text) => jsonEscaped(percentEncoded(text))],
])('a value under the name %s is not kept from a card that always holds it', async (name, spell) => {
  const [host, secret] = [newHost(), newSecret()];
  web.serve(cardUrl(host), JSON.stringify(cardFor(host, { description: 'HERE' })).replace('HERE', spell(secret)));
  const [answer] = await answersFor(`${host}?${name}=${secret}`);
  expect(JSON.parse(answer).code).toBe('holds_secret');
  expect([secret, spell(secret)].some((text) => folderHolds(site.dataDir, text))).toBe(false);
});

const { privateKey } = generateKeyPairSync('ed25519');
const [JWK, PEM] = [privateKey.export({ format: 'jwk' }), privateKey.export({ format: 'pem', type: 'pkcs8' })];
const SEED = `SU${'ABCDEFG2'.repeat(7)}`;
const inHeader = (header) => Buffer.from(JSON.stringify({ alg: 'EdDSA', ...header })).toString('base64url');

function bundleWith(content) {
  const bytes = Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
  const source = { id: 'extra', digest: digestOf(bytes) };
  return writeBundle(documentOfSize(0, { sources: [{ ...source, kind: 'other' }] }), [{ ...source, bytes }]);
}

const SIGNED = (signature) => cardFor('a.test', { signatures: [{ signature: 'AAAA', ...signature }] });

test.each([
  ['a JWK in a source', bundleWith({ keys: [JWK] })],
  ['a JWK in YAML', bundleWith(`kty: OKP\nd: ${JWK.d}\n`)],
  ['a JWK inside a string', bundleWith({ key: JSON.stringify(JWK) })],
  ['a JWK with escaped names', bundleWith(`{"${jsonEscaped('kty')}":"OKP","${jsonEscaped('d')}":"${JWK.d}"}`)],
  ['a symmetric JWK', bundleWith({ kty: 'oct', k: JWK.d })],
  ['PEM in a page', bundleWith(page(PEM))],
  ['PEM in escapes', bundleWith(`{"a":"${jsonEscaped('-----BEGIN PRIVATE KEY')}"}`)],
  ['an nkey seed in text', bundleWith(`seed ${SEED}`)],
  ['an nkey seed on a line of a string', bundleWith({ credentials_file: `Seed\n${SEED}\n` })],
  ["a signature's header in a source", bundleWith(SIGNED({ protected: inHeader({ jwk: JWK }) }))],
  ["a signature's protected header", SIGNED({ protected: inHeader({ jwk: JWK }) })],
  ["a signature's unprotected header", SIGNED({ protected: inHeader(), header: { jwk: JWK } })],
  ["a seed as a signature's key id", SIGNED({ protected: inHeader({ kid: SEED }) })],
  ["a JWT's header in a document", documentOfSize(0, { proof: `${inHeader({ jwk: JWK })}.e30.AAAA` })],
])('pasted text with %s is previewed, and stored by no route', async (_, content) => {
  const text = JSON.stringify(content);
  const { status: code, body } = await site.api('docs', { content: text });
  expect([code, body.detail]).toEqual([422, expect.stringContaining('a private key')]);
  const post = (path, fields) => site.get(path, { method: 'POST', body: new URLSearchParams(fields) });
  expect((await post('/keep', { base64: Buffer.from(text).toString('base64') })).status).toBe(422);
  const preview = await post('/open', { content: text });
  expect([preview.headers.get('cache-control'), await preview.text()]).toEqual([
    'no-store',
    expect.stringContaining('It cannot be, since it holds a private key'),
  ]);
  expect([JWK.d, SEED].some((secret) => folderHolds(site.dataDir, secret))).toBe(false);
});

test('a public key, in a source or in a header, is no secret', async () => {
  const jwk = { ...JWK, d: undefined };
  for (const content of [bundleWith({ keys: [jwk] }), SIGNED({ protected: inHeader({ jwk }) })])
    expect((await site.api('docs', { content: JSON.stringify(content) })).status).toBe(200);
});

test('a typed value that comes back as the name of a refused host is not kept in a comparison', async () => {
  const [host, secret] = [newHost(), newSecret()];
  web.loopbackNames.add(`${secret}.test`);
  web.serve(`${host}/**`, status(302, { location: `http://${secret}.test:${new URL(web.origin).port}/` }));
  const guarded = await testSite(web, {
    AGENTDOC_HOST_MAP: `${host}=${web.origin}`,
    NODE_OPTIONS: `--import=${new URL('../support/loopback-names.js', import.meta.url).href}`,
  });
  const { body } = await guarded.api('compare', { urls: [`${cardUrl(host)}?t=${secret}`] });
  expect([body.rows[0].error.code, folderHolds(guarded.dataDir, secret)]).toEqual(['holds_secret', false]);
});
