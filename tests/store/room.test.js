// Who may fill the store, and how its operator empties it again.
import { randomBytes } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { openAddress } from '../../src/app/documents/open-address.ts';
import { digestOf } from '../../src/crypto/canonical.ts';
import { writeBundle } from '../../src/document/bundle.ts';
import { cardFor, newHost, servePlain } from '../support/agents.js';
import { useEngines } from '../support/engines.js';
import { commandIn, testApp, testFolder, testSite, useWeb } from '../support/helpers.js';

const web = useWeb();
const noise = (bytes) => randomBytes(bytes / 2).toString('hex');
const from = (client) => ({ 'x-forwarded-for': `192.0.2.${client}` });

/** Gives the ids that were made, and the first answer that made none. */
async function untilRefused(send) {
  const ids = [];
  let answer;
  while ((answer = await send()).status === 200 && ids.length < 60) ids.push(answer.body.id);
  return { ids, ...answer };
}

describe.for(useEngines())('on $engine', ({ settings, skip }) => {
  const it = test.skipIf(skip);

  /** Each call makes another bundle of a small document and a binary source. */
  async function bundlesFrom(site, bytes) {
    const { doc } = await site.paste(cardFor(newHost()));
    return () => {
      const binary = randomBytes(bytes);
      const agentdoc = { ...doc, sources: [{ ...doc.sources[0], digest: digestOf(binary) }] };
      return { content: JSON.stringify(writeBundle(agentdoc, [{ id: 'card', bytes: binary }])) };
    };
  }

  it("a client's bundles are charged by the byte, apart from its assemblies and from other clients", async () => {
    const site = await testSite(web, { AGENTDOC_RATE_LIMIT: '8', AGENTDOC_TRUST_PROXY: '1', ...(await settings()) });
    const bundle = await bundlesFrom(site, 1_500_000);
    const { ids, status, body, headers } = await untilRefused(() => site.api('docs', bundle(), from(1)));
    expect([ids.length, status, body.detail]).toEqual([2, 429, expect.stringContaining('4 MB of pasted documents')]);
    expect(Number(headers.get('retry-after'))).toBeGreaterThan(60);
    expect((await site.api('docs', { url: servePlain(web).url }, from(1))).status).toBe(200);
    expect((await site.api('docs', bundle(), from(2))).status).toBe(200);
  });

  it('so is what it has the site fetch', async () => {
    const { app, wait } = await testApp(web, { AGENTDOC_RATE_LIMIT: '1', ...(await settings()) });
    function openBulky(client) {
      wait(60);
      return openAddress(app, client, { url: servePlain(web, { description: noise(400_000) }).url, readSite: false });
    }
    const outcomes = [];
    for (let run = 0; run < 6; run++)
      outcomes.push(
        await openBulky('one').then(
          () => 'kept',
          ({ message }) => message,
        ),
      );
    expect([outcomes[0], outcomes.at(-1)]).toEqual(['kept', expect.stringContaining('2 MB of assembled documents')]);
    expect(await openBulky('other')).toHaveProperty('id');
    wait(3600);
    expect(await openBulky('one')).toHaveProperty('id');
  });

  it('pasted documents fill a quarter of the store at most, and `remove` takes them all at once', async () => {
    const env = { AGENTDOC_DATA_DIR: testFolder(), AGENTDOC_MAX_STORE: '24MB', ...(await settings()) };
    const site = await testSite(web, env);
    const bundle = await bundlesFrom(site, 1_000_000);
    const { ids, status, body } = await untilRefused(() => site.api('docs', bundle()));
    expect([ids.length, status, body.detail]).toEqual([7, 503, expect.stringContaining('quarter')]);

    const { id, doc } = await site.assemble(servePlain(web).url);
    const readyMade = `https://${newHost()}/agentdoc.json`;
    web.serve(readyMade, { ...doc, assembled_by: 'somebody' });
    expect((await site.api('docs', { url: readyMade })).status).toBe(503);
    expect((await site.api('compare', { urls: [readyMade, servePlain(web).url] })).status).toBe(200);

    const agentdoc = commandIn(testFolder(), web, env);
    const unknown = 'f'.repeat(32);
    const removal = await agentdoc(['remove', '--json', ids[0], unknown, '-'], ids.slice(1).join('\n'));
    expect([removal.code, JSON.parse(removal.stdout), removal.stderr]).toEqual([
      2,
      { removed: ids },
      expect.stringContaining(unknown),
    ]);
    for (const gone of ids) expect((await site.get(`/d/${gone}.json`)).status).toBe(410);
    expect((await site.get(`/d/${id}/sources/iface-a2a`)).status).toBe(200);
    const again = bundle();
    await expect.poll(async () => (await site.api('docs', again)).status, { timeout: 20_000, interval: 500 }).toBe(200);
  });
});
