// The history page and the diff page, in a browser.
import { expect } from 'vitest';
import { cardUrl, servePlain } from '../support/agents.js';
import { accessibilityFaults, browserTest, sidewaysScroll, useBrowser } from '../support/browser.js';
import { useSite } from '../support/use-site.js';
import { status } from '../support/web.js';

const { site, web } = useSite();
const open = useBrowser(site);

const stating = (amount, days) => ({
  description: `Gives <b>tides</b>. We keep your uploads for ${days} days.`,
  pricing: { amount, currency: 'USD', per: 'call' },
});

browserTest('a history tells of an outage, leads with what is worse, and marks changed words', async () => {
  const { host, url } = servePlain(web, stating(0.05, 30));
  await site.assemble(url);
  web.serve(cardUrl(host), status(503));
  await site.api('docs', { url, fresh: true });
  servePlain(web, stating(5, 365), host);
  await site.assemble(url, { fresh: true });

  const page = await open(`/agent?url=${host}`, { viewport: { width: 360, height: 800 } });
  expect(await page.locator('h3 span').allInnerTexts()).toEqual([
    'Back, with 2 changes, 1 for the worse',
    'Down, so nothing could be read',
    'First seen',
  ]);
  async function expectChanges() {
    expect(await page.locator('.changes tbody tr').first().innerText()).toMatch(
      /worse[^]*0.05 USD per call[^]*5 USD per call/,
    );
    expect(await page.locator('.changes :is(del, ins, b)').allInnerTexts()).toEqual(['30', '365']);
    expect([await accessibilityFaults(page), await sidewaysScroll(page)]).toEqual([[], 0]);
  }
  await expectChanges();
  await Promise.all([page.waitForURL(/diff/), page.getByRole('link', { name: 'Link to these changes' }).click()]);
  await expectChanges();
});
