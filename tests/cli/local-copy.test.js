// `--as` reads a folder or a local server as if it stood at its real address.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { signCard } from '../../src/formats/a2a/signature/sign.ts';
import { answers } from '../../src/library/index.ts';
import { folderTransport } from '../../src/net/folder-transport.ts';
import { a2aEndpoint, cardFor, cardUrl, newHost, newSigner, servePlain } from '../support/agents.js';
import { workerInterface } from '../support/family.js';
import { commandIn, queryOf, testFolder } from '../support/helpers.js';
import { endpointAt, exchange, source } from '../support/reader.js';
import { useSite } from '../support/use-site.js';
import { startWeb } from '../support/web.js';

const { site, web } = useSite();
const signer = newSigner();
let folder, agentdoc, host;
beforeEach(() => {
  [folder, host] = [testFolder(), newHost()];
  agentdoc = commandIn(folder, web, { AGENTDOC_DATA_DIR: site.dataDir });
});

function write(path, content) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), typeof content === 'string' ? content : JSON.stringify(content));
}
const signedCard = (members, base = host) =>
  signCard(cardFor(base, members), signer, { jku: `https://${base}/keys.json` });
function writeSite(members, base) {
  write('site/.well-known/agent-card.json', signedCard(members, base));
  write('site/keys.json', { keys: [signer.jwk] });
}
async function localServer(members) {
  const local = await startWeb();
  onTestFinished(() => local.close());
  local.serve(cardUrl(host), signedCard(members));
  local.serve(`https://${host}/keys.json`, { keys: [signer.jwk] });
  local.serve('*/a2a', a2aEndpoint());
  return local;
}
async function assembled(...args) {
  const { code, stdout, stderr } = await agentdoc(['assemble', ...args]);
  expect([code, stderr]).toEqual([0, '']);
  return JSON.parse(stdout);
}
const realRequests = () => web.requests.filter((request) => request.host.endsWith(host));

test('a local server is signed and answers, on each host that is named, and the real ones are not asked', async () => {
  const local = await localServer(endpointAt(`https://api.${host}/a2a`));
  await assembled(
    local.origin,
    '--as',
    host,
    '--as',
    `api.${host}`,
    '--require',
    'signed,answers',
    '--header',
    'X-Key: 1',
  );
  expect(realRequests()).toEqual([]);
  expect(local.requests[0].headers).toMatchObject({ host, 'x-key': '1' });
});

test('lint suggests it for a local server whose card has public addresses', async () => {
  const local = await localServer();
  local.serve(cardUrl('*'), signedCard());
  const AGENTDOC_HOST_MAP = `127.0.0.1=${local.origin},${web.env.AGENTDOC_HOST_MAP}`;
  const { stdout } = await commandIn(folder, web, { AGENTDOC_HOST_MAP })(['lint', local.origin]);
  expect(stdout).toContain(`--as https://${host}`);
});

test("what a local server answered is not recalled as the published agent's answer", async () => {
  const local = await localServer();
  servePlain(web, {}, host);
  for (const server of [local, web]) {
    server.serve(`https://${host}/.well-known/agent-descriptor.json`, {
      format: 'agent-descriptor-v1',
      interfaces: [`https://${host}/worker.json`],
    });
    server.serve(`https://${host}/worker.json`, workerInterface);
  }
  web.serve(`https://${host}/a2a`, a2aEndpoint([{ text: 'Pardon?' }]));
  expect(exchange(await assembled(local.origin, '--as', host), 'free').state).toBe('confirmed');
  expect(exchange(await assembled(host), 'free').state).toBe('declared');
});

test.each(['', '/tides'])(
  'a folder served under "%s" is signed, has its pages read, and is not probed',
  async (path) => {
    writeSite({}, host + path);
    write('site/privacy.html', '<h1>Privacy policy</h1><p>We keep your documents for 30 days.</p>');
    const doc = await assembled('site', '--as', host + path, '--require', 'signed');
    expect(doc.passages).toMatchObject([{ topic: 'retention' }]);
    expect([source(doc, 'probe-task'), realRequests()]).toEqual([undefined, []]);
    expect(JSON.stringify(doc)).not.toContain(folder);
  },
);

describe('a folder is never left', () => {
  const ask = (path) =>
    folderTransport(join(folder, 'site'), new URL('https://a.test')).answer({
      url: new URL(`https://a.test${path}`),
      method: 'GET',
    }).status;
  beforeEach(() => {
    for (const name of ['secret.json', 'secret.html', 'site-other/secret.json', 'site/.env', 'site/a/open.json'])
      write(name, '{}');
    symlinkSync('../secret.json', join(folder, 'site/file.json'));
    symlinkSync('../secret.html', join(folder, 'site/page.html'));
    symlinkSync('..', join(folder, 'site/up'));
    symlinkSync('../site-other', join(folder, 'site/beside'));
    symlinkSync('a', join(folder, 'site/inside'));
  });

  test.each([
    '/../secret.json',
    '/%2e%2e/secret.json',
    '/a/..%2f..%2fsecret.json',
    '/..%5csecret.json',
    '/file.json',
    '/page',
    '/up/secret.json',
    '/beside/secret.json',
    '/.env',
    '/a%00',
    '/%',
  ])('%s is not there', (path) => expect(ask(path)).toBe(404));
  test('an absolute path is not there', () => expect(ask(`/${folder}/secret.json`)).toBe(404));
  test('a link that stays inside is followed', () =>
    expect(['/a/open.json', '/inside/open.json'].map(ask)).toEqual([200, 200]));
});

test('the document never passes for one read from the real address', async () => {
  writeSite();
  const doc = await assembled('site', '--as', host);
  expect(doc).toMatchObject({ signatures: [], assembled_by: expect.stringContaining(`not from ${host}`) });
  expect(doc.notes[0]).toMatchObject({ code: 'local-copy' });
  expect(() => answers(doc, 'signed')).toThrow('local copy');
  expect((await agentdoc(['assemble', '-', '--require', 'signed'], JSON.stringify(doc))).code).toBe(1);
  expect((await agentdoc(['check', '-'], JSON.stringify(doc))).code).toBe(0);

  // The command shares this site's key and store, which is the worst case.
  web.serve(`https://${host}/.well-known/agentdoc.json`, doc);
  const { id } = await site.paste(doc);
  await site.assemble(`https://${host}/.well-known/agentdoc.json`, { list: true });
  expect((await site.api(`history${queryOf({ url: host })}`)).body.snapshots).toEqual([]);
  expect((await site.api('agents?q=Tide')).body.agents).toEqual([]);
  const pages = [
    await (await site.get(`/d/${id}`)).text(),
    (await agentdoc(['assemble', 'site', '--as', host, '--html'])).stdout,
  ];
  for (const page of pages) {
    expect(/class="notice.*?<\/p>/s.exec(page)[0]).toContain('This is a local copy');
    expect(page).not.toContain('signed by this site');
  }
});

test('no web route takes it', async () => {
  const local = await localServer();
  await site.api('docs', { url: local.origin, as: `https://${host}` });
  await site.get(`/view${queryOf({ url: local.origin, as: `https://${host}` })}`);
  expect(local.requests).toEqual([]);
});

test.each([
  [['site'], '--as https://'],
  [['site', '--as', 'a.test', '--as', 'b.test'], 'once'],
  [['site/keys.json', '--as', 'a.test'], 'neither'],
  [['no-such-folder', '--as', 'a.test'], 'neither'],
  [['b.test', '--as', 'a.test'], 'is public'],
  [['site/.well-known', '--as', 'a.test/.well-known/none.json?x=1'], 'origin'],
  [['empty', '--as', 'a.test'], 'Reading a folder in place of a.test'],
])('lint %j is refused with its remedy', async (args, words) => {
  writeSite();
  mkdirSync(join(folder, 'empty'));
  expect(await agentdoc(['lint', ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
});
