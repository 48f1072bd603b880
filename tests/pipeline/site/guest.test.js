// What reading a site may cost the site, and the assembly.
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { cardFor, cardUrl, newHost, serveSigned, termsFor } from '../../support/agents.js';
import {
  ABOUT,
  answer,
  html,
  KEPT,
  policy,
  redirect,
  siteReader,
  siteSources,
  topicsThatAre,
  typed,
} from '../../support/pages.js';
import { source, useReader } from '../../support/reader.js';
import { status } from '../../support/web.js';

const reader = useReader();
const { web, assemble, publish, refusal, requestsTo, passMinutes } = reader;
const readSite = siteReader(reader);
const quietly = { probing: 'none' };
const asked = (host, path) => requestsTo(host).filter((request) => request.path === path);
const many = (length, make) => Array.from({ length }, (_, index) => make(index));

describe('robots.txt', () => {
  test.each([
    ['forbids everyone', 'User-agent: *\nDisallow: /', false],
    ['forbids us by name', 'User-agent: *\nAllow: /\n\nUser-agent: agentdoc-viewer\nDisallow: /priv', false],
    ['allows us by name', 'User-agent: *\nDisallow: /\n\nUser-agent: agentdoc-viewer\nAllow: /', true],
    ['needs credentials', status(403), true],
    ['is a web page', html('<p>Welcome.</p>'), true],
    ['is down', status(503), false],
    ['would take too long to parse', 'User-agent: a\n'.repeat(9000) + 'Disallow: /a\n'.repeat(9000), false],
    ['would take too long to apply', `User-agent: *\nDisallow: /${'*'.repeat(500_000)}x`, false],
  ])('that %s', async (_, robots, isRead) => {
    const [host, path] = [newHost(), `/privacy/${'a'.repeat(200)}`];
    const doc = await readSite(
      { '/robots.txt': robots, [path]: policy(), '/openapi.json': { openapi: '3.1.0', paths: {} } },
      { privacyPolicyUrl: path },
      host,
    );
    expect([asked(host, path).length, answer(doc, 'retention').state]).toEqual(
      isRead ? [1, 'in_prose'] : [0, 'unread'],
    );
    expect(siteSources(doc)).toContain('openapi');
  });

  test('holds on the host that a redirect leads to', async () => {
    const other = newHost();
    const doc = await readSite({
      '/privacy': redirect(`https://${other}/p`),
      [`${other}/robots.txt`]: 'User-agent: *\nDisallow: /p',
      [`${other}/p`]: policy(),
    });
    expect([asked(other, '/p'), doc.unread[0].why]).toEqual([[], expect.stringContaining('robots.txt forbids')]);
  });

  test('is all that a host with no card is asked of its site', async () => {
    const host = newHost();
    await refusal(host);
    expect(
      requestsTo(host)
        .filter(({ method, path }) => method === 'GET' && !/^\/\.well-known\/(agent|mcp)/.test(path))
        .map(({ path }) => path),
    ).toEqual(['/robots.txt']);
  });
});

describe('a second reading', () => {
  test('remembers for a minute what the site answered, and never an outage', async () => {
    const host = newHost();
    await readSite({ '/privacy': policy(), '/pricing': status(503) }, {}, host);
    await assemble(host, quietly);
    expect(['/privacy', '/terms', '/robots.txt', '/pricing'].map((path) => asked(host, path).length)).toEqual([
      1, 1, 1, 2,
    ]);
    passMinutes(2);
    await assemble(host, quietly);
    expect(asked(host, '/terms')).toHaveLength(2);
  });

  test('agents that are read together ask once for the policy that they share', async () => {
    const shared = newHost();
    web.serve(`${shared}/p`, policy());
    await Promise.all(many(5, () => readSite({}, { privacyPolicyUrl: `https://${shared}/p` })));
    expect(requestsTo(shared)).toHaveLength(2);
  });

  test('sees an edit and a new page at once when it is fresh', async () => {
    const host = newHost();
    await readSite({ '/privacy': policy() }, {}, host);
    web.serve(`${host}/privacy`, policy(KEPT.replace('30', '90')));
    web.serve(`${host}/pricing`, html('<p>Each call costs $2.</p>'));
    const doc = await assemble(host, { ...quietly, fresh: true });
    expect(doc.passages.map(({ text }) => text).sort()).toEqual(['Each call costs $2.', KEPT.replace('30', '90')]);
  });

  const validated = (name, value, condition, body) => (request, response) => {
    const isSame = request.headers[condition] === value;
    request.answered = isSame ? 304 : 200;
    response
      .writeHead(request.answered, { [name]: value, 'cache-control': 'private, no-cache' })
      .end(isSame ? undefined : body);
  };

  test.each([
    ['etag', '"v1"', 'if-none-match'],
    ['last-modified', 'Mon, 05 Jan 2026 10:00:00 GMT', 'if-modified-since'],
  ])('downloads nothing again that has a %s', async (...validator) => {
    const host = publish(validated(...validator, JSON.stringify(cardFor('a.test'))));
    web.serve(`${host}/privacy`, validated(...validator, KEPT));
    const [first, second] = [await assemble(host, quietly), await assemble(host, { ...quietly, fresh: true })];
    expect(requestsTo(host).flatMap(({ answered }) => answered ?? [])).toEqual([200, 200, 304, 304]);
    expect([second.passages, second.passages.length]).toEqual([first.passages, 1]);
  });

  test('nor the page that a site gives in place of every file', async () => {
    const host = publish(cardFor('a.test'));
    web.serve(
      `${host}/**`,
      validated('etag', '"v1"', 'if-none-match', `<!doctype html><p>${'Welcome. '.repeat(3000)}`),
    );
    await assemble(host, quietly);
    const first = requestsTo(host).length;
    await assemble(host, { ...quietly, fresh: true });
    expect(
      new Set(
        requestsTo(host)
          .slice(first)
          .flatMap(({ answered }) => answered ?? []),
      ),
    ).toEqual(new Set([304]));
  });

  test("the site's time does not run while this process is busy", async () => {
    const host = publish(cardFor('a.test'));
    web.serve(`${host}/`, () => {
      // The stand-in web shares this process.
      for (const until = performance.now() + 3200; performance.now() < until;);
      return '<!doctype html><html lang="en"><a href="/legal/data">Privacy policy</a>';
    });
    web.serve(`${host}/legal/data`, KEPT);
    const { unread, passages } = await assemble(host, quietly);
    expect([unread, passages.map(({ text }) => text)]).toEqual([[], [KEPT]]);
  });

  test("keeps nothing that a secret query or a user's header opened", async () => {
    const host = publish(validated('etag', '"v1"', 'if-none-match', JSON.stringify(cardFor('a.test'))));
    const trust = { origin: `https://${host}`, headers: { authorization: 'mine' } };
    for (const query of ['?k=opensesame', '?k=opensesame']) await assemble(cardUrl(host) + query, quietly);
    expect(asked(host, '/privacy').map(({ search }) => search)).toEqual(['']);
    await assemble(host, { ...quietly, trust });
    await assemble(host, quietly);
    expect(requestsTo(host).flatMap(({ answered }) => answered ?? [])).toEqual([200, 200, 200, 200]);
  });
});

describe('the budget', () => {
  test('a page that never comes costs only itself', async () => {
    const doc = await readSite({ '/pricing': () => undefined, '/privacy': policy() });
    expect(doc.unread).toMatchObject([{ why: expect.stringContaining('3 seconds') }]);
    expect([topicsThatAre(doc, 'unread'), answer(doc, 'retention').state]).toEqual([['price', 'limits'], 'in_prose']);
  });

  test('signed sources are served first, and what the limit kept from us is not remembered', async () => {
    const { host } = serveSigned(web, { terms: many(45, (version) => termsFor({ version: version + 1 })) });
    web.serve(`${host}/auth.md`, 'No API key is needed.');
    const doc = await assemble(host, quietly);
    expect(doc.sources.filter(({ id, signature }) => id.startsWith('terms') && signature === 'verified')).toHaveLength(
      45,
    );
    expect(requestsTo(host).length).toBeLessThanOrEqual(64);
    expect(answer(doc, 'auth').state).toBe('unread');
    expect(doc.unread.every(({ is_our_limit }) => is_our_limit)).toBe(true);
    serveSigned(web, { host });
    expect(answer(await assemble(host, quietly), 'auth').state).toBe('in_prose');
  });

  test.each([
    ['bytes are counted as they arrive', 200, '4 MB'],
    ["an error's body is cut off, and so uses up nothing", 500, 'HTTP 500'],
  ])('%s', async (_, code, reason) => {
    const host = newHost();
    web.serve(`${host}/**`, status(code, {}, 'x'.repeat(500_000)));
    const interfaces = many(20, (index) => `https://${host}/${index}.json`);
    const doc = await assemble(serveSigned(web, { descriptor: { interfaces } }).host, { ...quietly, readSite: false });
    expect(doc.unread.filter(({ why }) => why.includes(reason)).length).toBeGreaterThanOrEqual(12);
  });

  test('large error pages do not crowd out the page that is there', async () => {
    const doc = await readSite({ '/**': status(404, {}, 'x'.repeat(400_000)), '/terms.md': KEPT });
    expect([doc.unread, source(doc, 'terms-page').site_part]).toEqual([[], 'terms']);
  });

  test('what compressed pages grow to is bounded too', async () => {
    const page = (word) =>
      typed('text/plain', gzipSync(`${word}. ${ABOUT}\n\n${' '.repeat(1_500_000)}`), { 'content-encoding': 'gzip' });
    const doc = await readSite({
      '/': page('Home'),
      '/privacy': page('Privacy'),
      '/terms': page('Terms'),
      '/pricing': page('Pricing'),
    });
    expect([siteSources(doc).length, doc.unread.length]).toEqual([2, 2]);
  });
});
