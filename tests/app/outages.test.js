// A history stays right while sources fail, agents go down, and cards move.
import { describe, expect, test } from 'vitest';
import { searchAgents } from '../../src/app/agents/directory.ts';
import { changesSince } from '../../src/app/agents/watchlist.ts';
import { NetFailure } from '../../src/net/failure.ts';
import { cardFor, cardUrl, newHost, servePlain, serveSigned, termsFor } from '../support/agents.js';
import { useWeb } from '../support/helpers.js';
import { DAY, watching } from '../support/watching.js';
import { status } from '../support/web.js';

const web = useWeb();
const FIRST = ['First seen'];
const PRICE = 'sells.offerings.tides.price';
const WORSE = '1 change for the worse';
const charging = (per_task) => [termsFor({ price: { ...termsFor().price, rates: [{ offering: 'tides', per_task }] } })];
const pricing = (amount) => ({ pricing: { amount, currency: 'EUR' } });
const OWN_PRICE = 'sells.own_words.price.pricing.amount';
const olderUrl = (host) => `https://${host}/.well-known/agent.json`;

describe('a source that cannot be read', () => {
  test.each([
    ['a maintenance page', '<html><body>Back soon.</body></html>'],
    ['a 403', status(403)],
    ['a 503', status(503)],
  ])('%s where the Descriptor stood is told of once, and withdraws nothing', async (_name, answer) => {
    const options = { descriptor: { refusals: 'No rivers.' } };
    const agent = serveSigned(web, options);
    const { later, story } = await watching(web, agent.url);
    await later();
    web.serve(`${agent.url}/.well-known/agent-descriptor.json`, answer);
    await later();
    await later();
    serveSigned(web, { ...agent, ...options });
    await later();
    expect(await story()).toEqual([FIRST, ['1 change', 'unread.agent-descriptor'], ['Readable again, with no change']]);
  });

  test('a 404 there does withdraw it', async () => {
    const { url } = serveSigned(web, { descriptor: { refusals: 'No rivers.' } });
    const { later, story } = await watching(web, url);
    await later();
    web.serve(`${url}/.well-known/agent-descriptor.json`, status(404));
    await later();
    expect((await story())[1]).toContain('refuses.statement');
  });

  test('a promise withdrawn in a long outage is reported, beside a link that is always dead', async () => {
    const { confidentiality } = termsFor();
    const descriptor = { samples_ref: `https://${newHost()}/gone.json` };
    const terms = [
      termsFor({ confidentiality: { ...confidentiality, promises: { no_training: true, grade: 'recorded' } } }),
    ];
    const agent = serveSigned(web, { descriptor, terms });
    const { app, later, follow } = await watching(web, agent.url);
    const first = await later();
    expect(first.doc.unread).toHaveLength(1);
    web.serve(agent.termsUrls[0], status(503));
    let last;
    for (let reading = 0; reading < 25; reading++) last = await later();
    serveSigned(web, { ...agent, descriptor });
    const back = await later();
    const withdrawn = [{ change: 'removed', topic: 'training', worse: true, before_id: first.id }];
    expect((await follow()).timeline).toMatchObject([{ changes: withdrawn }, { count: 25 }, { count: 1 }]);
    expect(await changesSince(app, last.id, back.id)).toMatchObject(withdrawn);
  });

  test('a price that rises while the keys are down is reported once', async () => {
    const agent = serveSigned(web);
    const { later, story } = await watching(web, agent.url);
    await later();
    serveSigned(web, { ...agent, terms: charging(9000) });
    web.serve(`${agent.url}/jwks.json`, status(503));
    await later();
    serveSigned(web, { ...agent, terms: charging(9000) });
    await later();
    expect(await story()).toEqual([
      FIRST,
      ['2 changes, 1 for the worse', PRICE, 'unread.agentdoc:key-set'],
      ['Readable again, with no change'],
    ]);
  });

  test('a signature taken off while the keys are down is a loss', async () => {
    const { host, url, files } = serveSigned(web);
    const { later, story } = await watching(web, url);
    await later();
    web.serve(`${url}/jwks.json`, status(503));
    await later();
    web.serve(cardUrl(host), { ...files.card, signatures: undefined });
    await later();
    expect((await story())[2]).toEqual([WORSE, 'signature.card']);
  });

  test('what our own limits cut short is no entry, and does not weaken a listing', async () => {
    const agent = serveSigned(web);
    const { app, later, story } = await watching(web, agent.url);
    const { id } = await later({ list: true });
    const { send } = app.net;
    app.net.send = (request, ...rest) =>
      request.url.pathname.startsWith('/.well-known/')
        ? send(request, ...rest)
        : Promise.reject(new NetFailure('throttled', 'Enough for now.'));
    expect((await later()).doc.unread).toContainEqual(expect.objectContaining({ url: agent.termsUrls[0] }));
    expect((await searchAgents(app, { signed: true, answers: true })).agents).toMatchObject([{ id }]);
    app.net.send = send;
    serveSigned(web, { ...agent, terms: charging(9000) });
    await later();
    expect(await story()).toEqual([FIRST, [WORSE, PRICE]]);
  });
});

describe('an agent that is down', () => {
  test('gets one entry, and one when it is back with what it changed', async () => {
    const { host, url } = servePlain(web, pricing(1));
    const { later, wait, follow, story, ids } = await watching(web, url);
    await later();
    web.serve(cardUrl(host), status(503));
    for (let day = 0; day < 3; day++) await (wait(DAY), follow('feed'));
    const asked = web.requests.length;
    expect((await follow('feed')).trouble).toContain('503');
    expect(web.requests).toHaveLength(asked);
    servePlain(web, pricing(2), host);
    wait(3600);
    expect(await story()).toEqual([FIRST, ['Down, so nothing could be read'], [`Back, with ${WORSE}`, OWN_PRICE]]);
    expect(await ids()).toHaveLength(2);
  });

  test.each([503, 404])('with its card at %i and its Descriptor up, it is still the same agent', async (code) => {
    const agent = serveSigned(web);
    const { later, story, ids } = await watching(web, agent.url);
    const made = [await later()];
    web.serve(cardUrl(agent.host), status(code));
    made.unshift(await later());
    serveSigned(web, { ...agent, terms: charging(9000) });
    made.unshift(await later());
    expect(await story()).toEqual([FIRST, ['1 change', 'unread.a2a-card'], [WORSE, PRICE]]);
    expect(await ids(cardUrl(agent.host))).toEqual(made.map(({ id }) => id));
  });

  test("never becomes its host's own agent", async () => {
    const { host, url } = servePlain(web, { name: 'Root' });
    const card = `${url}/agents/ebb/.well-known/agent-card.json`;
    web.serve(card, cardFor(host, { name: 'Ebb' }));
    const { later, wait, page, story } = await watching(web, `${url}/agents/ebb`);
    await later();
    web.serve(card, status(404));
    wait(DAY);
    expect(await page()).toMatchObject({ agentUrl: card, row: { name: 'Ebb' } });
    expect(await story()).toEqual([FIRST, ['Down, so nothing could be read']]);
  });

  test('is not one whose host has a dead path, nor one that we would not ask again', async () => {
    const { url } = servePlain(web);
    const { open, story } = await watching(web, url, { AGENTDOC_RATE_LIMIT: '120' });
    web.serve(`${url}/private`, status(401));
    await open();
    await open({ url: `${url}/private` }).catch(() => undefined);
    const tries = [];
    while (tries.length < 14) tries.push(await open({ fresh: true }).catch(({ code }) => code));
    expect([tries.at(-1), await story()]).toEqual(['rate_limited', [FIRST]]);
  });
});

describe('a card that moves', () => {
  const MOVED = [`Moved, with ${WORSE}`, OWN_PRICE];

  test('to its new name keeps its history, its saved links and its one place in the directory', async () => {
    const { host, url, card } = servePlain(web, pricing(1));
    web.serve(cardUrl(host), status(404));
    web.serve(olderUrl(host), card);
    const { app, later, story, ids } = await watching(web, url);
    const made = [await later({ list: true })];
    web.serve(olderUrl(host), status(404));
    for (const amount of [2, 3]) made.unshift(await (servePlain(web, pricing(amount), host), later()));
    for (const link of [olderUrl(host), cardUrl(host), host]) {
      expect(await ids(link)).toEqual(made.map(({ id }) => id));
      expect(await story(link)).toEqual([FIRST, MOVED, [WORSE, OWN_PRICE]]);
    }
    expect((await searchAgents(app, {})).agents).toMatchObject([{ url: cardUrl(host), id: made[0].id }]);
  });

  test('does not take along an older file that is still served', async () => {
    const { host, url, card } = servePlain(web);
    web.serve(olderUrl(host), { ...card, version: '0.3' });
    const { app, later, story } = await watching(web, url);
    for (const one of [url, olderUrl(host), url, olderUrl(host)]) await later({ url: one, list: true });
    expect([await story(), await story(olderUrl(host))]).toEqual([[FIRST], [FIRST]]);
    expect((await searchAgents(app, {})).agents).toMatchObject([{ url: cardUrl(host) }]);
  });

  test('by a redirect is followed from the saved link, and listed once', async () => {
    const [old, fresh] = [newHost(), newHost()];
    const { card } = servePlain(web, { ...pricing(1), supportedInterfaces: [] }, old);
    const { app, later, story, ids } = await watching(web, old);
    await later({ list: true });
    web.serve(cardUrl(old), status(301, { location: cardUrl(fresh) }));
    web.serve(cardUrl(fresh), { ...card, ...pricing(2) });
    await later();
    web.serve(cardUrl(fresh), { ...card, ...pricing(3) });
    await later({ url: fresh, list: true });
    expect(await story()).toEqual([FIRST, MOVED, [WORSE, OWN_PRICE]]);
    expect(await ids(fresh)).toEqual((await ids()).slice(0, 2));
    expect((await searchAgents(app, {})).agents).toMatchObject([{ url: cardUrl(fresh) }]);
  });

  test('has a history at a host that has always redirected to www', async () => {
    const host = newHost();
    servePlain(web, {}, `www.${host}`);
    web.serve(cardUrl(host), status(301, { location: cardUrl(`www.${host}`) }));
    const { later, ids, story } = await watching(web, host);
    const made = [await later(), await later()].map(({ id }) => id).reverse();
    expect([await ids(), await ids(`www.${host}`), await story()]).toEqual([made, made, [FIRST]]);
  });

  test("by a stranger's redirect adds nothing to its target's history or listing", async () => {
    const [victim, stranger] = [servePlain(web), servePlain(web, { name: 'Stranger' })];
    const { app, later, ids, story } = await watching(web, victim.url);
    const { id } = await later({ list: true });
    await later({ url: stranger.url, list: true });
    web.serve(cardUrl(stranger.host), status(301, { location: cardUrl(victim.host) }));
    await later({ url: stranger.url });
    web.serve(cardUrl(stranger.host), status(503));
    await expect(later({ url: stranger.url })).rejects.toMatchObject({ code: 'no_card' });
    expect([await ids(), await story()]).toEqual([[id], [FIRST]]);
    expect((await searchAgents(app, { answers: true })).agents).toMatchObject([{ id }]);
  });
});
