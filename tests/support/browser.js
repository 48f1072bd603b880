import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';

const executablePath = process.env.CHROME_PATH;

/** `npm test` finds or installs Chromium, and fails under CI if it cannot. */
export const browserTest = test.skipIf(!executablePath);

/** Opens pages in one Chromium. Any script error, policy violation or request to another site fails the test. */
export function useBrowser(site) {
  let browser;
  const faults = [];
  beforeAll(async () => {
    if (executablePath) browser = await chromium.launch({ executablePath });
  });
  afterEach(async () => {
    await Promise.all(browser?.contexts().map((context) => context.close()) ?? []);
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  return async function open(path, options) {
    const page = await browser.newPage({ baseURL: site.origin, viewport: { width: 1440, height: 900 }, ...options });
    page.setDefaultTimeout(20_000);
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));
    page.on('request', (request) => !request.url().startsWith(site.origin) && faults.push(request.url()));
    await page.goto(path);
    return page;
  };
}

export async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  const tags = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'];
  // Without preload, axe does not fetch the stylesheet for itself.
  const { violations } = await page.evaluate((runOnly) => window.axe.run({ runOnly, preload: false }), tags);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)}`);
}

export const sidewaysScroll = (page) => page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);
