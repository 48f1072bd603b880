// Real connections, with real TLS and name look-ups, and each way in which they fail as a visitor sees it.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { createServer as createTcpServer } from 'node:net';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { cardFor } from '../support/agents.js';
import { browserTest, useBrowser } from '../support/browser.js';
import { startSite } from '../support/site.js';
import { startWeb } from '../support/web.js';

const tlsFile = (name) => fileURLToPath(new URL(`../fixtures/tls/${name}.pem`, import.meta.url));
const site = {};
const open = useBrowser(site);
let web;

beforeAll(async () => {
  web = await startWeb();
  for (const name of ['secure.test', 'other.test']) web.loopbackNames.add(name);
  web.txt.set('broken-dns.test', null);
  Object.assign(
    site,
    await startSite({
      AGENTDOC_ALLOW_PRIVATE: '1',
      AGENTDOC_DNS_SERVERS: web.env.AGENTDOC_DNS_SERVERS,
      NODE_EXTRA_CA_CERTS: tlsFile('authority'),
      NODE_OPTIONS: `--import=${new URL('../support/loopback-names.js', import.meta.url).href}`,
    }),
  );
});
afterAll(async () => {
  web.close();
  await site.stop();
});

async function hostOf(server, name = 'secure.test') {
  const sockets = [];
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return `${name}:${server.address().port}`;
}

const https = (handler, certificate = 'valid') =>
  createHttpsServer({ key: readFileSync(tlsFile('server-key')), cert: readFileSync(tlsFile(certificate)) }, handler);

function agent(request, response) {
  if (request.url === '/.well-known/agent-card.json') response.end(JSON.stringify(cardFor(request.headers.host)));
  else response.writeHead(404).end();
}

async function closedPort() {
  const server = createTcpServer();
  const host = await hostOf(server);
  await once(server.close(), 'close');
  return host;
}

async function read(address) {
  const page = await open('/');
  await page.getByLabel("The agent's address").fill(address);
  await page.keyboard.press('Enter');
  return page;
}

browserTest('a card is read over HTTPS from a host whose certificate is trusted', async () => {
  const host = await hostOf(https(agent));
  const page = await read(`https://${host}`);
  await page.waitForURL(/\/d\//);
  expect(await page.innerText('#sources')).toContain(`https://${host}/.well-known/agent-card.json`);
  expect(await page.innerText('main')).not.toContain('plain HTTP');
});

const answering = (code) => () => hostOf(https((_request, response) => response.writeHead(code).end()));

browserTest.each([
  ['an unknown authority', () => hostOf(https(agent, 'self-signed')), /not from a trusted authority/],
  ['an expired certificate', () => hostOf(https(agent, 'expired')), /certificate has expired/],
  ["another host's certificate", () => hostOf(https(agent), 'other.test'), /certificate is for another host/],
  ['a server without TLS', () => hostOf(createHttpServer(agent)), /type the address with http:\/\/ in front/],
  ['a name that does not exist', () => 'nowhere.test', /There is no such host/],
  ['a name server that fails', () => 'broken-dns.test', /name could not be looked up.*Try again later/],
  ['a closed port', closedPort, /refused the connection.*Try again later/],
  [
    'an answer that is cut short',
    () => hostOf(https((_, response) => response.writeHead(200).write('{', () => response.destroy()))),
    /closed before the answer was complete/,
  ],
  ['a server that never answers', () => hostOf(https(() => {})), /seconds.*Try again later/],
  ['a 503', answering(503), /HTTP 503.*may well be right/],
  ['a 429', answering(429), /HTTP 429.*may well be right/],
  ['a login', answering(401), /behind a login/],
  [
    'an oversized card',
    () => hostOf(https((_, response) => response.end(JSON.stringify(cardFor('a.test', { pad: 'x'.repeat(9e6) }))))),
    /past the limit on size.*shorten the card/,
  ],
])('%s is named, with a next step', async (_, start, expected) => {
  const page = await read(`https://${await start()}`);
  const said = await page.locator('[data-progress-panel] .notice.bad').innerText();
  expect(said).toMatch(expected);
});

browserTest('a corrected address takes the place of one that hangs', async () => {
  const [hanging, working] = [await hostOf(https(() => {})), await hostOf(https(agent))];
  const page = await read(`https://${hanging}`);
  await page.getByLabel("The agent's address").fill(`https://${working}`);
  await page.keyboard.press('Enter');
  await page.waitForURL(/\/d\//);
  expect(await page.innerText('h1')).toBe('Tide Clerk');
});
