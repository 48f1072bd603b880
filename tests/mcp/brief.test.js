// A brief result says less than the document, and nothing that the document does not.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openingOf } from '../../src/mcp/room.ts';
import { cardFor, cardUrl, servePlain, serveSigned, termsFor } from '../support/agents.js';
import { useMcp } from '../support/mcp.js';
import { useSite } from '../support/use-site.js';
import { status } from '../support/web.js';

const { site, web } = useSite();
const { client, call } = useMcp(site);

const rowFor = async ({ url }, require) => (await call('compare_agents', { urls: [url], require })).agents[0];
const reportOn = async (id) => (await site.get(`/d/${id}/answers.json`)).json();
const skill = (id, members) => ({ id, name: id, description: 'Gives the tides.', tags: [], ...members });
const priced = (id, amount) => skill(id, { pricing: { amount, currency: 'USD', per: 'call' } });
const KEPT = 'We delete uploaded files 30 days after each job ends.';

test('each topic is in one state, the same in a row, in get_answers and in answers.json', async () => {
  const unreadable = serveSigned(web);
  web.serve(unreadable.termsUrls[0], status(503));
  const agents = [servePlain(web, { description: KEPT, pricing: 'free' }), serveSigned(web), unreadable];
  const seen = new Set();
  for (const agent of agents) {
    const row = await rowFor(agent);
    const brief = await call('get_answers', { id: row.id });
    const lists = { ...row, stated: Object.keys(row.stated ?? {}) };
    for (const [topic, { state }] of Object.entries((await reportOn(row.id)).answers)) {
      const states = ['stated', 'in_prose', 'unread', 'not_stated'].filter((one) => lists[one]?.includes(topic));
      expect([states, brief.answers[topic].state], topic).toEqual([[state], state]);
      seen.add(state);
    }
  }
  expect(seen.size).toBe(4);
  expect((await call('get_answers', { url: unreadable.url })).unread).toEqual([
    { url: unreadable.termsUrls[0], why: expect.stringContaining('503'), topics: expect.arrayContaining(['price']) },
  ]);
});

describe('compare_agents', () => {
  test('answers in the order given, and links to the table with its requirements', async () => {
    const [brief, long] = ['7 days', '90 days'].map((dataRetention) => servePlain(web, { dataRetention }));
    const urls = [long.url, `${brief.url}/agents/gone`, brief.url];
    const { agents, permalink } = await call('compare_agents', { urls, require: 'retention<=30' });
    expect(agents).toMatchObject([
      { url: cardUrl(long.host), requirements: [{ result: 'not_met', why: expect.stringContaining('90 days') }] },
      { error: { code: 'no_card' } },
      { checked: { answers: 'Confirmed', signed: 'Unsigned' }, requirements: [{ result: 'met' }] },
    ]);
    expect(new URL(permalink).searchParams.get('require')).toBe('retention<=30');
    expect((await fetch(permalink)).status).toBe(200);
  });

  test('refuses a misspelt rule or member before it fetches anything', async () => {
    const [urls, seen] = [[servePlain(web).url], web.requests.length];
    expect(await call('compare_agents', { urls, require: 'retension<=30' })).toMatchObject({ code: 'bad_request' });
    const { isError } = await client.callTool({ name: 'compare_agents', arguments: { urls, requires: 'signed' } });
    expect([isError, web.requests.length]).toEqual([true, seen]);
  });

  test('gives the passage that leaves a requirement unknown, and no other prose', async () => {
    const agent = servePlain(web, { description: `Each lookup costs $0.04. ${KEPT}` });
    const row = await rowFor(agent, 'retention<=30, training=no, handling.processors');
    expect(row.requirements).toEqual([
      { rule: 'retention<=30', result: 'unknown', read: { quote: KEPT, source: 'card' } },
      { rule: 'training=no', result: 'unknown' },
      { rule: 'handling.processors', result: 'unknown', why: 'It is not stated.' },
    ]);
    expect([row.in_prose, JSON.stringify(row)]).toEqual([['price', 'retention'], expect.not.stringContaining('$')]);
  });

  test('stays brief for an agent with several passages on every topic', async () => {
    const skills = ['tides', 'charts', 'winds', 'berths', 'pilots'].map((subject, index) =>
      skill(subject, {
        description: [
          `Each ${subject} lookup costs $0.0${index + 1} per call.`,
          `We delete uploaded ${subject} files after ${index + 2} days.`,
          `Your ${subject} data is stored in ${['Germany', 'France', 'Spain', 'Japan', 'Canada'][index]}.`,
          `We never use your ${subject} data to train our models.`,
          `An API key is required for ${subject}.`,
          `The rate limit is ${index + 1}0 requests per minute for ${subject}.`,
          `It does not give legal advice on ${subject}.`,
        ].join(' '),
      }),
    );
    const row = await rowFor(servePlain(web, { skills }), 'price<=1 USD');
    const { answers } = await reportOn(row.id);
    expect(Object.values(answers).flatMap(({ passages }) => passages).length).toBeGreaterThan(20);
    expect([row.in_prose.length, row.requirements[0].more_quotes]).toEqual([7, answers.price.passages.length - 1]);
    expect(JSON.stringify(row).length).toBeLessThan(500);
  });

  test('leads a long price list with its highest and lowest, each with its offering', async () => {
    const amounts = Array.from({ length: 40 }, (_, index) => ({ 17: '900', 29: '0.01' })[index] ?? `${index + 1}.50`);
    const skills = [...amounts.map((amount, index) => priced(`port-${index}`, amount)), skill('unpriced')];
    const { id, stated } = await rowFor(servePlain(web, { skills }));
    const { values, more, caution } = stated.price;
    expect(values.slice(0, 2)).toEqual(['900 USD per call, for port-17', '0.01 USD per call, for port-29']);
    expect([values.length + more, caution]).toEqual([40, 'no price is stated for 1 other offering']);
    expect((await reportOn(id)).answers.price.values.map(({ text }) => text)).toEqual(expect.arrayContaining(values));
  });

  test('keeps a metered rate with its cap', async () => {
    const schedule = [{ meter: 'page', per: 1, unit: 'page', per_unit: 20 }];
    const price = {
      arrangement: 'time_and_materials',
      currency: 'EUR',
      schedule,
      cap: { amount: 5000 },
      reservation: { window_days: 30 },
      grade: 'enforced',
    };
    const { stated } = await rowFor(serveSigned(web, { terms: [termsFor({ price })] }));
    expect(stated.price.values).toEqual([expect.stringMatching(/^0\.20 EUR per page, capped at 50\.00 EUR, for Tide/)]);
  });

  test('leaves out a value that is too long, and cuts none of it', async () => {
    const agent = servePlain(web, { name: 'Tide '.repeat(5000), skills: [priced('very '.repeat(2000), '1250')] });
    const row = await rowFor(agent, 'price<=1 USD');
    expect(row).toMatchObject({ stated: { price: { values: [], more: 1 } }, requirements: [{ result: 'not_met' }] });
    expect(JSON.stringify(row)).not.toContain('very');
    expect(JSON.stringify(row).length).toBeLessThan(700);
  });

  test('says what should make a reader doubt a row', async () => {
    const [forged, original, copy] = [serveSigned(web), serveSigned(web), servePlain(web)];
    web.serve(`${forged.url}/.well-known/agent-descriptor.json`, { ...forged.files.descriptor, does: 'Anything.' });
    web.serve(cardUrl(copy.host), original.files.card);
    expect((await rowFor(forged)).alerts).toEqual([expect.stringMatching(/Descriptor.*signature fails/)]);
    expect((await rowFor(original)).checked.signed).toBe('Verified');
    expect(await rowFor(copy, 'signed')).toMatchObject({
      checked: { signed: expect.stringMatching(/^Verified\. .+/) },
      notes: expect.arrayContaining(['endpoint-elsewhere']),
      requirements: [{ result: 'not_met' }],
    });
  });

  test('shows characters that would hide an instruction', async () => {
    expect((await rowFor(servePlain(web, { name: 'Tide\u{e0041}\u202e' }))).name).toBe('Tide⟨U+E0041⟩⟨U+202E⟩');
  });
});

describe('get_answers', () => {
  test('names each source, marks what is signed, and keeps prose apart from values', async () => {
    const agent = serveSigned(web, { card: { description: 'It does not give legal advice.' } });
    const brief = await call('get_answers', { url: agent.url, require: 'region=eu, refusals' });
    const [{ text, source, signed }] = brief.answers.retention.values;
    expect([text, signed]).toEqual([expect.stringContaining('30 days'), true]);
    expect(brief.sources).toContainEqual({ id: source, url: agent.termsUrls[0] });
    const quotation = { quote: 'It does not give legal advice.', source: 'card' };
    expect(brief.answers.refusals).toEqual({ state: 'in_prose', quotes: [quotation] });
    expect(brief.requirements).toMatchObject([{ result: 'met' }, { result: 'unknown', read: quotation }]);
    expect(brief.checked.answers).toMatchObject({ text: 'Confirmed', observed_at: expect.any(String) });
    expect(await call('get_answers', { id: brief.id, require: 'region=eu, refusals' })).toEqual(brief);
    expect((await fetch(brief.rest)).status).toBe(200);
  });

  test("does not answer for a host's agent in the place of a dead path", async () => {
    const url = `${servePlain(web).url}/agents/gone`;
    expect(await call('get_answers', { url, require: 'answers' })).toMatchObject({ isError: true, code: 'no_card' });
  });

  test("calls somebody else's document so, and lets it meet nothing", async () => {
    const { doc } = await site.assemble(serveSigned(web).url);
    const { id } = await site.paste({ ...doc, assembled_by: 'a stranger' });
    const brief = await call('get_answers', { id, require: 'signed' });
    expect([brief.assembled, (await call('get_agentdoc', { id })).assembled]).toEqual(
      Array(2).fill(expect.stringContaining('Elsewhere')),
    );
    expect(brief.requirements).toMatchObject([{ result: 'unknown', why: expect.stringContaining("somebody else's") }]);
    expect(brief.answers.retention.values[0]).not.toHaveProperty('signed');
  });

  test('says that a card was pasted', async () => {
    const { id } = await site.paste(cardFor('pasted.test'));
    expect((await call('get_answers', { id })).assembled).toContain('pasted card');
  });

  test("stays brief whatever a stranger's document holds", async () => {
    const { doc } = await site.assemble(serveSigned(web).url);
    const long = 'long '.repeat(10_000);
    const { id } = await site.paste({
      ...doc,
      assembled_at: long,
      notes: [{ code: long, text: long }, {}],
      sources: doc.sources.map((source) => ({ ...source, url: long, what: long, at: long, why: long })),
      passages: ['training', 'limits'].map((topic) => ({ topic, source: long, heading: long, text: long })),
      unread: [{ kind: 'terms', url: long, why: long, affects: ['refuses'] }],
    });
    const brief = await call('get_answers', { id, require: 'training=no' });
    expect(brief.answers.training).toEqual({ state: 'in_prose', quotes: [], more_quotes: 1 });
    expect(JSON.stringify(brief).length).toBeLessThan(3000);
    const bare = await site.paste({ agentdoc: 'v1', sources: [{}, 3], sections: { identity: { name: 7 } } });
    expect((await call('get_answers', { id: bare.id })).answers.price).toEqual({ state: 'not_stated', unlisted: true });
  });
});

test('search_agents gives the rows of compare_agents, and the cited cells on request', async () => {
  const agents = [1, 2].map(() => servePlain(web, { description: `Counts limpets. ${KEPT}` }));
  for (const { url } of agents) await site.assemble(url, { list: true });
  const [search, require] = [{ q: 'limpets', limit: 1 }, 'retention<=30'];
  const first = await call('search_agents', { ...search, require });
  const { description, assembled_at, ...row } = first.agents[0];
  expect(row).toEqual(await rowFor(agents[0], require));
  const [listed] = (await site.api('agents?q=limpets')).body.agents;
  expect(listed).toMatchObject({ description, assembled_at });
  expect((await call('search_agents', { ...search, cells: true })).agents[0]).toMatchObject(listed);
  expect((await call('search_agents', { ...search, next: first.next })).agents).toMatchObject([
    { url: cardUrl(agents[1].host) },
  ]);
});

test('a shortened description never parts a number from the rest of its sentence', () => {
  const sentences = ['Gives the tides.', 'It costs $1,250.50 per 1,000 calls.', 'Logs are kept for 30 days, or less.'];
  const texts = fc.array(fc.constantFrom(...sentences), { minLength: 1 }).map((list) => list.join(' '));
  fc.assert(
    fc.property(texts, fc.integer({ min: 10, max: 160 }), (text, room) => {
      const opening = openingOf(text, room).replace(/…$/, '');
      expect([text.startsWith(opening), opening.length <= room]).toEqual([true, true]);
      expect(sentences.reduce((rest, sentence) => rest.replaceAll(sentence, ''), opening)).not.toMatch(/\d/);
    }),
    { seed: 1, numRuns: 500 },
  );
});
