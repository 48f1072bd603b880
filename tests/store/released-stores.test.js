// Each fixture was written by a released version and is never regenerated. Its JSON file says what it held.
import { hash } from 'node:crypto';
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serveSigned } from '../support/agents.js';
import { startSite } from '../support/site.js';
import { startWeb } from '../support/web.js';
import { queryOf, testFolder } from '../support/helpers.js';

const STORES = join(import.meta.dirname, '../fixtures/stores');
const schemas = readdirSync(STORES).flatMap((file) => /^(.*)\.sqlite$/.exec(file)?.[1] ?? []);

test.each(schemas)(
  'a store with schema %s opens whole, under a new signing key, and goes on growing',
  async (schema) => {
    const held = JSON.parse(readFileSync(join(STORES, `${schema}.json`), 'utf8'));
    const folder = testFolder();
    copyFileSync(join(STORES, `${schema}.sqlite`), join(folder, 'agentdoc.sqlite'));
    const web = await startWeb();
    onTestFinished(() => web.close());
    const site = await startSite({ ...web.env, AGENTDOC_DATA_DIR: folder });
    onTestFinished(() => site.stop());
    const history = async () =>
      (await site.api(`history${queryOf({ url: held.listed.url })}`)).body.snapshots.map(({ id }) => id);

    for (const [path, digest] of Object.entries(held.sha256)) {
      expect(hash('sha256', await (await site.get(path)).bytes()), path).toBe(digest);
    }
    for (const id of held.assembled) expect(await site.text(`/d/${id}`)).toMatch(/signed by this site/i);
    for (const id of held.others) {
      expect((await site.get(`/d/${id}`)).status).toBe(200);
      expect(await site.text(`/d/${id}`)).not.toMatch(/signed by this site/i);
    }
    expect((await site.get(`/d/${held.removed}`)).status).toBe(410);
    expect(await history()).toEqual(held.listed.history);
    expect((await site.api('agents?q=tide&input=pdf')).body.agents).toMatchObject([{ id: held.listed.history[0] }]);
    expect(await (await site.get(`${held.comparison}.csv`)).text()).toMatch(/Tide Clerk[^]*潮汐 Clerk/);

    serveSigned(web, { host: new URL(held.listed.url).host });
    const { id } = await site.assemble(held.listed.url, { fresh: true });
    expect(await history()).toEqual([id, ...held.listed.history]);
  },
);
