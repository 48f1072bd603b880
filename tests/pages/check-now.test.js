// "Check against the sources now", pressed in a real browser.
import { expect } from 'vitest';
import { cardUrl, newHost, newSigner, servePlain, serveSigned, termsFor } from '../support/agents.js';
import { accessibilityFaults, browserTest, useBrowser } from '../support/browser.js';
import { lakeCard } from '../support/lake.js';
import { useSite } from '../support/use-site.js';
import { status } from '../support/web.js';

const { site, web } = useSite();
const open = useBrowser(site);

async function checkNow(id) {
  const page = await open(`/d/${id}#checks`);
  await page.getByRole('button', { name: 'Check against the sources now' }).click();
  await page.waitForURL(/\/check$/);
  return page;
}
const textOf = async (page) => (await page.locator('main').innerText()).replace(/\s+/g, ' ');

browserTest('a changed Lake DNS record is shown, with what it now proves', async () => {
  const [host, signer] = [newHost(), newSigner()];
  web.serve(cardUrl(host), lakeCard(host, signer));
  web.txt.set(`_lake.${host}`, [`lake-key=${signer.jwk.kid}`]);
  const { id } = await site.assemble(host);
  expect(await textOf(await checkNow(id))).toMatch('Every source is unchanged');
  web.txt.set(`_lake.${host}`, ['lake-key=another']);
  expect(await textOf(await checkNow(id))).toMatch(/proof-dns Changed.*lake-key=another.*confirmed.*failed/i);
});

browserTest('a key file at 503 gives one line', async () => {
  const { host } = serveSigned(web);
  const { id } = await site.assemble(host);
  web.serve(`${host}/jwks.json`, status(503));
  const page = await checkNow(id);
  expect(await page.locator('.findings li').allInnerTexts()).toEqual([
    expect.stringContaining('could not be checked again'),
  ]);
});

browserTest('a card whose query was not kept is not called gone', async () => {
  const { host, card } = servePlain(web);
  web.serve(cardUrl(host), (request, response) => (request.search ? card : status(404)(request, response)));
  const text = await textOf(await checkNow((await site.assemble(`${host}?key=opensesame`)).id));
  expect(text).toMatch(/Not compared.*query string that was not kept/i);
  expect(text).not.toMatch(/Gone|Every source is unchanged/i);
});

browserTest('a changed fact shows its new value', async () => {
  const agent = serveSigned(web);
  const { id } = await site.assemble(agent.host);
  serveSigned(web, {
    ...agent,
    terms: [termsFor({ confidentiality: { retention: { max_days: 365, grade: 'enforced' }, processed_in: ['eu'] } })],
  });
  const page = await checkNow(id);
  expect(await textOf(page)).toMatch(/30 days.*365 days/);
  expect(await accessibilityFaults(page)).toEqual([]);
});

browserTest('a document whose signature is broken fails on its page, and when checked again', async () => {
  const { doc } = await site.assemble(servePlain(web).host);
  const { id } = await site.paste({ ...doc, assembled_by: 'somebody else' });
  expect(await site.text(`/d/${id}`)).toMatch('fails 1 check: assembly-signature');
  expect(await textOf(await checkNow(id))).toMatch('does not match its signature');
});

browserTest('a bundle with no sources fails in its preview', async () => {
  const { doc } = await site.assemble(servePlain(web).host);
  const buffer = Buffer.from(JSON.stringify({ format: 'agentdoc-bundle-v1', agentdoc: doc, sources: [] }));
  const page = await open('/');
  await page.locator('input[type=file]').setInputFiles({ name: 'bundle.json', mimeType: 'application/json', buffer });
  await page.waitForURL(/\/open$/);
  expect(await textOf(page)).toMatch('fails 1 check: bundle-complete');
});
