// HTTPS_PROXY, HTTP_PROXY and NO_PROXY, with a proxy, agents and a name server that are all on loopback.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { connect } from 'node:net';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { cardFor, newHost, servePlain } from '../support/agents.js';
import { commandIn, folderHolds, queryOf, testFolder, testSite, useWeb } from '../support/helpers.js';
import { readFeed } from '../support/watching.js';

const web = useWeb();
const tlsFile = (name) => fileURLToPath(new URL(`../fixtures/tls/${name}.pem`, import.meta.url));
const [SECURE, PASSWORD] = ['secure.test', 'open-sesame'];
const CREDENTIALS = `Basic ${btoa(`reader:${PASSWORD}@`)}`;

async function listening(server) {
  const sockets = [];
  server.on('connection', (socket) => sockets.push(socket.on('error', () => undefined)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => [server.close(), ...sockets.map((socket) => socket.destroy())]);
  return server.address().port;
}

function relayToWeb(request, response) {
  const { method, headers } = request;
  const onward = forward(web.origin + new URL(request.url, web.origin).pathname, { method, headers });
  request.pipe(onward).on('response', (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)));
}

/** It sends everything to the stand-in web. `refuse` may give a status for a host, or "hang" or "close". */
async function startProxy() {
  const tls = { key: readFileSync(tlsFile('server-key')), cert: readFileSync(tlsFile('valid')) };
  const securePort = await listening(createHttpsServer(tls, relayToWeb));
  const proxy = { asked: [], refuse: () => undefined };
  function isRefused({ headers, socket }) {
    proxy.asked.push(headers.host);
    const refusal = headers['proxy-authorization'] === CREDENTIALS ? proxy.refuse(headers.host) : 407;
    if (refusal === 'close') socket.destroy();
    else if (Number.isInteger(refusal))
      socket.end(`HTTP/1.1 ${refusal} No\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`);
    return refusal !== undefined;
  }
  const server = createServer((request, response) => isRefused(request) || relayToWeb(request, response));
  const tunnels = [];
  server.on('connect', (request, socket) => {
    if (isRefused(request)) return;
    tunnels.push(socket);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(connect(securePort, '127.0.0.1').on('error', () => undefined)).pipe(socket);
  });
  const url = `http://reader:${PASSWORD}%40@127.0.0.1:${await listening(server)}`;
  return Object.assign(proxy, { url, endTunnels: () => tunnels.forEach((socket) => socket.destroy()) });
}

/** No host map, and every name is looked up at the stand-in's name server. */
const unmapped = (env) => ({
  AGENTDOC_HOST_MAP: '',
  NODE_EXTRA_CA_CERTS: tlsFile('authority'),
  NODE_OPTIONS: `--import=${new URL('../support/loopback-names.js', import.meta.url).href}`,
  ...env,
});

test.each([
  ['HTTPS_PROXY', 'https'],
  ['https_proxy', 'https'],
  ['HTTP_PROXY', 'http'],
  ['http_proxy', 'http'],
])('%s is honoured by the site and the command line', async (name, scheme) => {
  const proxy = await startProxy();
  const env = unmapped({ [name]: proxy.url });
  servePlain(web, {}, SECURE);
  const { doc } = await (await testSite(web, env)).assemble(`${scheme}://${SECURE}`);
  expect([doc.subject.name, doc.unread]).toEqual(['Tide Clerk', []]);
  const { code, stdout } = await commandIn(testFolder(), web, env)(['assemble', `${scheme}://${SECURE}`]);
  expect([code, stdout]).toEqual([0, expect.stringContaining('Tide Clerk')]);
  expect(new Set(proxy.asked)).toEqual(new Set([SECURE]));
});

test('a private name or address is refused before the proxy hears of it, typed or by a redirect', async () => {
  const proxy = await startProxy();
  const site = await testSite(web, unmapped({ HTTP_PROXY: proxy.url, NO_PROXY: 'direct.test' }));
  for (const name of ['looks-public.test', 'direct.test']) web.loopbackNames.add(name);
  const { port } = new URL(web.origin);
  for (const host of ['127.0.0.1', '[::1]', 'localhost', 'wiki.internal', 'looks-public.test', 'direct.test']) {
    const location = `http://${host}:${port}/card.json`;
    web.serve(`${SECURE}/away.json`, (_request, response) => void response.writeHead(302, { location }).end());
    for (const url of [location, location.replace('http', 'https'), `https://${SECURE}/away.json`])
      expect((await site.api('docs', { url })).body.code, url).toBe('private_address');
  }
  expect(new Set(proxy.asked)).toEqual(new Set([SECURE]));
});

test.each(['NO_PROXY', 'no_proxy'])('a host in %s is reached directly, and its failures are its own', async (name) => {
  const proxy = await startProxy();
  const site = await testSite(
    web,
    unmapped({ HTTP_PROXY: proxy.url, [name]: '.direct.test', AGENTDOC_ALLOW_PRIVATE: '1' }),
  );
  web.loopbackNames.add('a.direct.test');
  const host = `a.direct.test:${new URL(web.origin).port}`;
  web.serve(`${host}/card.json`, cardFor(host));
  web.serve(`${host}/down/*`, (_request, response) => void response.writeHead(502).end());
  await site.assemble(`http://${host}/card.json`, { probe: false });
  for (const url of [`http://${host}/down/card.json`, 'http://gone.direct.test'])
    expect((await site.api('docs', { url })).body.code, url).toBe('no_card');
  expect(proxy.asked).toEqual([]);
});

test.each(['https', 'http'])(
  "over %s, a proxy's failure is a 503 and no outage, and never shows its password",
  async (scheme) => {
    const proxy = await startProxy();
    const site = await testSite(web, unmapped({ HTTP_PROXY: proxy.url }));
    servePlain(web, {}, SECURE);
    const url = `${scheme}://${SECURE}/.well-known/agent-card.json`;
    const { id } = await site.assemble(url, { list: true });
    for (const refusal of [407, 502, 'close', 'hang']) {
      proxy.refuse = () => refusal;
      proxy.endTunnels();
      const { status, body } = await site.api('docs', { url, fresh: true });
      expect([status, body.code], String(refusal)).toEqual([503, 'proxy_failed']);
      expect(JSON.stringify(body)).not.toMatch(/sesame|127\.0\.0\.1/);
    }
    expect((await site.api('agents?answers=true')).body.agents).toMatchObject([{ id }]);
    expect((await readFeed(await site.get(`/agent.atom${queryOf({ url })}`))).entries).toHaveLength(1);
    expect([site.output.logs.includes(PASSWORD), folderHolds(site.dataDir, PASSWORD)]).toEqual([false, false]);
  },
);

test("what goes wrong inside an open tunnel is the agent's", async () => {
  const proxy = await startProxy();
  const site = await testSite(web, unmapped({ HTTPS_PROXY: proxy.url }));
  web.serve(`${SECURE}/down/*`, (_request, response) => void response.writeHead(502).end());
  for (const [url, why] of [
    [`https://${SECURE}/down/card.json`, 'HTTP 502'],
    ['https://other.test', 'another host'],
  ])
    expect((await site.api('docs', { url })).body).toMatchObject({
      code: 'no_card',
      detail: expect.stringContaining(why),
    });
});

test('a page that the proxy withholds is no change, and its document is not handed to the next visitor', async () => {
  const proxy = await startProxy();
  const site = await testSite(web, unmapped({ HTTP_PROXY: proxy.url }));
  const [host, docs] = [newHost(), newHost()];
  servePlain(web, { documentationUrl: `http://${docs}/guide.md`, supportedInterfaces: [] }, host);
  web.serve(`${docs}/guide.md`, 'We delete uploaded files 30 days after each job ends.');
  const url = `http://${host}`;
  const whole = await site.assemble(url, { list: true });

  proxy.refuse = (asked) => (asked === docs ? 502 : undefined);
  const cut = await site.assemble(url, { fresh: true });
  expect(cut.doc.unread).toMatchObject([{ is_our_limit: true, why: expect.stringContaining('our proxy') }]);
  expect((await site.api('agents?retention=true')).body.agents).toMatchObject([{ id: whole.id }]);
  expect((await site.assemble(url)).id).toBe(whole.id);
  expect((await readFeed(await site.get(`/agent.atom${queryOf({ url })}`))).entries).toHaveLength(1);
});

test('a proxy setting that cannot be read is named, without its value', async () => {
  const agentdoc = commandIn(testFolder(), web, { HTTPS_PROXY: `http://reader:${PASSWORD}%@127.0.0.1:1` });
  const { code, stderr } = await agentdoc(['serve']);
  expect([code, stderr.includes('HTTPS_PROXY'), stderr.includes(PASSWORD)]).toEqual([2, true, false]);
});
