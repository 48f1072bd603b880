import { SaxesParser } from 'saxes';
import { describe, expect, test } from 'vitest';
import { followAgent, historyOf } from '../../src/app/agents/history.ts';
import { openAddress } from '../../src/app/documents/open-address.ts';
import { atomFeed } from '../../src/server/feed.ts';
import { cardUrl, newHost, servePlain, serveSigned, termsFor } from '../support/agents.js';
import { status } from '../support/web.js';
import { cardFetches, folderHolds, holdCard, queryOf, testApp, testSite, useWeb } from '../support/helpers.js';

const web = useWeb();
const DAY = 24 * 60 * 60;

async function watching(url) {
  const { app, wait } = await testApp(web);
  const open = (options) => openAddress(app, '', { url, ...options });
  const follow = (reader = 'page') => followAgent(app, '', url, reader);
  return {
    app,
    wait,
    open,
    follow,
    later: (options) => (wait(3600), open(options)),
    ids: async () => (await historyOf(app, url)).snapshots.map(({ id }) => id),
    runs: async () =>
      (await follow()).timeline.map(({ count, since }) => [count, since?.changes.map(({ path }) => path)]),
  };
}

describe('reuse', () => {
  test('a repeat is the same document for 60 seconds, however the address is spelt, unless it is fresh', async () => {
    const { host, url } = servePlain(web);
    const { open, wait } = await watching(url);
    const first = await open();
    wait(59);
    for (const spelling of [host, `${url}/`, cardUrl(host)]) expect((await open({ url: spelling })).id).toBe(first.id);
    expect(cardFetches(web, host)).toBe(1);
    wait(1);
    const second = await open();
    wait(1);
    const fresh = await open({ fresh: true });
    expect(new Set([first.id, second.id, fresh.id]).size).toBe(3);
    expect((await open()).id).toBe(fresh.id);
    expect((await open({ probing: 'none' })).id).not.toBe(fresh.id);
  });

  test('simultaneous requests share one assembly, and any of them may list it', async () => {
    const agent = servePlain(web);
    const { app, open } = await watching(agent.url);
    const { asked, release } = holdCard(web, agent);
    const opening = [open(), open({ fresh: true }), open({ list: true })];
    await asked.then(release);
    expect(new Set((await Promise.all(opening)).map(({ id }) => id)).size).toBe(1);
    expect(cardFetches(web, agent.host)).toBe(1);
    expect(await app.store.isListed(cardUrl(agent.host))).toBe(true);
  });

  test('a typed query string is sent, and is never stored, reused, listed or entered in a history', async () => {
    const { host, url } = servePlain(web);
    const { app, open, ids } = await watching(url);
    const typed = { url: `${cardUrl(host)}?key=opensesame42`, list: true };
    await open(typed);
    await open(typed);
    expect(
      web.requests.filter(({ search, path }) => search === '?key=opensesame42' && path.endsWith('card.json')),
    ).toHaveLength(2);
    expect([await ids(), await app.store.search([], 0, 9)]).toEqual([[], []]);
    expect(folderHolds(app.settings.dataDir, 'opensesame42')).toBe(false);
    await expect(followAgent(app, '', typed.url, 'page')).rejects.toMatchObject({ code: 'bad_address' });

    // In the same second, this is the very same document.
    const { id } = await open();
    expect([cardFetches(web, host), await ids()]).toEqual([3, [id]]);
  });

  test('agents told apart by a query each have their own history and listing, which their endpoints find', async () => {
    const { host, url } = servePlain(web);
    const { app, open } = await watching(url);
    const endpointOf = (id) => `https://${host}/a2a/${id}`;
    web.serve(cardUrl(host), ({ search }) => {
      const name = new URLSearchParams(search).get('assistant_id') ?? 'default';
      return { name, skills: [], url: endpointOf(name) };
    });
    for (const name of ['north', 'south']) {
      const address = `${cardUrl(host)}?assistant_id=${name}`;
      const { id } = await open({ url: `${address}&utm_source=mail`, list: true });
      expect((await open({ url: address })).id).toBe(id);
      for (const typed of [address, endpointOf(name)])
        expect((await historyOf(app, typed)).snapshots).toMatchObject([{ id }]);
      expect(await followAgent(app, '', address, 'page')).toMatchObject({ id, agentUrl: address, isListed: true });
    }
    expect((await historyOf(app, host)).snapshots).toEqual([]);
    await open({ url: host });
    expect((await historyOf(app, endpointOf('west'))).snapshots).toEqual([]);
  });
});

describe('the timeline', () => {
  test('collapses runs with no change, with probes or without', async () => {
    const { host, url } = servePlain(web);
    const { later, runs, ids } = await watching(url);
    const made = [await later(), await later({ probing: 'none' }), await later()];
    servePlain(web, { version: '2' }, host);
    made.push(await later(), await later());
    expect(await runs()).toEqual([
      [2, ['identity.version']],
      [3, undefined],
    ]);
    expect(await ids()).toEqual(made.map(({ id }) => id).reverse());
  });

  test('shows what was withdrawn during an outage, once it ends', async () => {
    const { host, url, signer, termsUrls } = serveSigned(web);
    const { later, runs } = await watching(url);
    await later();
    web.serve(termsUrls[0], status(503));
    await later();
    await later();
    serveSigned(web, { host, signer, terms: [termsFor({ confidentiality: { processed_in: ['eu'] } })] });
    await later();
    expect(await runs()).toEqual([
      [1, ['handling.retention_max_days']],
      [2, ['unread.sow-standing-proposal']],
      [1, undefined],
    ]);
  });

  test('closes over a removed document', async () => {
    const { host, url } = servePlain(web);
    const { app, later, runs } = await watching(url);
    await later();
    servePlain(web, { name: 'Libel' }, host);
    const libel = await later();
    servePlain(web, { version: '2' }, host);
    await later();
    await app.store.remove(libel);
    expect(await runs()).toEqual([
      [1, ['identity.version']],
      [1, undefined],
    ]);
  });

  test('pages a long history', async () => {
    const { url } = servePlain(web);
    const { app, later } = await watching(url);
    const made = [];
    while (made.length < 103) made.unshift((await later({ probing: 'none' })).id);
    const first = await historyOf(app, url);
    const second = await historyOf(app, url, Number(first.next));
    expect([...first.snapshots, ...second.snapshots].map(({ id }) => id)).toEqual(made);
    expect(second.next).toBeUndefined();
  });

  test('the living link assembles again when stale, and stands if the agent is gone', async () => {
    const { host, url } = servePlain(web);
    const { follow, wait } = await watching(url);
    const { id } = await follow();
    wait(6 * DAY);
    expect((await follow()).id).toBe(id);
    wait(DAY);
    const renewed = await follow();
    expect(renewed.id).not.toBe(id);
    web.serve(cardUrl(host), status(404));
    wait(8 * DAY);
    expect(await follow()).toMatchObject({ id: renewed.id, trouble: expect.stringContaining('404') });
  });
});

describe('the feed', () => {
  /** Throws unless it is well-formed XML. */
  function readXml(xml) {
    const found = { tags: new Set(), text: '' };
    const parser = new SaxesParser({ xmlns: true });
    parser.on('opentag', ({ name }) => found.tags.add(name));
    parser.on('text', (text) => (found.text += text));
    parser.write(xml).close();
    return found;
  }

  test('keeps hostile text as text', async () => {
    const hostile = ']]></title><script>&x; "\0\x0b\ufffe\uffff\ud800\u202e';
    const { host, url } = servePlain(web, { name: hostile });
    const site = await testSite(web);
    await site.assemble(url);
    servePlain(web, { name: `${hostile}2`, [hostile]: hostile }, host);
    await site.assemble(url, { fresh: true });
    const response = await site.get(`/agent.atom${queryOf({ url })}`);
    expect(response.headers.get('content-type')).toContain('application/atom+xml');
    const { tags, text } = readXml(await response.text());
    expect([...tags].sort()).toEqual(['author', 'content', 'entry', 'feed', 'id', 'link', 'name', 'title', 'updated']);
    expect(text).toContain(']]></title><script>&x;');
    expect(text).toContain('2 changes');
  });

  test('looks again each day, and never asks "Are you free?"', async () => {
    const host = newHost();
    web.serve(`https://${host}/worker.json`, { interface: 'interface-worker', exchanges: [{ id: 'free' }] });
    const descriptor = { interfaces: [`https://${host}/worker.json`] };
    const { url, signer } = serveSigned(web, { host, descriptor });
    const { follow, wait, later } = await watching(url);
    const timesAsked = () =>
      web.requests.filter((seen) => seen.host === host && seen.body.includes('Are you free?')).length;
    await follow('feed');
    serveSigned(web, { host, signer, descriptor, card: { version: '2' } });
    wait(DAY - 60);
    expect((await follow('feed')).timeline).toHaveLength(1);
    wait(60);
    expect(readXml(atomFeed(await follow('feed'), 'https://site.test')).text).toContain('was 1.0.0; now 2');
    expect(timesAsked()).toBe(0);
    await later();
    expect(timesAsked()).toBe(1);
  });
});
