// Each fixture was written by a released version and is never regenerated. Its JSON file says what it held.
import { hash } from 'node:crypto';
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { withDocument } from '../../src/app/documents/find.ts';
import { changeInWords } from '../../src/changes/change.ts';
import { listingOf } from '../../src/comparison/search-keys.ts';
import { serveSigned } from '../support/agents.js';
import { startSite } from '../support/site.js';
import { readFeed } from '../support/watching.js';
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

    const [newer, older] = held.listed.history;
    const [agent, pair] = [queryOf({ url: held.listed.url }), queryOf({ from: older, to: newer })];
    const ofDocuments = [...held.assembled, ...held.others].flatMap((id) =>
      ['', '.json', '/bundle.json', '/pane', '/list?part=document'].map((rest) => `/d/${id}${rest}`),
    );
    const paths = [
      ...ofDocuments,
      ...[
        '/directory',
        '/directory?price=true&q=tide',
        '/api/v1/agents',
        '/healthz',
        '/.well-known/agentdoc-keys.json',
      ],
      ...[`/agent${agent}`, `/agent.atom${agent}`, `/diff${pair}`, `/api/v1/diff${pair}`],
      ...[held.comparison, `${held.comparison}?sort=price`, `/d/${newer}/pane/card`],
    ];
    for (const path of paths) expect((await site.get(path)).status, path).toBe(200);
    for (const id of held.assembled) expect((await site.api('recheck', { id })).status).toBe(200);
    // The listing was derived again, so it is what this version would make of the document.
    const [listed] = (await site.api('agents?q=tide')).body.agents;
    const doc = withDocument({ origin: 'assembled', json: await (await site.get(`/d/${newer}.json`)).text() }).doc;
    expect(listed).toEqual(JSON.parse(JSON.stringify(listingOf(doc, newer, listed.url).row)));

    const { changes } = (await site.api(`diff${pair}`)).body;
    const { entries } = await readFeed(await site.get(`/agent.atom${agent}`));
    expect(entries.slice(-2).map(({ id }) => id.slice(-32))).toEqual(held.listed.history);
    expect(entries.at(-2).lines).toEqual(changes.map(changeInWords));

    serveSigned(web, { host: new URL(held.listed.url).host });
    const { id } = await site.assemble(held.listed.url, { fresh: true });
    expect(await history()).toEqual([id, ...held.listed.history]);
  },
);
