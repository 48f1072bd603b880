// Nothing that a stranger re-serves, edits or borrows may read as checked here.
import { expect, test } from 'vitest';
import { cardUrl, newHost, servePlain, serveSigned, termsFor } from '../support/agents.js';
import { useSite } from '../support/use-site.js';
import { status } from '../support/web.js';

const { site, web } = useSite();
const rowFor = async (url) => (await site.api('compare', { urls: [url] })).body.rows[0];
const skills = ['tides', 'charts'].map((id) => ({ id, name: id }));

test("a site that re-serves one of our documents does not become that document's agent", async () => {
  const agent = serveSigned(web);
  const { doc } = await site.assemble(agent.url);
  const copier = newHost();
  web.serve(`https://${copier}/.well-known/agentdoc.json`, doc);

  const location = (await site.get(`/view?url=${copier}`)).headers.get('location');
  expect(await site.text(location)).toContain(`This does not describe ${copier}`);
  const { permalink } = (await site.api('compare', { urls: [copier] })).body;
  expect(await site.text(new URL(permalink).pathname)).toMatch(new RegExp(`${copier} No document`));
  await site.assemble(copier, { list: true });
  expect((await site.api(`agents?q=${agent.host}`)).body.agents).toEqual([]);
  expect((await site.get(`/agent?url=${copier}`)).status).toBe(422);
});

test('checking against the sources finds a forged "verified", and passes a true one', async () => {
  const { doc } = await site.assemble(servePlain(web).url);
  Object.assign(doc.sources[0], { signature: 'verified', key_publisher: 'own-site' });
  const forged = await site.paste({ ...doc, signatures: [] });
  expect((await site.api('recheck', { id: forged.id })).body.fail).toEqual(['source-signature']);
  expect(await site.text(`/d/${forged.id}`)).toMatch(/said to be at agent-/);
  const { id } = await site.assemble(serveSigned(web).url);
  expect((await site.api('recheck', { id })).body.fail).toEqual([]);
});

test('a diff does not call a supplied value signed', async () => {
  const { id, doc } = await site.assemble(serveSigned(web).url);
  doc.sections.sells.offerings[0].price.per_task = 1;
  const text = await site.text(`/diff?from=${id}&to=${(await site.paste(doc)).id}`);
  expect(text).toMatch(/4,500 XCR per task.* terms · signed 1 XCR per task/);
  expect(text.match(/· signed/g)).toHaveLength(1);
});

test('borrowed terms carry a caution into the table and the first screen', async () => {
  const { capabilities } = serveSigned(web).files.card;
  const row = await rowFor(servePlain(web, { capabilities }).url);
  expect([row.cells.price.caution, row.cells.retention.caution]).toEqual(
    Array(2).fill('its signer is not tied to this agent'),
  );
  expect(await site.text(`/d/${row.id}`)).toMatch(
    /4,500 XCR per task, for Tide times terms · signed its signer is not tied to this agent/,
  );
  expect((await rowFor(serveSigned(web).url)).cells.retention.caution).toBeUndefined();
});

test("one offering's terms do not pass for the whole agent's", async () => {
  const row = await rowFor(serveSigned(web, { card: { skills } }).url);
  expect(row.cells.retention.caution).toBe('it may not hold for every offering');
  expect(await site.text(`/d/${row.id}`)).toMatch(
    /no price is stated for 1 other offering[^]*No terms that were read cover: charts/,
  );
});

test('terms that have not started state nothing', async () => {
  const { doc } = await site.assemble(
    serveSigned(web, { terms: [termsFor({ starts_at: '2999-01-01T00:00:00Z' })] }).url,
  );
  expect(doc.unread).toMatchObject([{ why: 'They do not start until 2999-01-01T00:00:00Z.' }]);
  expect(doc.not_stated).toContain('sells.offerings.price');
});

test.each([
  ['HUF', '1,250.00 HUF'],
  ['IQD', '125.000 IQD'],
  ['JPY', '125,000 JPY'],
  ['usd', '1,250.00 USD'],
  ['XCR', '125,000 XCR'],
])('125000 in the smallest unit of %s is %s', async (currency, printed) => {
  const price = { arrangement: 'fixed_fee', currency, rates: [{ offering: 'tides', per_task: 125000 }] };
  expect((await rowFor(serveSigned(web, { terms: [termsFor({ price })] }).url)).cells.price.lines).toEqual([
    `${printed} per task, for Tide times`,
  ]);
});

test('a cell is silent only where every source that could speak was read', async () => {
  expect((await rowFor(servePlain(web, { skills: [] }).url)).cells.inputs.lines).toEqual(['text/plain']);
  const { host, url } = servePlain(web, { defaultInputModes: undefined });
  web.serve(cardUrl(host).replace('card', 'descriptor'), status(500));
  expect((await rowFor(url)).cells.inputs.state).toBe('unread');
  const perSkill = servePlain(web, { skills: [{ id: 'tides', security: [{ oauth: ['read'] }] }] });
  expect((await rowFor(perSkill.url)).cells.auth.lines).toEqual(['OAuth 2']);
});
