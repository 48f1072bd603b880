import { describe, beforeAll, expect, test } from 'vitest';
import { startSite } from '../support/site.js';
import { cardFor, servePlain, serveSigned } from '../support/agents.js';
import { queryOf, useWeb } from '../support/helpers.js';
import { lacksPostgres, usePostgres } from '../support/postgres.js';

const [web, postgres] = [useWeb(), usePostgres()];

describe.for([
  { engine: 'SQLite', settings: () => ({}) },
  { engine: 'PostgreSQL', settings: async () => ({ DATABASE_URL: await postgres.newDatabase() }), skip: lacksPostgres },
])('the directory on $engine', ({ settings, skip }) => {
  const it = test.skipIf(skip);
  const search = async (query) => (await site.api(`agents${queryOf(query)}`)).body;
  const names = async (query) => (await search(query)).agents.map(({ name }) => name);
  const LISTED = ['Signed', 'CaféFinder', '潮汐查询', 'Nul\0%', 'Release Gatekeeper', 'Lake'];
  let site, cafe, lake;

  beforeAll(async () => {
    if (skip) return undefined;
    site = await startSite({ ...web.env, ...(await settings()) });
    const auth = { securitySchemes: { key: { type: 'apiKey', in: 'header', name: 'k' } }, security: [{ key: [] }] };
    cafe = servePlain(web, { name: LISTED[1], description: 'Reviews harbour cafés.', ...auth });
    const skills = [{ id: 'nul', name: 'Nul', tags: ['a\0b', 'long'.repeat(2000)] }];
    const urls = [
      serveSigned(web, { card: { name: LISTED[0] } }).url,
      cafe.url,
      servePlain(web, { name: LISTED[2], defaultInputModes: ['image/png; q=1'] }).url,
      servePlain(web, { name: LISTED[3], skills, supportedInterfaces: [] }).url,
      'eidos.sample.example',
    ];
    for (const url of urls) await site.assemble(url, { list: true });
    lake = (await site.assemble('lake.sample.example', { list: true })).doc.sections;
    LISTED[5] = lake.identity.name;
    await site.assemble(servePlain(web, { name: 'Unlisted' }).url);
    await site.api('docs', { content: JSON.stringify(cardFor('pasted.test', { name: 'Pasted' })), list: true });
    return () => site.stop();
  });

  it.each([
    [{ q: 'reviewing CAFES' }, [1]],
    [{ q: 'finder' }, [1]],
    [{ q: 'gatek' }, [4]],
    [{ q: '查询' }, [2]],
    [{ q: 'cafe gatekeeper' }, []],
    [{ q: 'unlisted' }, []],
    [{ q: 'pasted' }, []],
    [{ input: 'application/pdf', q: 'tide' }, [0]],
    [{ input: 'image/png' }, [2]],
    [{ auth: 'API key' }, [1]],
    [{ auth: '鍵' }, []],
    [{ signed: true, q: 'tide' }, [0]],
    [{ answers: true }, [0, 1, 2]],
    [{ retention: true, region: true, price: true }, [0]],
    [{ framework: 'urn:casehub:vocab:belbin' }, [4]],
    [{ framework: 'Belbin Team Roles' }, [4]],
    [{ slot: 'completer-finisher' }, [4]],
    [{ disposition: 'facilitative' }, [4]],
    [{ disposition: 'ruleFollowing:strict' }, [4]],
    [{ disposition: 'riskAppetite:strict' }, []],
    [{ tag: 'SEA' }, [0, 1, 2]],
    [{ tag: 'a\0b' }, [3]],
  ])('%j finds %j', async (query, found) => expect(await names(query)).toEqual(found.map((index) => LISTED[index])));

  it('finds a Lake agent by role and tag', async () => {
    expect(await names({ role: lake.lake.role, tag: lake.lake.tags[0] })).toEqual([LISTED[5]]);
  });

  it('pages through the listed agents in the order in which they were listed', async () => {
    const first = await search({ limit: 4 });
    const second = await search({ limit: 4, next: first.next });
    expect([...first.agents, ...second.agents].map(({ name }) => name)).toEqual(LISTED);
    expect([second.next, (await search({ limit: 6 })).next]).toEqual([undefined, undefined]);
  });

  it('takes any text', async () => {
    for (const text of [
      '"',
      "'; DROP TABLE listings; --",
      '%',
      '*',
      '\0',
      '\\',
      'zz OR',
      '<script>',
      '😀'.repeat(250),
      'ﷺ'.repeat(500),
    ]) {
      expect([await names({ q: text }), await names({ tag: text })], text).toEqual([[], []]);
    }
    expect(await (await site.get(`/directory${queryOf({ q: '"><script>' })}`)).text()).not.toContain('"><script>');
    for (const query of [{ limit: 0 }, { limit: 101 }, { next: '1;' }, { signed: 'perhaps' }]) {
      expect((await search(query)).code).toBe('bad_request');
    }
  });

  it('shows an agent by its latest document, in its old place', async () => {
    servePlain(web, { name: LISTED[1], description: 'Reviews bakeries.' }, cafe.host);
    const { id } = await site.assemble(cafe.url, { fresh: true });
    expect((await search({ q: 'bakery' })).agents).toMatchObject([{ id }]);
    expect([await names({ auth: 'apikey' }), await names({})]).toEqual([[], LISTED]);
  });

  it('keeps an unlisted page from search engines until it is listed', async () => {
    const { url } = servePlain(web);
    const { id } = await site.assemble(url);
    const isHidden = async () => (await (await site.get(`/d/${id}`)).text()).includes('noindex');
    expect(await isHidden()).toBe(true);
    await site.assemble(url, { list: true });
    expect(await isHidden()).toBe(false);
  });
});
