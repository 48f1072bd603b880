// Starting, stopping, and what goes wrong underneath.
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openAddress } from '../../src/app/documents/open-address.ts';
import { saveContent } from '../../src/app/documents/open-content.ts';
import { viewStored } from '../../src/app/documents/view.ts';
import { newPrivateKey } from '../../src/crypto/signer.ts';
import { cardFor, servePlain } from '../support/agents.js';
import { BINARY, startSite } from '../support/site.js';
import {
  commandIn,
  folderHolds,
  holdCard,
  queryOf,
  testApp,
  testFolder,
  testSite,
  useWeb,
} from '../support/helpers.js';
import { envWithOldNode } from '../support/old-node.js';

const web = useWeb();

describe('SIGTERM', () => {
  async function drains(env, command) {
    const settings = { AGENTDOC_DATA_DIR: testFolder() };
    const site = await testSite(web, { ...env, ...settings }, { command });
    const agent = servePlain(web);
    const { asked, release } = holdCard(web, agent);
    const assembling = site.assemble(agent.url);
    await asked;
    const stopping = site.stop();
    await expect.poll(() => site.output.logs, { timeout: 20_000 }).toContain('draining');
    await expect(site.get('/healthz')).rejects.toThrow();
    release();
    const { id } = await assembling;
    const code = await stopping;
    expect(site.output.logs).toContain('"path":"/api/v1/docs","status":200');
    expect((await (await testSite(web, settings)).get(`/d/${id}`)).status).toBe(200);
    return code;
  }

  test('finishes what was begun, and takes nothing new', async () => expect(await drains()).toBe(0));
  test('does so through npm start, on an old Node if there is one', async () => {
    expect(await drains(envWithOldNode(), ['npm', 'start'])).toBe(0);
  });
});

describe('the store', () => {
  const bulky = () => JSON.stringify(cardFor('bulky.test', { description: randomBytes(30_000).toString('hex') }));

  async function fillsUp(site) {
    const made = [];
    let answer;
    while ((answer = await site.api('docs', { content: bulky() })).status === 200 && made.length < 200)
      made.push(answer.body.id);
    expect(answer).toMatchObject({ status: 503, body: { code: 'store_unavailable' } });
    expect(made.length).toBeGreaterThan(0);
    for (const id of made) expect((await site.get(`/d/${id}/sources/card`)).status).toBe(200);
    expect((await site.get(`/d/${made[0]}`)).status).toBe(200);
    expect((await site.api('docs', { content: bulky() })).status).toBe(503);
    return answer.body.detail;
  }

  test('past its size, refuses writes and goes on reading', async () => {
    expect(await fillsUp(await testSite(web, { AGENTDOC_MAX_STORE: '1MB' }))).toContain('AGENTDOC_MAX_STORE');
  });

  const PRIVATE_MOUNTS = ['unshare', '--map-root-user', '--mount'];
  const canMount = spawnSync(PRIVATE_MOUNTS[0], [...PRIVATE_MOUNTS.slice(1), 'true']).status === 0;
  test.skipIf(!canMount)('on a full disk, does the same', async () => {
    const onSmallDisk = 'mount -t tmpfs -o size=2m tmpfs "$AGENTDOC_DATA_DIR" && exec "$@"';
    const command = [...PRIVATE_MOUNTS, 'sh', '-c', onSmallDisk, 'sh', process.execPath, BINARY, 'serve'];
    const site = await testSite(web, {}, { command });
    expect(await fillsUp(site)).toContain('disk is full');
    expect((await site.get('/healthz')).status).toBe(503);
    await expect.poll(() => site.output.logs, { timeout: 20_000 }).toContain('disk is full');
  });

  test('once deleted, hands out no link, new or repeated', async () => {
    const site = await testSite(web);
    const { url } = servePlain(web);
    await site.assemble(url);
    rmSync(join(site.dataDir, 'agentdoc.sqlite'));
    for (const request of [{ url }, { url: servePlain(web).url }])
      expect((await site.api('docs', request)).status).toBe(503);
    expect((await site.get('/healthz')).status).toBe(503);
  });

  test('has a document on disk before its link is out', async () => {
    const settings = { AGENTDOC_DATA_DIR: testFolder() };
    const site = await testSite(web, settings);
    const { id } = await site.assemble(servePlain(web).url);
    await site.stop('SIGKILL');
    expect((await (await testSite(web, settings)).get(`/d/${id}/sources/card`)).status).toBe(200);
  });

  test.each([
    ['a private key', { note: newPrivateKey() }],
    ['a token', { description: `Call with ghp_${'a1'.repeat(18)}.` }],
    ['a private JWK', { key: { kty: 'OKP', d: 'c2VjcmV0' } }],
  ])('keeps no paste that holds %s', async (_name, members) => {
    const { app } = await testApp(web);
    const card = JSON.stringify(cardFor('leaky.test', members));
    await expect(saveContent(app, '', card)).rejects.toMatchObject({ code: 'holds_secret', status: 422 });
    expect(folderHolds(app.settings.dataDir, 'leaky.test')).toBe(false);
  });
});

describe('the signing key', () => {
  test('is private, and is made once however many start together', async () => {
    const AGENTDOC_DATA_DIR = join(testFolder(), 'data');
    const sites = await Promise.all([1, 2, 3].map(() => testSite(web, { AGENTDOC_DATA_DIR })));
    const modes = [AGENTDOC_DATA_DIR, join(AGENTDOC_DATA_DIR, 'signing-key.pem')].map(
      (path) => statSync(path).mode & 0o777,
    );
    expect(modes).toEqual([0o700, 0o600]);
    expect((await (await sites[2].get('/.well-known/agentdoc-keys.json')).json()).keys).toHaveLength(1);
  });

  test('may be replaced, and what the earlier one signed is still ours', async () => {
    const AGENTDOC_DATA_DIR = testFolder();
    const earlier = (await testApp(web, { AGENTDOC_DATA_DIR })).app;
    const stored = await openAddress(earlier, '', { url: servePlain(web).url });
    const unstored = await commandIn(testFolder(), web, { AGENTDOC_DATA_DIR })(['assemble', servePlain(web).url]);
    const strangers = await commandIn(testFolder(), web)(['assemble', servePlain(web).url]);

    const { app } = await testApp(web, { AGENTDOC_DATA_DIR, AGENTDOC_SIGNING_KEY: newPrivateKey() });
    const assemblySignatureOf = async ({ id }) => (await viewStored(app, id)).assembler;
    const ours = { by: 'this-site', key: earlier.signer.nkey };
    expect(await app.store.keys()).toEqual([earlier.signer.nkey, app.signer.nkey]);
    expect(await assemblySignatureOf(stored)).toEqual(ours);
    expect(await assemblySignatureOf(await saveContent(app, '', unstored.stdout))).toEqual(ours);
    expect(await assemblySignatureOf(await saveContent(app, '', strangers.stdout))).toMatchObject({
      by: 'another-key',
    });
  });
});

test('logs are JSON, with no query string, pasted content or whole permalink', async () => {
  const site = await testSite(web);
  await site.get(`/view${queryOf({ url: `${servePlain(web).url}?token=hunter2` })}`);
  await site.get('/nowhere?hunter2');
  await site.get('/%ff?hunter2');
  await site.get('/icon.svg?hunter2');
  await site.api('docs', '{"hunter2');
  await site.get('/open', { method: 'POST', body: new URLSearchParams({ content: 'hunter2' }) });
  const { id } = await site.paste(cardFor('hunter2.test'));
  await site.get(`/d/${id}`);
  await site.stop();
  const lines = site.output.logs
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines.filter(({ msg }) => msg === 'request').map(({ status }) => status)).toEqual([
    303, 404, 400, 200, 422, 422, 200, 200,
  ]);
  expect(site.output.logs + site.output.errors).not.toMatch(new RegExp(`hunter2|${id}`));
});

test('a client that hangs up is logged as having left, and as no fault', async () => {
  const site = await testSite(web);
  const socket = connect(new URL(site.origin).port, '127.0.0.1');
  socket.write('POST /open HTTP/1.1\r\nHost: localhost\r\nContent-Length: 500\r\nExpect: 100-continue\r\n\r\n');
  await once(socket, 'data');
  socket.resetAndDestroy();
  await expect.poll(() => site.output.logs, { timeout: 20_000 }).toContain('"path":"/open","status":499');
  await site.stop();
  expect(site.output.logs).not.toMatch(/"msg":"(fault|astro)"/);
});

describe('a setting that cannot be used stops the start, by name', () => {
  const refusal = (name) => ({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(new RegExp(`^agentdoc: [^\\n]*${name}[^\\n]*\\n$`)),
  });
  const serveWith = (env) => commandIn(testFolder(), web, { PORT: '0', ...env })(['serve']);

  test.each([
    ['PORT', '70000'],
    ['AGENTDOC_RATE_LIMIT', 'many'],
    ['AGENTDOC_MAX_STORE', 'plenty'],
    ['AGENTDOC_PUBLIC_URL', 'agents.test/path'],
    ['AGENTDOC_TRUST_PROXY', 'nginx'],
    ['AGENTDOC_ALLOW_PRIVATE', 'maybe'],
    ['AGENTDOC_HOST_MAP', 'a.test'],
    ['AGENTDOC_DNS_SERVERS', 'dns.test'],
    ['AGENTDOC_SIGNING_KEY', 'hunter2'],
    ['AGENTDOC_DATA_DIR', join(BINARY, 'data')],
    ['DATABASE_URL', 'mysql://me:hunter2@db.test'],
  ])('%s', async (name, value) => {
    const result = await serveWith({ [name]: value });
    expect(result).toEqual(refusal(name));
    expect(result.stderr).not.toContain('hunter2');
  });

  test('a database that is not there', async () => {
    const DATABASE_URL = `postgres://me:hunter2@${encodeURIComponent(testFolder())}/store`;
    expect(await serveWith({ DATABASE_URL })).toEqual(refusal('DATABASE_URL'));
  });
  test('a file that is no database', async () => {
    const AGENTDOC_DATA_DIR = testFolder();
    writeFileSync(join(AGENTDOC_DATA_DIR, 'agentdoc.sqlite'), 'text'.repeat(500));
    expect(await serveWith({ AGENTDOC_DATA_DIR })).toEqual(refusal('agentdoc.sqlite'));
  });
  test('a port that is taken', async () => {
    expect(await serveWith({ PORT: new URL(web.origin).port })).toEqual(refusal('PORT'));
  });
});

test.skipIf(!existsSync('/dev/full'))(
  'a log that cannot be written does not keep the site from stopping',
  async () => {
    const command = ['sh', '-c', 'exec "$0" "$1" serve >/dev/full', process.execPath, BINARY];
    const site = await startSite({}, { command });
    onTestFinished(() => site.stop('SIGKILL'));
    expect((await site.get('/healthz')).status).toBe(200);
    expect(await site.stop()).toBe(0);
  },
  20_000,
);
