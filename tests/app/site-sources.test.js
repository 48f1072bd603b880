// A site's sources through the store, the bundle, the checks and the API.
import { DatabaseSync } from 'node:sqlite';
import { describe, expect, test } from 'vitest';
import { sqlitePath } from '../../src/app/site/settings.ts';
import { readSource } from '../../src/checks/read-source.ts';
import { sourceInWords } from '../../src/formats/labels.ts';
import { servePlain } from '../support/agents.js';
import { ABOUT, html, KEPT, policy, typed } from '../support/pages.js';
import { useSite } from '../support/use-site.js';
import { status } from '../support/web.js';

const { site, web } = useSite();
const get = async (path) => Buffer.from(await (await fetch(site.origin + path)).arrayBuffer());
const check = async (bundle) => (await site.api('check', bundle)).body;
const recheck = async (id) => (await site.api('recheck', { id })).body;

async function assembleWith(files, options) {
  const { host } = servePlain(web);
  for (const [path, file] of Object.entries(files)) web.serve(host + path, file);
  const { id, agentdoc: doc } = (await site.api('docs', { url: host, ...options })).body;
  return { host, id, doc };
}

test('large sources are stored compressed, come back exactly, and pass the check in a bundle', async () => {
  const page = `<!doctype html><p>${KEPT}</p>${`<p>${ABOUT}</p>`.repeat(14_000)}`;
  const api = JSON.stringify({
    openapi: '3.1.0',
    info: { description: 'No API key is needed.' },
    padding: 'x'.repeat(1_900_000),
  });
  const { id, doc } = await assembleWith({ '/privacy': page, '/openapi.json': api });
  expect((await get(`/d/${id}/sources/privacy-page`)).toString() === page).toBe(true);
  expect(doc.passages.map(({ source }) => source).sort()).toEqual(['openapi', 'privacy-page']);

  const bundle = (await get(`/d/${id}/bundle.json`)).toString();
  expect(await check(bundle)).toMatchObject({ ok: true, findings: [] });
  expect((await site.api('docs', { content: bundle })).status).toBe(200);
  const db = new DatabaseSync(sqlitePath({ dataDir: site.dataDir }), { readOnly: true });
  expect(db.prepare('select sum(length(bytes)) as size from blobs').get().size).toBeLessThan(50_000);
  db.close();
});

test("a page's text is read again in the encoding that it came in", async () => {
  const sentence = 'Le café keeps uploaded files for 30 days.';
  const { id, doc } = await assembleWith({
    '/privacy': typed('text/html; charset=iso-8859-1', Buffer.from(`<p>${sentence}</p>`, 'latin1')),
  });
  const [card, page] = ['card', 'privacy-page'].map((name) => doc.sources.find((source) => source.id === name));
  expect((await readSource(page, await get(`/d/${id}/sources/privacy-page`))).text).toBe(sentence);
  expect([card, page].map(sourceInWords)).toEqual(['Agent card', 'Privacy page']);
});

test.each([
  ['other words', (doc) => (doc.passages[0].text = KEPT.replace('30', '3')), 'fact-in-source'],
  ['words that a reader cannot see', (doc) => (doc.passages[0].text = 'We keep nothing.'), 'fact-in-source'],
  ['another heading', (doc) => (doc.passages[0].heading = 'We never'), 'fact-in-source'],
  ['another source', (doc) => (doc.passages[0].source = 'card'), 'fact-in-source'],
  ['no source', (doc) => (doc.passages[0].source = 'nowhere'), 'fact-in-source'],
  ['a signature', (doc) => (doc.sources.find(({ site_part }) => site_part).signature = 'verified'), 'source-signature'],
])('a passage that is given %s fails the offline check', async (_, forge, failed) => {
  const { id } = await assembleWith({
    '/privacy': html(`<h1>Privacy</h1><p>${KEPT}</p><p hidden>We keep nothing.</p>`),
  });
  const bundle = JSON.parse(await get(`/d/${id}/bundle.json`));
  bundle.agentdoc.signatures = [];
  forge(bundle.agentdoc);
  expect((await check(bundle)).fail).toEqual([failed]);
});

describe('checking a page against the site now', () => {
  test.each([
    [
      'new markup around the same text',
      { '/privacy': html(`<h1 id="n2">Privacy</h1><p>${KEPT}</p>`) },
      'unchanged',
      true,
    ],
    ['new text', { '/privacy': policy(KEPT.replace('30', '90')) }, 'changed', false],
    ['a page that is gone', { '/privacy': status(404) }, 'gone', false],
    ['a new rule against us', { '/robots.txt': 'User-agent: *\nDisallow: /' }, 'unreachable', false],
  ])('%s', async (_, files, expected, ok) => {
    const { host, id } = await assembleWith({ '/privacy': policy() });
    for (const [path, file] of Object.entries(files)) web.serve(host + path, file);
    const result = await recheck(id);
    expect([result.sources.find((source) => source.id === 'privacy-page').status, result.ok]).toEqual([expected, ok]);
  });

  test('a site that was not read then is not read now', async () => {
    const { host, id } = await assembleWith({ '/privacy': policy() }, { read_site: false });
    expect((await recheck(id)).ok).toBe(true);
    expect(web.requests.filter((request) => request.host === host && request.path === '/privacy')).toEqual([]);
  });
});

test('a document made without the site is not handed to a visitor who wants it, by any way in', async () => {
  const { host, id, doc } = await assembleWith({ '/privacy': policy() }, { read_site: false });
  expect(doc.notes.map(({ code }) => code)).toEqual(['site-not-read']);
  expect((await site.api('docs', { url: host })).body.agentdoc.passages).toHaveLength(1);
  const viewed = await fetch(`${site.origin}/view?url=${host}&read_site=false`, { redirect: 'manual' });
  expect(viewed.headers.get('location')).toBe(`/d/${id}`);
  expect((await site.api('compare', { urls: [host], read_site: false })).body.rows[0].id).toBe(id);
});
