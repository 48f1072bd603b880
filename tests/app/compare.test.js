import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, test } from 'vitest';
import { readAddressList } from '../../src/addresses/address-list.ts';
import { valueAt } from '../../src/json/pointer.ts';
import { cardFor, cardUrl, newHost, servePlain, serveSigned, termsFor } from '../support/agents.js';
import { useSite } from '../support/use-site.js';
import { status } from '../support/web.js';
import { folderHolds, queryOf } from '../support/helpers.js';

const { site, web } = useSite();

async function compare(urls) {
  const { rows, permalink } = (await site.api('compare', { urls })).body;
  const csv = async (query = {}) => (await site.get(`${new URL(permalink).pathname}.csv${queryOf(query)}`)).text();
  const records = async (query) => parse(await csv(query), { bom: true, columns: true });
  return { rows, csv, records, names: async (query) => (await records(query)).map(({ Name }) => Name) };
}

describe('a table of five', () => {
  const bearer = {
    securitySchemes: { token: { httpAuthSecurityScheme: { scheme: 'Bearer' } } },
    securityRequirements: [{ schemes: { token: { list: [] } } }],
  };
  const keeping = (max_days) => [termsFor({ confidentiality: { retention: { max_days, grade: 'enforced' } } })];
  let table, long;
  beforeAll(async () => {
    long = serveSigned(web, { card: { name: 'Long', ...bearer }, terms: keeping(100) });
    const short = serveSigned(web, { card: { name: 'Short' }, terms: keeping(9) });
    const outage = serveSigned(web, { card: { name: 'Outage', ...bearer } });
    web.serve(outage.termsUrls[0], status(500));
    table = await compare([servePlain(web, { name: 'Bare' }).url, 'nobody.test', long.url, outage.url, short.url]);
  });

  test('one failing agent costs one row, and the order is as given', () => {
    expect(table.rows.map(({ name, error }) => name ?? error.code)).toEqual([
      'Bare',
      'no_card',
      'Long',
      'Outage',
      'Short',
    ]);
  });

  test('stated, not stated and could not be read are three things', async () => {
    expect((await table.records()).map(({ Retention }) => Retention)).toEqual([
      'not stated',
      '',
      'At most 100 days',
      'could not be read',
      'At most 9 days',
    ]);
  });

  test('every stated cell is cited into its document', async () => {
    const { id, cells } = table.rows[2];
    const doc = await (await site.get(`/d/${id}.json`)).json();
    const stated = Object.values(cells).filter(({ state }) => state === 'stated');
    expect(stated).toHaveLength(8);
    for (const { cited } of stated) {
      expect(valueAt(doc, cited.at)).toBeDefined();
      expect(doc.sources.map((source) => source.id)).toContain(cited.source);
    }
  });

  test.each([
    [{ input: 'pdf', auth: 'bearer', signed: true, answers: true, retention: true }, ['Long']],
    [{ signed: true }, ['Long', 'Outage', 'Short']],
    [{ price: true }, ['Long', 'Short']],
    [{ region: true }, []],
    [{ q: 'bare' }, ['Bare']],
    [{ sort: 'retention' }, ['Short', 'Long', 'Outage', 'Bare', '']],
    [{ sort: '-retention' }, ['Long', 'Short', 'Outage', 'Bare', '']],
    [{ sort: '-name' }, ['Short', 'Outage', 'Long', 'Bare', '']],
    [{ sort: 'constructor' }, ['Bare', '', 'Long', 'Outage', 'Short']],
  ])('%j leaves %j', async (query, names) => expect(await table.names(query)).toEqual(names));

  test('its link does not change when an agent does', async () => {
    const before = await table.csv();
    serveSigned(web, { ...long, card: { name: 'Renamed' } });
    await site.assemble(long.url, { fresh: true });
    expect(await table.csv()).toBe(before);
  });
});

test("one offering's price does not pass for them all", async () => {
  const skills = ['tides', 'winds'].map((id) => ({ id, name: id }));
  const { rows } = await compare([serveSigned(web, { card: { skills } }).url]);
  expect(rows[0].cells.price).toMatchObject({
    lines: ['4,500 XCR per task, for Tide times'],
    caution: 'no price is stated for 1 other offering',
  });
});

test('no cell of the CSV can run as a formula', async () => {
  const formulas = ['=1+1', '+1', '-1', '@SUM(A1)', '\t=1', '\r=1', '  =1', 'a;=1', 'a\n=1', '"=1', '＝1', 'a",=1'];
  const urls = formulas.map((text) => servePlain(web, { name: text, provider: { organization: text } }).url);
  const records = await (await compare([...urls, '=HYPERLINK("x")'])).records();
  expect(records).toHaveLength(13);
  expect(records[0]).toMatchObject({ Name: "'=1+1", Operator: "'=1+1" });
  const pieces = records.flatMap(Object.values).flatMap((cell) => cell.split(/[;\t\r\n]/));
  expect(pieces.filter((piece) => /^[\s"]*[=+\-@＝]/.test(piece))).toEqual([]);
});

test('50 are compared, and 51 or none are refused before anything is fetched', async () => {
  const urls = Array.from({ length: 51 }, () => servePlain(web).url);
  const seen = web.requests.length;
  expect(await site.api('compare', { urls })).toMatchObject({
    status: 400,
    body: { detail: expect.stringContaining('50') },
  });
  expect((await site.api('compare', { urls: [] })).status).toBe(400);
  expect(web.requests).toHaveLength(seen);
  expect((await compare(urls.slice(1))).rows.filter(({ cells }) => cells)).toHaveLength(50);
});

test('it never asks "Are you free?", and takes no second-hand word', async () => {
  const [worker, reseller] = [newHost(), newHost()];
  web.serve(`https://${worker}/worker.json`, { interface: 'interface-worker', exchanges: [{ id: 'free' }] });
  serveSigned(web, { host: worker, descriptor: { interfaces: [`https://${worker}/worker.json`] } });
  web.serve(`https://${reseller}/doc.json`, (await site.paste(cardFor(reseller))).doc);
  const { rows } = await compare([worker, `https://${reseller}/doc.json`]);
  expect(rows.map(({ cells }) => cells?.answers.lines[0])).toEqual(['Confirmed', undefined]);
  expect(web.requests.filter(({ body }) => body.includes('Are you free?'))).toEqual([]);
});

test('secrets among the addresses are neither stored nor shown', async () => {
  const { host } = servePlain(web);
  const token = `ghp_${'hunter2'.repeat(5)}`;
  const typed = [
    `${cardUrl(host)}?k=hunter2`,
    'https://gone.test/?k=hunter2',
    'https://me:hunter2@gone.test',
    'gone.test#hunter2',
    token,
    `gone.test/${token}`,
  ];
  const { rows } = await compare(typed);
  expect(rows[0].name).toBe('Tide Clerk');
  expect(JSON.stringify(rows)).not.toContain('hunter2');
  expect(folderHolds(site.dataDir, 'hunter2')).toBe(false);
});

test.each([
  ['1. a.test\n2) b.test\r\n- c.test', ['a.test', 'b.test', 'c.test']],
  ['a.test,b.test; c.test,', ['a.test', 'b.test', 'c.test']],
  ['a.test,b.test?k=1,2;3, c.test?k=4,https://d.test', ['a.test', 'b.test?k=1,2;3', 'c.test?k=4', 'https://d.test']],
])('the pasted list %j is split into addresses', (text, addresses) => expect(readAddressList(text)).toEqual(addresses));
