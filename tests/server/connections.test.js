// What a client that sends too much, or reads too little, can make the server hold.
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { readSettings } from '../../src/app/site/settings.ts';
import { createBoundedServer, MOST_CONNECTIONS, MOST_UNREAD_BYTES } from '../../src/server/connections.ts';
import { head, rawClient } from '../support/sockets.js';

/** More than the system's buffers will take. */
const LARGE = Buffer.alloc(MOST_UNREAD_BYTES * 0.75);

/** Notes each request as it begins. `/large` answers with megabytes, `/slow` after a while, and `/never` never. */
async function startServer({ env = {}, stalledMs } = {}) {
  const [begun, sockets] = [[], []];
  async function listener(request, response) {
    begun.push(request.url);
    sockets.push(request.socket);
    await text(request).catch(() => undefined);
    if (request.url === '/slow') await sleep(400);
    if (request.url !== '/never') response.end(request.url === '/large' ? LARGE : request.url);
  }
  const server = createBoundedServer(readSettings(env), listener, stalledMs);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const dropped = () => sockets.map(({ destroyed }) => destroyed);
  return { origin: `http://127.0.0.1:${server.address().port}`, begun, dropped };
}

test('a pipelined request begins only once the answer before it has been taken', async () => {
  const { origin, begun } = await startServer();
  const client = rawClient(
    origin,
    head('GET /large') + head('GET /second') + head('GET /last', { connection: 'close' }),
  );
  await expect.poll(() => begun).toEqual(['/large']);
  await (await fetch(`${origin}/other`)).text();
  expect(begun).toEqual(['/large', '/other']);
  expect((await client.readAll()).slice(LARGE.length)).toMatch(/\/second.*\/last$/s);
});

test('a connection that queues too many requests is closed', async () => {
  const { origin, begun } = await startServer();
  await rawClient(origin, head('GET /never').repeat(MOST_CONNECTIONS + 1)).readAll();
  expect(begun).toEqual(['/never']);
});

test("past the limit on unread answers, a client loses its oldest, and nobody else's is touched", async () => {
  const { origin, begun, dropped } = await startServer({ env: { AGENTDOC_TRUST_PROXY: '1' } });
  for (const [index, client] of ['11.0.0.1', '11.0.0.2', '11.0.0.2'].entries()) {
    rawClient(origin, head('GET /large', { 'x-forwarded-for': client }));
    await expect.poll(() => begun.length).toBe(index + 1);
  }
  await expect.poll(dropped).toEqual([false, true, false]);
});

test.each([
  ['a download', head('GET /large')],
  ['an upload', `${head('POST /upload', { 'content-length': 100 })}{`],
])('%s that makes no progress is cut off', async (_, sent) => {
  const { origin, dropped } = await startServer({ stalledMs: 100 });
  rawClient(origin, sent);
  await expect.poll(dropped, { timeout: 5000 }).toEqual([true]);
});

test('a client is not cut off for the time that its answer takes', async () => {
  const { origin } = await startServer({ stalledMs: 100 });
  expect(await (await fetch(`${origin}/slow`)).text()).toBe('/slow');
});
