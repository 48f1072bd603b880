import { beforeAll, expect } from 'vitest';
import { cardFor, newHost, servePlain, serveSigned, termsFor } from '../support/agents.js';
import { accessibilityFaults, browserTest, sidewaysScroll, useBrowser } from '../support/browser.js';
import { useSite } from '../support/use-site.js';
import { EARLY_DOCUMENT } from './documents.js';

const { site, web } = useSite();
const open = useBrowser(site);
const paths = {};

beforeAll(async () => {
  const agent = serveSigned(web, { descriptor: { interfaces: ['interface-unpublished'], does: 'Something else.' } });
  const before = await site.assemble(agent.url, { list: true });
  serveSigned(web, { ...agent, terms: [termsFor({ confidentiality: {} })] });
  const after = await site.assemble(agent.url, { fresh: true });
  const long = servePlain(web, {
    name: `مراجع العقود \u202e${'W'.repeat(150)}`,
    documentationUrl: `https://long.test/${'a'.repeat(300)}`,
    pricing: { [`k${'e'.repeat(200)}y`]: 'v'.repeat(200) },
    skills: Array.from({ length: 55 }, (_, index) => ({ id: `s${index}`, name: `مراجعة ${index}` })),
  });
  const { permalink } = (
    await site.api('compare', { urls: [agent.url, long.url, 'altered.sample.example', newHost()] })
  ).body;
  Object.assign(paths, {
    'a signed agent': `/d/${before.id}#/sections/identity/name`,
    'a long right-to-left card': `/view?url=${long.url}`,
    'a supplied document': `/d/${(await site.paste(EARLY_DOCUMENT)).id}`,
    'a diff': `/diff?from=${before.id}&to=${after.id}`,
    'a living link': `/agent?url=${agent.host}`,
    'a comparison': `${new URL(permalink).pathname}?require=retention<=30,signed`,
    'a page with requirements': `/d/${before.id}?require=retention<=7,region=eu,limits`,
  });
});

const paste = (content) => async (page) => {
  await page.locator('textarea').fill(await content());
  await Promise.all([page.waitForURL(/open$/), page.getByRole('button', { name: 'Preview' }).click()]);
};
async function checkSources(page) {
  await page.locator('#checks summary').click();
  await Promise.all([page.waitForURL(/check$/), page.getByRole('button', { name: 'Check against' }).click()]);
}

const PAGES = [
  ['the home page', '/'],
  ['the example', '/example'],
  ['a signed agent'],
  ['a long right-to-left card'],
  ['a supplied document'],
  ['a page with requirements'],
  ['an altered card', '/view?url=altered.sample.example'],
  ['a Lake agent', '/view?url=lake.sample.example'],
  ['an eidos agent', '/view?url=eidos.sample.example'],
  ['a preview', '/', paste(() => JSON.stringify(cardFor('pasted.test')))],
  ['an inspection', '/', paste(async () => (await site.get('/samples/lake.sample.example/settle.json')).text())],
  ['a check of the sources', '/view?url=bare.sample.example', checkSources],
  ['a diff'],
  ['a living link'],
  ['the compare form', '/compare'],
  ['a comparison'],
  ['the directory', '/directory'],
  ['the manual', '/docs/api'],
  ['a failed address', '/view?url=nothing.test/team'],
  ['a missing page', '/no/such/page'],
];

browserTest.each(PAGES.map(([name, path, act]) => ({ name, path, act })))(
  '$name passes axe, wide and light, then 320 px and dark, and never scrolls sideways',
  async ({ name, path, act }) => {
    const page = await open(path ?? paths[name]);
    await act?.(page);
    await page.evaluate(() => document.querySelectorAll('details').forEach((details) => (details.open = true)));
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.setViewportSize({ width: 320, height: 740 });
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await sidewaysScroll(page)).toBe(0);
    expect(await accessibilityFaults(page)).toEqual([]);
  },
);

browserTest('in print, a page is a dated record with its permalink, and no controls', async () => {
  const page = await open(paths['a signed agent']);
  await page.emulateMedia({ media: 'print' });
  const text = await page.innerText('body');
  expect(text).toMatch(
    /read \d+ \w+ 20\d\d, [\d:]+ UTC[^]*Permanent record: http:\S+\/d\/[\da-f]{32}[^]*sha256:[\da-f]{64}/,
  );
  expect(text).not.toMatch(/Copy link|Directory|"agentdoc"/);
});
