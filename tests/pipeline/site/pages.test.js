import { describe, expect, test } from 'vitest';
import { cardFor, newHost } from '../../support/agents.js';
import {
  ABOUT,
  answer,
  html,
  KEPT,
  linking,
  lookedAt,
  policy,
  redirect,
  siteReader,
  siteSources,
  topicsThatAre,
  typed,
} from '../../support/pages.js';
import { expectSound, noteCodes, source, useReader } from '../../support/reader.js';
import { status } from '../../support/web.js';

const reader = useReader();
const { web, assemble, openPasted, publish, requestsTo } = reader;
const readSite = siteReader(reader);
const ON_DATA = ['retention', 'region', 'training'];
const SHELL = html('<div id="root"></div><script src="/app.js"></script>');

describe('where it looks', () => {
  test('a bare agent is silent, and the document lists each place tried', async () => {
    const host = newHost();
    const doc = await readSite({}, {}, host);
    expect([doc.unread, topicsThatAre(doc, 'not_stated').length]).toEqual([[], 7]);
    expect(lookedAt(doc, '/privacy').answer).toMatch('404');
    const told = new Set([...doc.looked, ...doc.sources].map(({ url }) => url));
    expect(requestsTo(host).flatMap(({ path }) => (told.has(`https://${host}${path}`) ? [] : path))).toEqual([
      '/robots.txt',
    ]);
    expect(requestsTo(host).length).toBeLessThanOrEqual(30);
  });

  test('a page is an unsigned source that says what it is, whose host it is on, and what led to it', async () => {
    const doc = await readSite(
      { '/': linking({ '/legal/p': 'Privacy' }), '/legal/p': policy(), 'law.test/t': html(`<p>Terms. ${ABOUT}</p>`) },
      { termsOfServiceUrl: 'https://law.test/t' },
    );
    expect(source(doc, 'privacy-page')).toMatchObject({
      kind: 'agentdoc:web-page',
      site_part: 'privacy',
      host: 'own-site',
      linked_by: 'home-page',
      signature: 'unsigned',
    });
    expect(source(doc, 'terms-page')).toMatchObject({ host: 'other-host', linked_by: 'card' });
    expect(answer(doc, 'retention')).toMatchObject({
      state: 'in_prose',
      passages: [{ source: 'privacy-page', text: KEPT }],
    });
  });

  test.each([
    { privacy_policy: '/p' },
    { links: { privacy: '/p' } },
    { links: [{ rel: 'privacy-policy', href: '/p' }] },
    { provider: { organization: 'A', dataPolicy: { url: '/p' } } },
  ])('a card links its policy as %j', async (members) => {
    expect(answer(await readSite({ '/p': policy() }, members), 'retention').state).toBe('in_prose');
  });

  test('an endpoint that works on prices is not asked', async () => {
    const host = newHost();
    await readSite({}, { endpoints: { prices: '/api/v1/prices' }, skills: [{ id: 'a', pricing: '/quote' }] }, host);
    expect(requestsTo(host).filter(({ path }) => /prices|quote/.test(path))).toEqual([]);
  });

  test('links are followed one step from the site, and the rest are named', async () => {
    const doc = await readSite({
      '/llms.txt': '# A\n\n- [Terms](/t)',
      '/t': linking({ '/deep': 'Privacy policy' }),
      '/deep': policy(),
    });
    expect(siteSources(doc)).toEqual(['llms', 'terms-page']);
    expect(lookedAt(doc, '/deep')).toMatchObject({ not_followed: true, answer: expect.stringContaining('further') });
  });

  test('one page that is linked as two things is searched as both', async () => {
    const doc = await readSite(
      { '/legal': policy(`${KEPT} Each call costs $0.02.`) },
      { privacyPolicyUrl: '/legal', termsOfServiceUrl: '/legal' },
    );
    expect([siteSources(doc), topicsThatAre(doc, 'in_prose')]).toEqual([['privacy-page'], ['price', 'retention']]);
  });

  test('told not to, it reads no page, and a linked policy is no silence', async () => {
    const host = publish(cardFor('a.test', { privacyPolicyUrl: '/p' }));
    const doc = await assemble(host, { readSite: false, probing: 'none' });
    expect([requestsTo(host).length, topicsThatAre(doc, 'unread')]).toEqual([2, ON_DATA]);
    expect(noteCodes(doc)).toContain('site-not-read');
    expect(doc.unread).toMatchObject([{ is_prose: true, is_our_limit: true }]);
  });

  test("a pasted card's links are followed, and nothing is guessed", async () => {
    const host = newHost();
    web.serve(`${host}/p`, policy());
    const doc = await expectSound(await openPasted(cardFor(host, { privacyPolicyUrl: `https://${host}/p` })));
    expect([requestsTo(host).map(({ path }) => path), source(doc, 'privacy-page').host]).toEqual([
      ['/robots.txt', '/p'],
      'other-host',
    ]);
  });
});

describe("somebody else's policy", () => {
  test.each([
    ['a captcha', { '/': linking({ 'https://policies.google.com/privacy': 'Privacy Policy' }) }],
    ['a processor', { '/privacy': linking({ 'https://vendor.test/privacy': 'Privacy policy' }) }],
    [
      'the footer of a code host',
      { 'code.test/readme': linking({ 'https://code.test/privacy': 'Privacy' }) },
      { documentationUrl: 'https://code.test/readme' },
    ],
  ])('is not followed from %s', async (_, files, members) => {
    const doc = await readSite(
      {
        ...files,
        'policies.google.com/privacy': policy(),
        'vendor.test/privacy': policy(),
        'code.test/privacy': policy(),
      },
      members,
    );
    expect(answer(doc, 'retention').state).toBe('not_stated');
    expect(doc.looked.filter(({ not_followed }) => not_followed)).toHaveLength(1);
  });

  test('a policy that the home page keeps on another host is followed', async () => {
    const doc = await readSite({
      '/': linking({ 'https://parent.test/p': 'Privacy policy' }),
      'parent.test/p': policy(),
    });
    expect(source(doc, 'privacy-page').host).toBe('other-host');
  });

  async function readTenant(files, members) {
    const host = newHost();
    web.serve(`${host}/t/ann/.well-known/agent-card.json`, cardFor(host, members));
    for (const [path, file] of Object.entries({ '/privacy': policy(), ...files })) web.serve(host + path, file);
    return assemble(`${host}/t/ann`, { probing: 'none' });
  }

  test.each([
    ['by a guess', {}],
    ['by its own footer', { '/t/ann/': linking({ '/privacy': 'Privacy' }) }],
    ['by a redirect', { '/t/ann/privacy': redirect('/privacy') }],
    ['as the page for every address', { '/**': policy() }],
  ])("a tenant is not given its host's %s", async (_, files) => {
    expect(answer(await readTenant(files), 'retention').state).toBe('not_stated');
  });

  test("a tenant has the pages in its folder, and the host's that its card links to", async () => {
    expect(source(await readTenant({ '/t/ann/privacy': policy() }), 'privacy-page').host).toBe('own-site');
    expect(source(await readTenant({}, { privacyPolicyUrl: '/privacy' }), 'privacy-page').host).toBe('shared-host');
  });
});

describe('what stands in place of a page', () => {
  let served = 0;
  const STAND_INS = {
    'the page for every address': { '/**': html(`<p>${ABOUT}</p>`) },
    'one that repeats the address and the time': {
      '/**': (request, response) => html(`<p>${ABOUT} ${request.path} at ${served++}.</p>`)(request, response),
    },
    'a soft 404': { '/privacy': html(`<h1>Page not found</h1><p>${ABOUT}</p>`) },
    'an error in JSON': { '/privacy': { error: 'No such route' } },
    'a redirect home': { '/privacy': redirect('/en/'), '/en/': html(`<p>${ABOUT}</p>`) },
    'a redirect to a login': { '/privacy': redirect('/login'), '/login': html(`<p>${ABOUT}</p>`) },
    'a login': { '/privacy': html('<p>Sign in to go on.</p><input type="password">') },
  };

  test.each(Object.entries(STAND_INS))(
    '%s is silence at a usual address, and unread where it is linked',
    async (_, files) => {
      const [guessed, linked] = [await readSite(files), await readSite(files, { privacyPolicyUrl: '/privacy' })];
      expect([siteSources(guessed).filter((id) => id !== 'home-page'), guessed.unread]).toEqual([[], []]);
      expect(topicsThatAre(linked, 'unread')).toEqual(ON_DATA);
    },
  );

  test('a policy with a login in its corner is a policy', async () => {
    const doc = await readSite({ '/privacy': html(`<input type="password"><p>${ABOUT.repeat(12)}</p><p>${KEPT}</p>`) });
    expect(answer(doc, 'retention').state).toBe('in_prose');
  });

  test('the card itself, served for every address, is no further source', async () => {
    const card = JSON.stringify(cardFor('a.test', { url: 'https://a.test', documentationUrl: '/docs' }));
    const host = newHost();
    web.serve(`${host}/**`, card);
    const doc = await assemble(host, { probing: 'none' });
    expect([siteSources(doc), doc.unread]).toEqual([[], []]);
  });

  test.each([
    ['is down', status(503)],
    ['needs script', SHELL],
    ['is a PDF', typed('application/pdf', '%PDF-1.7')],
    ['is behind a browser check', status(403, { 'cf-mitigated': 'challenge' })],
    ['is too large', policy('Tides. '.repeat(320_000))],
    [
      'is in a language that has no cues',
      policy('Vi behandlar dina uppgifter för att tjänsten ska fungera och vi säljer inte det som är ditt.'),
    ],
  ])('a privacy page that %s leaves its own questions unread, and no others', async (_, page) => {
    const doc = await readSite({ '/privacy': page });
    expect([topicsThatAre(doc, 'unread'), doc.unread.map(({ is_prose }) => is_prose)]).toEqual([ON_DATA, [true]]);
  });

  test('a usual address that fails does not matter once another gives that page', async () => {
    const doc = await readSite({ '/privacy': SHELL, '/privacy.md': `# Privacy\n\n${KEPT}` });
    expect([doc.unread, lookedAt(doc, '/privacy').answer]).toEqual([[], expect.stringContaining('script')]);
  });

  test('an amount counts in any language', async () => {
    const doc = await readSite({
      '/pricing': html('<p>Tjänsten är enkel och det är inte dyrt att börja för dig som är ny. Priset är 49 SEK.</p>'),
    });
    expect([answer(doc, 'price').state, answer(doc, 'limits').state]).toEqual(['in_prose', 'unread']);
  });
});
