// What was seen, beside what is claimed, as a reader meets it.
import { expect } from 'vitest';
import { mcpEndpoint, quoting, REQUIRES_BEARER, servePlain, toolNamed } from '../support/agents.js';
import { accessibilityFaults, browserTest, sidewaysScroll, useBrowser } from '../support/browser.js';
import { useSite } from '../support/use-site.js';
import { status } from '../support/web.js';

const { site, web } = useSite();
const open = useBrowser(site);

async function pageOf(members, endpoint, options) {
  const { url } = servePlain(web, members);
  if (endpoint) web.serve(`${url}/a2a`, endpoint);
  return open(`/d/${(await site.assemble(url)).id}`, options);
}

browserTest('the first screen shows a quote, with its time, beside the price that is claimed', async () => {
  const page = await pageOf({ pricing: { amount: '0.01', currency: 'USDC' } }, quoting({}));
  expect(await page.locator('#answer-price > dd > .fact > p').allInnerTexts()).toEqual([
    '0.01 USDC',
    expect.stringMatching(/^0.05 USDC, quoted for the request that we sent, \d+ \w+ \d{4}, \d\d:\d\d UTC$/),
  ]);
});

browserTest('a server that enforces nothing does not look better than one that asks', async () => {
  const [lax, strict] = [await pageOf(REQUIRES_BEARER), await pageOf(REQUIRES_BEARER, status(401))];
  expect(await lax.innerText('#answer-answers')).toContain(
    'answered without credentials, though its card requires them',
  );
  expect(await lax.locator('#answer-answers .good').count()).toBe(0);
  expect(await strict.innerText('#answer-answers')).toContain('asked for credentials, as its card says');
  expect(await strict.innerText('main')).not.toContain('settled nothing');
});

browserTest("the sample's tools are a table, and a description is traced to the server's answer", async () => {
  const page = await open('/');
  await page.getByRole('link', { name: 'An MCP server' }).click();
  const row = page.locator('.offerings tr', { hasText: 'cancel_booking' });
  expect(await row.innerText()).toMatch(/Cancels a booking[^]*says destructive/);
  await row.getByText('Cancels a booking').click();
  await expect.poll(() => page.innerText('#trace')).toContain('/1/result/tools/2/description');
  expect(await accessibilityFaults(page)).toEqual([]);
});

browserTest("a tool's words stay text, and fit a phone", async () => {
  const { url, host } = servePlain(web);
  servePlain(web, { mcpEndpoint: `${url}/mcp` }, host);
  const description = '<img src=x onerror=alert(1)> hidden\u202e';
  web.serve(`${url}/mcp`, mcpEndpoint([toolNamed('x'.repeat(300), { description })]));
  const page = await open(`/d/${(await site.assemble(url)).id}`, { viewport: { width: 360, height: 700 } });
  expect(await page.innerText('.offerings')).toMatch(/<img src=x onerror=alert\(1\)> hidden[^\u202e]/);
  expect([await page.locator('main img').count(), await sidewaysScroll(page)]).toEqual([0, 0]);
});
