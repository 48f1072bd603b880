// What a buyer sees before scrolling, and what they can do from there.
import { expect } from 'vitest';
import { cardFor, newHost, servePlain, serveSigned } from '../support/agents.js';
import { browserTest, useBrowser } from '../support/browser.js';
import { useSite } from '../support/use-site.js';

const { site, web } = useSite();
const open = useBrowser(site);
const PERMALINK = /\/d\/[\da-f]{32}/;

/** The text of the alerts and answers that end inside the first screen. */
const firstScreen = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('article > .notice, #answers > div')]
      .filter((one) => one.getBoundingClientRect().bottom <= window.innerHeight)
      .map((one) => one.innerText.replace(/\s+/g, ' '))
      .join('\n'),
  );

browserTest('every question is answered, and nothing of ours reads as if the agent were signed', async () => {
  const page = await open(`/view?url=${servePlain(web).host}`);
  expect((await firstScreen(page)).split('\n')).toHaveLength(9);
  expect(await page.innerText('.masthead')).toMatch(/2 sources/);
  expect(await page.innerText('.masthead')).not.toMatch(/signed/i);
  expect(await page.innerText('article')).not.toContain('· unsigned');
});

browserTest('a dead endpoint is the first thing said, with the reason', async () => {
  const page = await open('/view?url=dead.sample.example');
  expect(await firstScreen(page)).toMatch(/^It did not answer\..*HTTP 502/);
  expect(await page.innerText('article')).not.toMatch(/1 of 4/);
});

browserTest("a price names its offering, and stands in that offering's row", async () => {
  const skills = [
    { id: 'tides', name: 'Tide times' },
    { id: 'charts', name: 'Charts', price: '0.50 EUR per call' },
  ];
  const page = await open(`/view?url=${servePlain(web, { skills }).host}`);
  expect(await page.innerText('#answer-price')).toMatch(/0\.50 EUR per call, for Charts[^]*1 other offering/);
  expect(await page.locator('.offerings tbody td:last-child').allInnerTexts()).toEqual([
    'No price of its own',
    '0.50 EUR per call',
  ]);
});

browserTest("a price list that is keyed by offering fills the table's price column", async () => {
  const skills = ['tides', 'charts'].map((id) => ({ id, name: id.toUpperCase() }));
  const pricing = { currency: 'EUR', skills: { charts: 2, tides: 1 } };
  const page = await open(`/view?url=${servePlain(web, { skills, pricing }).host}`);
  expect(await page.locator('.offerings tbody td:last-child').allInnerTexts()).toEqual(['1 EUR', '2 EUR']);
});

browserTest('the email for the vendor mentions a signature that fails', async () => {
  const page = await open('/view?url=altered.sample.example');
  await page.getByText('Questions for the vendor', { exact: true }).click();
  expect(await page.innerText('#questions')).toMatch(/1\. The signature on your agent card .* does not match/);
});

browserTest("a Lake key that its domain vouches for is not called the file's own word", async () => {
  const page = await open('/view?url=lake.sample.example');
  expect(await page.innerText('#answer-signed')).toContain('which its domain vouches for');
});

browserTest('the example has a key to the marks, and leads to a live trace', async () => {
  const page = await open('/example');
  await page.getByText('What the marks mean').click();
  expect(await page.innerText('.key')).toMatch(/Not stated[^]*signed[^]*Declared/);
  await page.getByRole('link', { name: 'See the same agent live' }).click();
  await page.locator('.json[data-source=terms] .lit').waitFor();
  expect(await page.innerText('#trace')).toMatch(/^From terms/);
});

browserTest('"Assemble again" keeps the choice to send no probes, and says what changed', async () => {
  const { host } = servePlain(web, { pricing: '1 EUR per call' });
  const page = await open(`/view?url=${host}&probe=false`);
  servePlain(web, { pricing: '2 EUR per call' }, host);
  await Promise.all([page.waitForURL(/since=/), page.getByRole('link', { name: 'Assemble again' }).click()]);
  expect(await firstScreen(page)).toMatch(/^\d+ changes? since.*1 EUR.*2 EUR/);
  expect(web.requests.filter((request) => request.host === host && request.method === 'POST')).toEqual([]);
});

browserTest('the problem page keeps the boxes as they were ticked', async () => {
  const page = await open('/', { javaScriptEnabled: false });
  const boxes = ['Send it no probes', 'Do not read its site', 'List it in the public directory'];
  await page.getByLabel("The agent's address").fill(newHost());
  for (const box of boxes) await page.getByLabel(box).check();
  await Promise.all([page.waitForURL(/view$/), page.getByRole('button', { name: 'Read this agent' }).click()]);
  for (const box of boxes) expect(await page.getByLabel(box).isChecked()).toBe(true);
});

browserTest('requirements are set in a form without script, and stay in the link', async () => {
  const page = await open(`/view?url=${serveSigned(web).host}`, { javaScriptEnabled: false });
  await page.getByText('Check your requirements').click();
  await page.locator('[name=need-retention]').fill('7');
  await page.locator('[name=need-region]').fill('EU or Norway');
  await Promise.all([page.waitForURL(/require=/), page.locator('[name=need-region]').press('Enter')]);
  expect(await page.innerText('.judgements')).toMatch(/retention<=7\s+Not met[^]*region=EU\|Norway\s+Met/);

  await page.getByText('Change your requirements').click();
  await page.locator('[name=need-price]').fill('0,50 EUR');
  await Promise.all([page.waitForURL(/price/), page.locator('[name=need-price]').press('Enter')]);
  expect(await page.innerText('.tools')).toContain('A comma in a number can mean two things');
  expect(await page.locator('[name=need-price]').inputValue()).toBe('0,50 EUR');
});

async function preview(page, content) {
  await page.locator('textarea').fill(typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Preview' }).click()]);
}

browserTest("a draft's errors stand first, even when it has no name", async () => {
  const page = await open('/');
  await preview(page, cardFor('draft.test', { name: undefined, version: undefined }));
  expect(await firstScreen(page)).toMatch(/^This card has \d+ errors.*name/);
  expect(await page.getByRole('button', { name: 'Store it' }).count()).toBe(0);
});

browserTest('Back works after storing, and does not send an earlier file again', async () => {
  const page = await open('/');
  const buffer = Buffer.from(JSON.stringify(cardFor('first.test', { name: 'First' })));
  await page.getByLabel('Files to open').setInputFiles({ name: 'first.json', mimeType: 'application/json', buffer });
  await page.waitForURL(/open$/);
  await page.goBack();
  await preview(page, cardFor('second.test', { name: 'Second' }));
  expect(await page.innerText('h1')).toBe('Second');
  await Promise.all([page.waitForURL(PERMALINK), page.getByRole('button', { name: 'Store it' }).click()]);
  await page.goBack();
  expect(await page.innerText('main')).toMatch(/This is a preview[^]*Second/);
});
