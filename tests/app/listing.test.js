// Who is in the directory, and for how long it counts them as answering.
import { describe, expect, test } from 'vitest';
import { searchAgents } from '../../src/app/agents/directory.ts';
import { listAgent } from '../../src/app/agents/listing.ts';
import { cardFor, cardUrl, servePlain } from '../support/agents.js';
import { useEngines } from '../support/engines.js';
import { testSite, useWeb } from '../support/helpers.js';
import { DAY, watching } from '../support/watching.js';
import { status } from '../support/web.js';

const web = useWeb();
const found = async (app, filters = {}) => (await searchAgents(app, filters)).agents.map(({ id }) => id);

describe.for(useEngines())('on $engine', ({ settings, skip }) => {
  const it = test.skipIf(skip);

  it('an answer counts for seven days, or until the agent is found down', async () => {
    const { host, url } = servePlain(web);
    const { app, later, wait, story } = await watching(web, url, await settings());
    const { id } = await later({ list: true });
    wait(7 * DAY - 1);
    expect(await found(app, { answers: true })).toEqual([id]);
    wait(1);
    expect([await found(app, { answers: true, q: 'tide' }), await found(app)]).toEqual([[], [id]]);
    expect((await searchAgents(app, { require: 'answers' })).agents[0].requirements).toMatchObject([
      { result: 'unknown' },
    ]);
    const renewed = await later();
    expect(await found(app, { answers: true })).toEqual([renewed.id]);
    web.serve(cardUrl(host), '{"\0');
    await expect(later()).rejects.toMatchObject({ code: 'no_card' });
    expect([await found(app, { answers: true }), (await story()).length]).toEqual([[], 2]);
  });

  it('an agent that moves keeps its place, and a removed document leaves every history that held it', async () => {
    const [old, other, fresh] = [servePlain(web), servePlain(web), servePlain(web, { name: 'Slanderous Clerk' })];
    const { app, later, follow } = await watching(web, old.url, await settings());
    await later({ list: true });
    const second = await later({ url: other.url, list: true });
    web.serve(cardUrl(old.host), status(308, { location: cardUrl(fresh.host) }));
    const moved = await later();
    expect(await found(app)).toEqual([moved.id, second.id]);
    expect(JSON.stringify(await follow())).toContain('Slanderous');
    await app.store.remove(moved);
    expect(
      await app.store.runs(
        [old, fresh].map(({ host }) => cardUrl(host)),
        9,
      ),
    ).toEqual([]);
    expect((await follow()).timeline).toMatchObject([{ name: 'Tide Clerk', count: 1 }]);
  });
});

test('a reading without probes never replaces one that has them', async () => {
  const { url } = servePlain(web);
  const { app, later } = await watching(web, url);
  await later({ probing: 'none', list: true });
  const unprobed = await later({ probing: 'none' });
  expect(await found(app)).toEqual([unprobed.id]);
  const { id } = await later();
  await later({ probing: 'none', list: true });
  expect(await found(app, { answers: true })).toEqual([id]);
});

test.each([
  ['User-agent: agentdoc-directory\nDisallow: /', 'robots_disallowed'],
  [
    '\ufeffuser-agent: AgentDoc-Directory\r\nUser-agent: *\r\nDisallow: /.well-known/agent-card.json',
    'robots_disallowed',
  ],
  ['User-agent: agentdoc-directory\nDisallow: /agents/\n\nUser-agent: *\nDisallow: /', undefined],
  ['# agentdoc-directory\nUser-agent: *\nDisallow: /', undefined],
  [status(403), undefined],
  [status(503), 'robots_unread'],
])('with a robots.txt of %j, listing gives %s', async (robots, code) => {
  const { url } = servePlain(web);
  web.serve(`${url}/robots.txt`, robots);
  const { app, open } = await watching(web, url);
  const result = await listAgent(app, await open());
  expect([result.listed, result.code, (await found(app)).length]).toEqual([!code, code, code ? 0 : 1]);
});

test.each([200, 404])(
  'a rule in robots.txt unlists an agent at its next reading, with its card at %i',
  async (code) => {
    const { host, url, card } = servePlain(web);
    const { app, later } = await watching(web, url);
    await later({ list: true });
    web.serve(`${url}/robots.txt`, 'User-agent: agentdoc-directory\nDisallow: /');
    web.serve(cardUrl(host), status(code, {}, JSON.stringify(card)));
    await later().catch(() => undefined);
    expect(await found(app)).toEqual([]);
  },
);

test('the API says whether listing worked, and why not', async () => {
  const site = await testSite(web);
  const { host, url } = servePlain(web);
  const listing = async (request) => (await site.api('docs', { list: true, ...request })).body.listing;
  expect(await listing({ url, list: undefined })).toBeUndefined();
  expect(await listing({ url })).toEqual({ listed: true });
  for (const [request, code] of [
    [{ url: `${cardUrl(host)}?key=opensesame42` }, 'private_address'],
    [{ url: `${url}/agents/gone` }, 'another_agent'],
    [{ content: JSON.stringify(cardFor(host)) }, 'not_fetched'],
  ])
    expect(await listing(request)).toEqual({ listed: false, code, detail: expect.stringContaining('.') });
});
