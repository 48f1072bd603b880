import { expect, test } from 'vitest';
import { serveSigned, termsFor } from '../support/agents.js';
import { accessibilityFaults, browserTest, sidewaysScroll, useBrowser } from '../support/browser.js';
import { termsWithEveryClause } from '../support/family.js';
import { useSite } from '../support/use-site.js';
import { status } from '../support/web.js';

const { site, web } = useSite();
const open = useBrowser(site);
const pathOf = async ({ url }) => `/d/${(await site.assemble(url)).id}`;
const textOf = async (agent) => site.text(await pathOf(agent));
const withEveryClause = () => serveSigned(web, { terms: [termsWithEveryClause], descriptor: { berths: 12 } });

test('each clause reads in plain words, with its unit and its grade', async () => {
  const text = await textOf(withEveryClause());
  for (const words of [
    'lasts 6 months',
    'notice to end it without cause 48 hours graded enforced',
    'Capped at 2,500.00 EUR, for each party graded recorded',
    'An independent arbiter decides',
    'It may delegate, once you approve each subcontractor',
    'each task within 2 hours',
    'every 2 weeks',
    '0.3 EUR',
    'Harbour DPA',
    'High water at Dover',
    'not checked against that agreement',
  ])
    expect(text).toContain(words);
  expect(text).toMatch(/Also stated[^]*In its card[^]*In its descriptor[^]*berths[^]*In its terms/);
  expect(text).not.toMatch(/owner unconfirmed/i);
});

test('an owner that nothing ties to the agent is named, and called unconfirmed', async () => {
  const agent = serveSigned(web);
  web.serve(`${agent.url}/.well-known/agent-descriptor.json`, status(404));
  expect(await textOf(agent)).toContain('Harbour Office owner unconfirmed');
});

test('eu beside a processor in us never reads "processed in eu", in one source or across two', async () => {
  const processors = [{ service: 'Chart OCR', processed_in: ['us'] }];
  web.serve('defs.test/use.json', { processors });
  for (const agent of [
    { terms: [termsFor({ confidentiality: { processed_in: ['eu'], processors } })] },
    { descriptor: { handling_ref: 'https://defs.test/use.json' } },
  ]) {
    const text = await textOf(serveSigned(web, agent));
    expect([/processed in eu/i.test(text), text.includes('processed in us')]).toEqual([false, true]);
  }
});

browserTest('terms with every clause are accessible, and fit a phone', async () => {
  const page = await open(await pathOf(withEveryClause()), { viewport: { width: 360, height: 740 } });
  expect([await accessibilityFaults(page), await sidewaysScroll(page)]).toEqual([[], 0]);
});
