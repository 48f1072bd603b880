// Every connection here is to a listener of this file's own.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { isPrivateHost, isPublicIp } from '../../src/addresses/web-address.ts';
import { createHttpCache } from '../../src/net/http-cache.ts';
import { createNet } from '../../src/net/net.ts';
import { Session } from '../../src/net/session.ts';
import { startWeb, status } from '../support/web.js';

describe('judging an address, with no connection', () => {
  test.each(
    `0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.2 169.254.1.1 172.16.0.1 192.0.0.1 192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1
    255.255.255.255 :: ::1 ::7f00:1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: 2001::1 fc00::1 fe80::1 fec0::1 ff02::1 x`.split(
      /\s+/,
    ),
  )('%s is not public', (address) => expect(isPublicIp(address)).toBe(false));

  test.each(['11.0.0.1', '172.32.0.1', '::ffff:11.0.0.1', '2a00::1'])('%s is public', (address) =>
    expect(isPublicIp(address)).toBe(true),
  );

  test.each(['localhost.', 'a.localhost', 'db', 'a.svc.cluster.local', '0x7f.1', '2130706433', '[::]'])(
    '%s is a private host',
    (host) => expect(isPrivateHost(new URL(`http://${host}`))).toBe(true),
  );
});

let web, inside, port;
let connections = 0;
beforeAll(async () => {
  web = await startWeb();
  inside = createServer((request, response) => response.end(JSON.stringify(request.headers)));
  await once(inside.on('connection', () => connections++).listen(0, '127.0.0.1'), 'listening');
  ({ port } = inside.address());
});
afterAll(() => {
  web.close();
  inside.close().closeAllConnections();
});

const toLoopback = (_name, { all }, done) =>
  all ? done(null, [{ address: '127.0.0.1', family: 4 }]) : done(null, '127.0.0.1', 4);

function session(options, trust) {
  const hostMap = new Map([['a.test', web.origin]]);
  const net = createNet({ userAgent: 'test', hostMap, lookup: toLoopback, ...options });
  onTestFinished(() => net.close());
  const made = new Session(net, { cache: createHttpCache(() => new Date()), trust });
  return (url, ask) => made.fetch(new URL(url), ask);
}

describe('the guard', () => {
  test.each(['127.0.0.1', '127.1', '2130706433', '[::ffff:127.0.0.1]', 'looks-public.test'])(
    'refuses %s before connecting, directly or by a redirect',
    async (host) => {
      const [fetch, url, before] = [session(), `http://${host}:${port}/`, connections];
      web.serve('a.test/away', status(302, { location: url }));
      for (const failure of [await fetch(url), await fetch('https://a.test/away')])
        expect(failure).toMatchObject({ kind: 'private', message: expect.stringContaining('AGENTDOC_ALLOW_PRIVATE') });
      expect(connections).toBe(before);
    },
  );

  test('is lifted by the setting', async () => {
    expect((await session({ allowPrivate: true })(`http://127.0.0.1:${port}/`)).status).toBe(200);
  });

  test("is lifted for the origin that the machine's user typed, which alone gets their headers", async () => {
    const origin = `http://127.0.0.1:${port}`;
    const fetch = session({}, { origin, headers: { authorization: 'mine' } });
    expect(JSON.parse((await fetch(origin)).bytes).authorization).toBe('mine');
    expect((await fetch(web.origin)).kind).toBe('private');
    await fetch('https://a.test/linked');
    expect(web.requests.at(-1).headers.authorization).toBeUndefined();
  });

  test.each([
    ['file:///card.json', 'not a web address'],
    ['https://ann:secret@a.test/', 'user name or password'],
  ])('does not follow a redirect to %s', async (location, why) => {
    web.serve('a.test/odd', status(302, { location }));
    expect((await session()('https://a.test/odd')).message).toMatch(why);
  });
});

describe('the limits', () => {
  const KB = 1024;
  test.each([
    ['identity', (bytes) => bytes],
    ['gzip', gzipSync],
    ['br', brotliCompressSync],
  ])('512 KB, counted after decoding %s', async (encoding, encode) => {
    const fetchOf = (size) => {
      web.serve('a.test/big', status(200, { 'content-encoding': encoding }, encode(Buffer.alloc(size))));
      return session()('https://a.test/big');
    };
    expect((await fetchOf(512 * KB)).bytes).toHaveLength(512 * KB);
    expect(await fetchOf(512 * KB + 1)).toMatchObject({
      kind: 'over_limit',
      message: expect.stringContaining('512 KB'),
    });
  });

  test('5 redirects', async () => {
    web.serve('a.test/0', 'there');
    for (let hop = 1; hop <= 6; hop++) web.serve(`a.test/${hop}`, status(302, { location: `/${hop - 1}` }));
    expect((await session()('https://a.test/5')).url.pathname).toBe('/0');
    expect((await session()('https://a.test/6')).message).toMatch('redirects, which is 5');
  });

  test.each([
    ['64 requests', 65, 1],
    ['4 MB', 9, 512 * KB],
  ])('%s in an assembly', async (limit, requests, size) => {
    web.serve('a.test/one', Buffer.alloc(size));
    const fetch = session();
    const answers = [];
    while (answers.length < requests) answers.push(await fetch('https://a.test/one'));
    expect(answers.flatMap(({ message }) => message ?? [])).toEqual([`The assembly reached its limit of ${limit}.`]);
  });

  test('10 seconds in an assembly', async () => {
    const fetch = session();
    const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 10_000);
    onTestFinished(() => clock.mockRestore());
    expect(await fetch('https://a.test/late')).toMatchObject({
      kind: 'budget',
      message: expect.stringContaining('10 seconds'),
    });
  });

  test('a body that never ends is no answer', async () => {
    web.serve('a.test/endless', (_request, response) => void response.write('{'));
    expect((await session()('https://a.test/endless', { seconds: 0.05 })).kind).toBe('no_answer');
  });
});
