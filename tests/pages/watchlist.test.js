import { expect } from 'vitest';
import { cardUrl, servePlain } from '../support/agents.js';
import { accessibilityFaults, browserTest, useBrowser } from '../support/browser.js';
import { useSite } from '../support/use-site.js';
import { status } from '../support/web.js';

const { site, web } = useSite();
const open = useBrowser(site);

async function readAgain(page) {
  const before = page.url();
  await page.getByRole('button', { name: 'Read them all again' }).click();
  await page.waitForURL((url) => url.href !== before && /^\/compare\/[\da-f]{32}$/.test(url.pathname));
  return page.innerText('#changes');
}

browserTest.each([true, false])('reading them all again says what changed in each (script: %s)', async (script) => {
  const [dearer, flaky] = ['Dearer', 'Flaky'].map((name) => servePlain(web, { name, pricing: '1 EUR per call' }));
  const { permalink } = (await site.api('compare', { urls: [dearer.host, flaky.host, servePlain(web).host] })).body;
  const page = await open(`${new URL(permalink).pathname}?require=price<=1.50 EUR`, { javaScriptEnabled: script });

  servePlain(web, { name: 'Dearer', pricing: '2 EUR per call' }, dearer.host);
  web.serve(cardUrl(flaky.host), status(503));
  expect(await readAgain(page)).toMatch(
    /^1 of 3 agents changed.*1 agent could not be read[^]*Dearer[^]*worse.*1 EUR.*2 EUR/,
  );
  expect(await page.innerText('tbody')).toMatch(/Dearer[^]*?Not met/);
  if (script) expect(await accessibilityFaults(page)).toEqual([]);

  servePlain(web, { name: 'Flaky', pricing: '3 EUR per call' }, flaky.host);
  expect(await readAgain(page)).toMatch(/^1 of 3 agents changed[^]*Flaky[^]*1 EUR.*3 EUR/);
  const feed = await site.get(await page.getByRole('link', { name: 'Feed of changes' }).getAttribute('href'));
  expect(await feed.text()).toContain('3 EUR');
});

browserTest('an agent that may not be listed is told why', async () => {
  const { host } = servePlain(web);
  web.serve(`${host}/robots.txt`, 'User-agent: agentdoc-directory\nDisallow: /\n');
  const page = await open('/');
  await page.getByLabel("The agent's address").fill(host);
  await page.getByLabel('List it in the public directory').check();
  await Promise.all([page.waitForURL(/listing=/), page.getByRole('button', { name: 'Read this agent' }).click()]);
  expect(await page.innerText('main')).toMatch(/^It was not listed\. Its site's robots\.txt disallows/);
});
