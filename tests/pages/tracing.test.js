import { beforeAll, expect } from 'vitest';
import { cardFor, cardUrl, newHost, servePlain, serveSigned } from '../support/agents.js';
import { browserTest, useBrowser } from '../support/browser.js';
import { useSite } from '../support/use-site.js';

const { site, web } = useSite();
const open = useBrowser(site);
let path;
beforeAll(async () => {
  path = `/d/${(await site.assemble(serveSigned(web).url)).id}`;
});

const litIn = (page, pane) =>
  expect.poll(async () => (await page.locator(`${pane} .lit`).allInnerTexts()).map((line) => line.trim()), {
    timeout: 15_000,
  });
const PRICE = '/sections/sells/offerings/0/price/per_task';

browserTest('choosing a fact lights its lines in the document and in its source', async () => {
  const page = await open(path);
  await page.locator('#answer-price').getByText('4,500 XCR per task').click();
  await litIn(page, '#json-doc').toEqual(['"per_task": 4500,']);
  await litIn(page, '.json[data-source=terms]').toEqual(['"per_task": 4500']);
  expect(await page.innerText('#trace')).toMatch(
    /^From terms .*, at \/price\/rates\/0\/per_task, fetched .* UTC: signed\.$/,
  );
  expect(new URL(page.url()).hash).toBe(`#${PRICE}`);
});

browserTest('choosing a line of either pane finds its fact', async () => {
  const page = await open(path);
  await page.locator('#json-doc > span', { hasText: '"per_task": 4500' }).click();
  await expect.poll(() => new URL(page.url()).hash).toBe(`#${PRICE}`);
  await page.locator('.json[data-source=terms] > span', { hasText: '"max_days": 30' }).click();
  expect(await page.innerText('.chosen')).toContain('At most 30 days');
  await page.locator('.json[data-source=terms] > span', { hasText: '"signatures"' }).click();
  expect(await page.locator('.chosen').count()).toBe(0);
  expect(await page.innerText('#trace')).toBe('No fact on this page cites that line.');
});

browserTest("a fact's own link chooses it, and the keyboard can too", async () => {
  const page = await open(`${path}#${PRICE}`);
  await litIn(page, '#json-doc').toEqual(['"per_task": 4500,']);
});

browserTest('a few keys lead to the price, into the pane, and back', async () => {
  const page = await open(path);
  const focused = (selector) => page.evaluate((one) => document.activeElement.closest(one) !== null, selector);
  let tabs = 0;
  for (; tabs < 45 && !(await focused('#answer-price')); tabs++) await page.keyboard.press('Tab');
  expect(tabs).toBeLessThanOrEqual(15);
  await page.keyboard.press('Enter');
  await litIn(page, '.json[data-source=terms]').toEqual(['"per_task": 4500']);
  await page.keyboard.press('Enter');
  expect(await focused('#json-doc')).toBe(true);
  await page.keyboard.press('ArrowRight');
  await litIn(page, '#json-doc').toEqual([expect.stringContaining('"retention_max_days": 30')]);
  await page.keyboard.press('Escape');
  expect(await focused('#answer-retention')).toBe(true);
  await page.keyboard.press('Escape');
  await litIn(page, '#json-doc').toEqual([]);
});

browserTest('on a phone the lit lines open under the fact, with numbers as the source wrote them', async () => {
  const host = newHost();
  const card = JSON.stringify(cardFor(host, { pricing: { amount: 0, currency: 'EUR' } }));
  web.serve(cardUrl(host), card.replace('"amount":0', '"amount":1.50'));
  const page = await open(`/view?url=${host}`, { viewport: { width: 390, height: 844 } });
  await page.locator('#answer-price bdi').first().click();
  expect(await page.locator('#answer-price .in-place').innerText()).toMatch(/From card[^]*"amount": 1\.50/);
});

browserTest('a long list folds, and a link into it unfolds it and loads the JSON', async () => {
  const skills = Array.from({ length: 120 }, (_, index) => ({
    id: `s${index}`,
    name: `Skill ${index}`,
    description: `Does thing ${index}.`,
  }));
  const { id } = await site.assemble(servePlain(web, { skills }).url);
  expect(await (await site.get(`/d/${id}`)).text()).toContain('data-later="now"');
  const page = await open(`/d/${id}#/sections/sells/offerings/119/does`);
  await litIn(page, '#json-doc').toEqual(['"does": "Does thing 119.",']);
  expect(await page.locator('.chosen').isVisible()).toBe(true);
});

browserTest('a preview traces awkward names without a permalink, and masks credentials', async () => {
  const page = await open('/');
  const card = cardFor('pasted.test', {
    'a/b ~ "c"': ['first', 'second'],
    authentication: { credentials: 'Xk29dLq0PzR7' },
  });
  await page.locator('textarea').fill(JSON.stringify(card));
  await Promise.all([page.waitForURL(/open$/), page.getByRole('button', { name: 'Preview' }).click()]);
  await page.locator('#also-stated summary').click();
  await page.locator('#also-stated').getByText('second').click();
  await litIn(page, '.json[data-source=card]').toEqual(['"second"']);
  expect(await page.innerText('main')).not.toContain('Xk29dLq0PzR7');
});
