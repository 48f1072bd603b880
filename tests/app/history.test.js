import { describe, expect, test, vi } from 'vitest';
import { describeAgent, followAgent, historyOf } from '../../src/app/agents/history.ts';
import { updateTimeline } from '../../src/app/agents/timeline.ts';
import { agentFeed } from '../../src/server/feed.ts';
import { cardUrl, newHost, servePlain, serveSigned, termsFor } from '../support/agents.js';
import { status } from '../support/web.js';
import { cardFetches, folderHolds, holdCard, queryOf, testSite, useWeb } from '../support/helpers.js';
import { DAY, readFeed, watching as watchingOn } from '../support/watching.js';

const web = useWeb();

const watching = (url) => watchingOn(web, url);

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
      expect(await describeAgent(app, '', address)).toMatchObject({ id, agentUrl: address, isListed: true });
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

  test('the living link assembles again after a day, and stands if the agent is gone', async () => {
    const { host, url } = servePlain(web);
    const { page, wait } = await watching(url);
    const { id } = await page();
    wait(DAY - 1);
    expect((await page()).id).toBe(id);
    wait(1);
    const renewed = await page();
    expect(renewed.id).not.toBe(id);
    web.serve(cardUrl(host), status(404));
    wait(8 * DAY);
    expect(await page()).toMatchObject({ id: renewed.id, trouble: expect.stringContaining('404') });
  });

  test('readings without probes do not put off the next whole one', async () => {
    const { url } = servePlain(web);
    const { later, wait, runs } = await watching(url);
    await later();
    web.serve(`${url}/a2a`, status(502));
    wait(DAY);
    await later({ probing: 'none' });
    expect((await runs())[0]).toEqual([1, ['asked.interfaces.a2a.exchanges.GetTask.state']]);
  });

  test('is read from what was derived, and derived again within an allowance when its version is old', async () => {
    const { host, url } = servePlain(web);
    const { app, later, follow } = await watching(url);
    for (const version of ['1', '2', '3', '4']) await (servePlain(web, { version }, host), later());
    const finds = vi.spyOn(app.store, 'find');
    const { timeline, agentUrl } = await follow('feed');
    expect([timeline.length, finds.mock.calls]).toEqual([4, []]);

    const progress = await app.store.timeline(agentUrl);
    await app.store.extendTimeline(progress, { ...progress, version: 'older' }, []);
    expect(await updateTimeline(app, agentUrl, { bytes: 1, unstored: [] })).toBe(false);
    expect(finds).toHaveBeenCalledTimes(1);
    expect(await follow('feed')).toMatchObject({ timeline, isWhole: true });
  });
});

describe('the feed', () => {
  test('keeps hostile text as text', async () => {
    const hostile = ']]></title><script>&x; "\0\x0b\ufffe\uffff\ud800\u202e';
    const { host, url } = servePlain(web, { name: hostile });
    const site = await testSite(web);
    await site.assemble(url);
    servePlain(web, { name: `${hostile}2`, [hostile]: hostile }, host);
    await site.assemble(url, { fresh: true });
    const response = await site.get(`/agent.atom${queryOf({ url })}`);
    expect(response.headers.get('content-type')).toContain('application/atom+xml');
    const { entries } = await readFeed(response);
    expect(entries[0].title).toMatch(/^]]><\/title><script>&x;.*2 changes/);
    expect(entries[0].lines).toHaveLength(2);
    for (const line of entries[0].lines) expect(line).toContain(']]></title><script>&x;');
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
    const { entries } = await readFeed(agentFeed(await follow('feed'), 'https://site.test', ''));
    expect(entries[0].lines).toEqual(['Changed: Version: was 1.0.0; now 2']);
    expect(timesAsked()).toBe(0);
    await later();
    expect(timesAsked()).toBe(1);
  });
});
