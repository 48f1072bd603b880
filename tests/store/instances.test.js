// Several processes on one PostgreSQL.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { newPrivateKey } from '../../src/crypto/signer.ts';
import { cardUrl, servePlain, serveSigned } from '../support/agents.js';
import { cardFetches, commandIn, queryOf, testFolder, testSite, useWeb } from '../support/helpers.js';
import { lacksPostgres, usePostgres } from '../support/postgres.js';

describe.skipIf(lacksPostgres)('on PostgreSQL', () => {
  const [web, postgres] = [useWeb(), usePostgres()];
  const sharedSettings = async () => ({
    DATABASE_URL: await postgres.newDatabase(),
    AGENTDOC_SIGNING_KEY: newPrivateKey(),
  });
  const historyOn = async (site, url) =>
    (await site.api(`history${queryOf({ url })}`)).body.snapshots.map(({ id }) => id);
  const textAt = async (site, path) => (await site.get(path)).text();

  test('instances that first start together share links, history, the directory, reuse and removal', async () => {
    const settings = await sharedSettings();
    const [one, other] = await Promise.all([1, 2, 3].map(() => testSite(web, settings)));
    const { host, url, files } = serveSigned(web);
    const { id, doc } = await one.assemble(url, { list: true });

    expect(await (await other.get(`/d/${id}.json`)).json()).toEqual(doc);
    expect(await textAt(other, `/d/${id}/sources/card`)).toBe(JSON.stringify(files.card));
    expect(await other.text(`/d/${id}`)).toContain('Tide Clerk');
    expect((await other.api('agents?q=tide&signed=true&input=pdf')).body.agents).toMatchObject([{ id }]);
    expect((await other.assemble(url)).id).toBe(id);
    expect(cardFetches(web, host)).toBe(1);
    expect(await historyOn(other, url)).toEqual([id]);

    const { permalink } = (await one.api('compare', { urls: [url] })).body;
    expect(await other.text(new URL(permalink).pathname)).toContain('Tide Clerk');

    const keys = await textAt(one, '/.well-known/agentdoc-keys.json');
    const agentdoc = commandIn(testFolder(), web, { DATABASE_URL: settings.DATABASE_URL });
    expect(await agentdoc(['remove', id])).toMatchObject({ code: 0 });
    expect((await other.get(`/d/${id}.json`)).status).toBe(410);
    expect(await textAt(one, '/.well-known/agentdoc-keys.json')).toBe(keys);
  });

  test('assemblies of one agent on two instances at once all enter its history', async () => {
    const settings = await sharedSettings();
    const sites = await Promise.all([1, 2].map(() => testSite(web, settings)));
    const { host, url, card } = servePlain(web);
    let version = 0;
    web.serve(cardUrl(host), () => ({ ...card, version: String(++version) }));
    const made = [];
    for (let round = 0; round < 4; round++) {
      const all = sites.flatMap((site) =>
        [true, false].map((probe) => site.assemble(url, { probe, fresh: true, list: true })),
      );
      made.push(...(await Promise.all(all)).map(({ id }) => id));
    }
    const history = await historyOn(sites[0], url);
    expect(history.toSorted()).toEqual(made.toSorted());
    expect((await textAt(sites[1], `/agent.atom${queryOf({ url })}`)).match(/<entry>/g)).toHaveLength(16);
    const [{ cells }, ...others] = (await sites[0].api('agents')).body.agents;
    expect([cells.answers.summary, others]).toEqual(['Confirmed', []]);
  });

  test('a lost database is a 503 with no link, and the site comes back with it', async () => {
    const site = await testSite(web, await sharedSettings());
    const { url } = servePlain(web);
    const { id } = await site.assemble(url);
    await postgres.stop();
    try {
      for (const request of [{ url }, { url, fresh: true }, { content: '{"name":"A","skills":[]}' }]) {
        const { status, headers, body } = await site.api('docs', request);
        expect([status, body.code, headers.get('retry-after')]).toEqual([503, 'store_unavailable', '30']);
      }
      expect((await site.api('compare', { urls: [url] })).status).toBe(503);
      for (const path of ['/healthz', `/d/${id}`, `/d/${id}.json`, '/directory'])
        expect((await site.get(path)).status, path).toBe(503);
      expect((await site.get('/example')).status).toBe(200);
    } finally {
      await postgres.start();
    }
    expect((await site.get('/healthz')).status).toBe(200);
    expect((await site.get(`/d/${(await site.assemble(servePlain(web).url)).id}`)).status).toBe(200);
  });

  test('copy-store moves a whole site, which then goes on growing', async () => {
    const AGENTDOC_DATA_DIR = testFolder();
    const AGENTDOC_PUBLIC_URL = 'https://agents.test';
    const old = await testSite(web, { AGENTDOC_DATA_DIR, AGENTDOC_PUBLIC_URL });
    const agents = Array.from({ length: 30 }, () => serveSigned(web));
    const made = await Promise.all(agents.map(({ url }) => old.assemble(url, { list: true })));
    const comparison = new URL((await old.api('compare', { urls: [agents[0].url, 'gone.test'] })).body.permalink)
      .pathname;
    const { DATABASE_URL } = await sharedSettings();
    await commandIn(AGENTDOC_DATA_DIR, web, { AGENTDOC_DATA_DIR })(['remove', made[1].id]);

    const agentdoc = commandIn(testFolder(), web, { AGENTDOC_DATA_DIR, DATABASE_URL });
    const { code, stdout } = await agentdoc(['copy-store', '--json']);
    expect([code, JSON.parse(stdout).copied]).toMatchObject([0, { documents: 30, listings: 29 }]);
    expect(await agentdoc(['copy-store'])).toMatchObject({ code: 2, stderr: expect.stringContaining('already holds') });

    const keyFile = join(AGENTDOC_DATA_DIR, 'signing-key.pem');
    const moved = await testSite(web, {
      DATABASE_URL,
      AGENTDOC_PUBLIC_URL,
      AGENTDOC_SIGNING_KEY: readFileSync(keyFile, 'utf8'),
    });
    rmSync(keyFile);
    const paths = [`${comparison}.csv`, '/api/v1/agents?q=tide&limit=100', '/.well-known/agentdoc-keys.json'];
    for (const path of [...paths, ...made.map(({ id }) => `/d/${id}/bundle.json`)]) {
      expect(await textAt(moved, path), path).toBe(await textAt(old, path));
    }
    serveSigned(web, { ...agents[0], card: { version: '2' } });
    const { id } = await moved.assemble(agents[0].url, { fresh: true });
    expect(await historyOn(moved, agents[0].url)).toEqual([id, made[0].id]);
    const newcomer = await moved.assemble(servePlain(web).url, { list: true });
    expect((await moved.api('agents?limit=100')).body.agents.at(-1).id).toBe(newcomer.id);
  });
});
