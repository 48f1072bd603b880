// What an operator sees after taking our advice.
import { expect } from 'vitest';
import { cardFor, newHost, servePlain } from '../support/agents.js';
import { accessibilityFaults, browserTest, sidewaysScroll, useBrowser } from '../support/browser.js';
import { applySnippet, olderCard } from '../support/fixes.js';
import { operatorsFolder } from '../support/guide.js';
import { useSite } from '../support/use-site.js';
import { status } from '../support/web.js';

const { site, web } = useSite();
const open = useBrowser(site);

/** The text of everything in the first screen that is painted in one of the warning colours. */
const amberOn = (page) =>
  page.evaluate(() => {
    const probe = document.body.appendChild(document.createElement('i'));
    const amber = ['warn', 'warn-wash', 'warn-edge'].map((name) => {
      probe.style.color = `var(--color-${name})`;
      return getComputedStyle(probe).color;
    });
    probe.remove();
    return [...document.querySelectorAll('main *')]
      .filter(
        (one) => one.checkVisibility() && !one.closest('pre') && one.getBoundingClientRect().top < window.innerHeight,
      )
      .filter((one) =>
        ['color', 'backgroundColor', 'borderLeftColor'].some((part) => amber.includes(getComputedStyle(one)[part])),
      )
      .map((one) => one.innerText);
  });

const asksForToken = status(401, { 'www-authenticate': 'Bearer' });

const pageOf = async (host) => open(`/d/${(await site.assemble(host, { fresh: true })).id}`);

browserTest.for([
  ['1.0', cardFor],
  ['0.3', olderCard],
])('a card of A2A %s has no amber once it takes the advice on all seven questions', async ([, make]) => {
  const host = newHost();
  const card = make(host);
  servePlain(web, card, host);
  expect((await amberOn(await pageOf(host))).length).toBeGreaterThanOrEqual(7);

  const { findings } = (await site.api('lint', card)).body;
  for (const finding of findings.filter(({ topic }) => topic)) applySnippet(card, finding);
  servePlain(web, card, host);
  web.serve(`${host}/a2a`, asksForToken);
  const page = await pageOf(host);
  expect(await page.locator('#answers > .stated').count()).toBe(9);
  expect(await amberOn(page)).toEqual([]);
});

browserTest.for([
  ['its five minutes', 'Link to a policy'],
  ['its signed terms', 'In CI'],
])('the guide leaves no amber after %s', { timeout: 200_000 }, async ([, until]) => {
  await operatorsFolder(web).follow(until);
  web.serve('tides.example/a2a', asksForToken);
  const page = await pageOf('tides.example');
  expect(await page.innerText('#answer-signed')).toMatch(/verified/i);
  expect(await amberOn(page)).toEqual([]);
});

browserTest('the fold gives the simplest way first, and a link to copy that opens the living page', async () => {
  const { id } = await site.assemble(servePlain(web).host);
  const page = await open(`/d/${id}`, {
    permissions: ['clipboard-read', 'clipboard-write'],
    viewport: { width: 360, height: 800 },
  });
  await page.click('#lint summary');
  expect(await page.innerText('#lint')).toMatch(/"dataRetention"[^]*"privacyPolicyUrl"[^]*"max_days"/);
  expect([await accessibilityFaults(page), await sidewaysScroll(page)]).toEqual([[], 0]);
  await page.click('#lint button');
  const [, link] = /\]\((.+)\)$/.exec(await page.evaluate(() => navigator.clipboard.readText()));
  await page.goto(link);
  expect([new URL(link).pathname, await page.innerText('h1')]).toEqual(['/agent', 'Tide Clerk']);
});
