import { describe, expect } from 'vitest';
import { cardFor, cardUrl, newHost, servePlain, serveSigned, termsFor } from '../support/agents.js';
import { browserTest, useBrowser } from '../support/browser.js';
import { useSite } from '../support/use-site.js';

const { site, web } = useSite();
const open = useBrowser(site);
const PERMALINK = /\/d\/[\da-f]{32}$/;
const textOf = (page, selector = 'main') => page.innerText(selector);
const file = (name, content) => ({ name, mimeType: 'application/json', buffer: Buffer.from(content) });

async function submit(page, button, destination) {
  await Promise.all([page.waitForURL(destination), page.getByRole('button', { name: button }).click()]);
}

describe.each([
  ['with script', true],
  ['without script', false],
])('%s', (_, javaScriptEnabled) => {
  const home = () => open('/', { javaScriptEnabled });

  browserTest('an address leads to a permalink, and the permalink to a check of its sources', async () => {
    const agent = serveSigned(web);
    const page = await home();
    await page.getByLabel("The agent's address").fill(agent.host);
    await submit(page, 'Read this agent', PERMALINK);
    expect(await textOf(page, '#answers')).toMatch(/Confirmed[^]*Verified[^]*4,500 XCR per task, for Tide times/);
    expect(await textOf(page, '#json-doc')).toContain('"per_task": 4500');

    web.serve(agent.termsUrls[0], undefined);
    await page.locator('#checks summary').click();
    await submit(page, 'Check against the sources now', /check$/);
    expect(await textOf(page, 'table')).toMatch(/card[^]*Unchanged[^]*terms[^]*Gone/);
  });

  browserTest('the boxes turn probes off and listing on', async () => {
    const { host } = servePlain(web);
    const page = await home();
    await page.getByLabel("The agent's address").fill(host);
    await page.getByLabel('Send it no probes').check();
    await page.getByLabel('List it in the public directory').check();
    await submit(page, 'Read this agent', /listing=listed$/);
    expect(await textOf(page)).toMatch(/^It is listed/);
    expect(web.requests.filter((request) => request.host === host && request.method === 'POST')).toEqual([]);
    expect(await page.locator('meta[name=robots]').count()).toBe(0);
    await page.goto(`/directory?q=${host}`);
    expect(await textOf(page, 'tbody')).toContain(host);
  });

  browserTest('a failure lists what was tried, and keeps what was typed', async () => {
    const host = newHost();
    web.serve(cardUrl(host), '{\n  "name": "Tide Clerk",\n}');
    const page = await home();
    await page.getByLabel("The agent's address").fill(host);
    await page.getByRole('button', { name: 'Read this agent' }).click();
    await page.getByText('No agent card could be read').waitFor();
    expect(await textOf(page)).toMatch(/agent-card\.json\s+It is not JSON: at line 3, column 1/);
    expect(await textOf(page)).toMatch(/agent\.json\s+There is nothing there/);
    expect(await page.getByLabel("The agent's address").inputValue()).toBe(host);
  });

  browserTest('a pasted card is previewed, and stored only on request', async () => {
    const page = await home();
    await page.locator('textarea').fill(JSON.stringify(cardFor('pasted.test', { name: 'Pasted 潮汐' }), null, 2));
    await submit(page, 'Preview', /open$/);
    expect(await textOf(page)).toMatch(/Nothing has been stored[^]*Pasted 潮汐[^]*pasted, not fetched/);
    await submit(page, 'anyone with the link can read it', PERMALINK);
    expect(await textOf(page, 'h1')).toBe('Pasted 潮汐');
  });

  browserTest('an uploaded bundle opens as our own document', async () => {
    const { id } = await site.assemble(serveSigned(web).url);
    const bundle = await (await site.get(`/d/${id}/bundle.json`)).text();
    const page = await home();
    await page.getByLabel('Files to open').setInputFiles(file('bundle.json', `\ufeff${bundle}\r\n`));
    if (!javaScriptEnabled) await page.getByRole('button', { name: 'Preview' }).click();
    await page.waitForURL(/open$/);
    expect(await textOf(page)).toMatch(/This bundle holds together[^]*Assembled and signed by this site/);
  });

  browserTest('many addresses become one table that filters, sorts and downloads', async () => {
    const [signed, plain] = [serveSigned(web, { card: { name: 'Zephyr' } }), servePlain(web, { name: 'Anchor' })];
    const page = await open('/compare', { javaScriptEnabled });
    await page.locator('textarea').fill([signed.host, plain.host, newHost()].join('\n'));
    await submit(page, /^Compare$/, /compare\/[\da-f]{32}$/);
    expect(await textOf(page, 'tbody')).toMatch(/Zephyr[^]*Anchor[^]*Not stated[^]*No document/);

    await Promise.all([page.waitForURL(/sort=name/), page.getByRole('link', { name: 'Agent', exact: true }).click()]);
    expect(await page.locator('tbody th a').allInnerTexts()).toEqual(['Anchor', 'Zephyr']);

    await page.locator('summary', { hasText: 'Filter' }).click();
    await page.getByLabel('Takes').fill('PDF');
    for (const label of ['Signed by its own site', 'Answering', 'Speaks of retention'])
      await page.getByRole('checkbox', { name: label }).check();
    await submit(page, 'Filter', /retention=true/);
    expect(await page.locator('tbody th a').allInnerTexts()).toEqual(['Zephyr']);
    const csv = await (
      await site.get(await page.getByRole('link', { name: 'Download CSV' }).getAttribute('href'))
    ).text();
    expect(csv.trim().split('\r\n')).toHaveLength(2);
  });
});

browserTest('each source shows as it arrives', async () => {
  const agent = serveSigned(web);
  const { promise: released, resolve: release } = Promise.withResolvers();
  web.serve(agent.termsUrls[0], async () => (await released, {}));
  const page = await open('/');
  await page.getByLabel("The agent's address").fill(agent.host);
  await page.keyboard.press('Enter');
  await page.locator('.progress li', { hasText: 'Public keys' }).waitFor();
  expect(await textOf(page, '.progress')).not.toContain('Terms');
  release();
  await page.waitForURL(PERMALINK);
});

browserTest('a file dropped on the home page is previewed', async () => {
  const page = await open('/');
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'card.json'));
      return transfer;
    },
    JSON.stringify(cardFor('dropped.test')),
  );
  await Promise.all([page.waitForURL(/open$/), page.dispatchEvent('h1', 'drop', { dataTransfer })]);
  expect(await textOf(page, 'h1')).toBe('Tide Clerk');
});

browserTest('a paste that is not JSON is kept in the box, with the place of the fault', async () => {
  const page = await open('/');
  await page.locator('textarea').fill('{\n  "name" "x"\n}');
  await submit(page, 'Preview', /open$/);
  expect(await textOf(page)).toContain('line 2, column 10');
  expect(await page.locator('textarea').inputValue()).toBe('{\n  "name" "x"\n}');
});

browserTest('a Lake message is laid out with its nested credentials', async () => {
  const page = await open('/');
  await page.locator('textarea').fill(await (await site.get('/samples/lake.sample.example/settle.json')).text());
  await submit(page, 'Preview', /open$/);
  expect(await textOf(page)).toMatch(
    /settle 2 payments[^]*Envelope signature\s+Verified[^]*Expired[^]*65 USD, against a budget of 100 USD[^]*payment of 25 USD/,
  );
});

browserTest('a permalink leads to what changed since, and to the living link', async () => {
  const agent = serveSigned(web);
  const { id } = await site.assemble(agent.url);
  serveSigned(web, { ...agent, terms: [termsFor({ confidentiality: { processed_in: ['eu'] } })] });
  await site.assemble(agent.url, { fresh: true });
  const page = await open(`/d/${id}`);
  await Promise.all([page.waitForURL(/diff/), page.getByRole('link', { name: 'see what changed' }).click()]);
  expect(await textOf(page, 'tbody')).toMatch(
    /Withdrawn, worse Retention\s+At most 30 days\s+terms · signed\s+Not stated/,
  );
  await Promise.all([page.waitForURL(/agent\?/), page.getByRole('link', { name: 'See its whole history' }).click()]);
  expect(await textOf(page, 'ol')).toMatch(/1 change[^]*Withdrawn[^]*First seen/);
});

browserTest('the link and the questions for the vendor can be copied', async () => {
  const { id } = await site.assemble(servePlain(web).url);
  const page = await open(`/d/${id}`, { permissions: ['clipboard-read', 'clipboard-write'] });
  const copied = async (name) => {
    await page.getByRole('button', { name }).click();
    await page.getByRole('button', { name: 'Copied' }).last().waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await page.getByText('Questions for the vendor', { exact: true }).click();
  expect(await copied('Copy as questions')).toMatch(/^Subject: Questions about Tide Clerk[^]*2\. For how many days/);
  await page.reload();
  expect(await copied('Copy link')).toBe(`${site.origin}/d/${id}`);
});
