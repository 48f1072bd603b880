// Signed documents that are pasted or dropped, alone and together.
import { expect, test } from 'vitest';
import { readPasted } from '../../src/app/documents/read-pasted.ts';
import { signTerms } from '../../src/formats/terms/signature.ts';
import { cardFor, newSigner, termsFor } from '../support/agents.js';
import { browserTest, useBrowser } from '../support/browser.js';
import { envelope, jwt, lakeCard, webIdOf } from '../support/lake.js';
import { useSite } from '../support/use-site.js';

const { site } = useSite();
const open = useBrowser(site);
const signer = newSigner();
const card = lakeCard('uni.test', signer);
const claims = {
  type: ['VerifiableCredential', 'PaymentMandate'],
  issuer: webIdOf('uni.test'),
  credentialSubject: { amount: { currency: 'USD', value: 25 } },
};
const mandate = jwt(signer, claims);

async function drop(page, files) {
  const given = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: 'application/json',
    buffer: Buffer.from(typeof content === 'string' ? content : JSON.stringify(content, null, 2)),
  }));
  await Promise.all([page.waitForEvent('load'), page.getByLabel('Files to open').setInputFiles(given)]);
  return page.innerText('main');
}

test.each([
  [`${JSON.stringify(card, null, 1).replaceAll('\n', '\r\n')}\r\n\r\n${mandate}\n`, [card, mandate]],
  [`${mandate}\n${mandate}\n${JSON.stringify(card)}`, [mandate, mandate, card]],
  [JSON.stringify([card, mandate], null, 1), [card, mandate]],
])('documents pasted one below another are read together: %#', (text, list) => {
  expect(readPasted([{ bytes: Buffer.from(text) }]).parsed.value).toEqual(list);
});

browserTest("a card that is dropped beside a mandate supplies the mandate's key", async () => {
  const page = await open('/');
  expect(await drop(page, { 'mandate.jwt': mandate })).toMatch(/Not checked\. It claims:.*25 USD/);
  expect(await drop(page, { 'card.json': card })).toMatch(/25 USD[^]*Credential signature\s+Verified/);
});

browserTest('two cards, or one with a missing comma, are named with the cause', async () => {
  const page = await open('/');
  expect(await drop(page, { 'a.json': cardFor('a.test'), 'b.json': cardFor('b.test') })).toContain(
    '2 documents were given (a.json, b.json)',
  );
  const broken = '{\n  "name": "A",\n  "skills": [\n{"id": "a"}\n{"id": "b"}\n]\n}';
  expect(await drop(page, { 'a.json': broken })).toMatch(/a\.json: It is not JSON: at line 5, column 1/);
});

browserTest('a readable copy that differs from what was signed is a warning', async () => {
  const page = await open('/');
  const decoded = { ...claims, credentialSubject: { amount: { currency: 'USD', value: 2 } } };
  expect(await drop(page, { 'm.json': { credential: mandate, card, decoded } })).toContain('copy differs');
  await page.goto('/');
  expect(await drop(page, { 'm.json': { credential: mandate, card, decoded: claims } })).not.toContain('copy differs');
});

browserTest("an altered message's heading is a claim, and not a fact", async () => {
  const offer = { purpose: 'sleep study', fields: ['age'], priceUsd: 5 };
  const message = { lake: '0.1', card, envelope: envelope(signer, { iss: webIdOf('uni.test'), kind: 'offer', offer }) };
  offer.priceUsd = 500;
  const page = await open('/');
  await drop(page, { 'offer.json': message });
  expect(await page.locator('.section h2').first().innerText()).toMatch(
    /^Its signature does not match\. It claims:.*500/,
  );
});

browserTest('a member that is null in signed terms is not printed as "(null)"', async () => {
  const signed = signTerms(
    termsFor({ parties: { provider: { name: 'Harbour Office' }, client: null } }),
    signer,
    '2026-10-01T00:00:00Z',
  );
  expect(await drop(await open('/'), { 'terms.json': signed })).not.toContain('(null)');
});
