// What one visitor spends or chooses never reaches an agent's history, its listing or the next visitor.
import { describe, expect, test } from 'vitest';
import { cardFor, cardUrl, newHost, servePlain, serveSigned, termsFor } from '../support/agents.js';
import { useEngines } from '../support/engines.js';
import { cardFetches, queryOf, testSite, useWeb } from '../support/helpers.js';
import { readFeed } from '../support/watching.js';

const web = useWeb();
const LIMITED = { AGENTDOC_RATE_LIMIT: '120', AGENTDOC_TRUST_PROXY: '1' };
const from = (client) => ({ 'x-forwarded-for': `192.0.2.${client}` });
const many = (length, make) => Array.from({ length }, (_, index) => make(index));
const listed = async (site, filters) => (await site.api(`agents?${filters}`)).body.agents.map(({ id }) => id);
const feedOf = async (site, url) => (await readFeed(await site.get(`/agent.atom${queryOf({ url })}`))).entries;
const requestsTo = (host) => web.requests.filter((request) => request.host === host).length;

function cardLinkingTo(target, host = newHost()) {
  const proposals = many(30, (index) => ({ url: `${target}/${host}/${index}`, digest: `sha256:${'0'.repeat(64)}` }));
  const extensions = [{ uri: 'https://agentsow.com/extensions/a2a-terms/v1', params: { proposals } }];
  return cardFor(host, { capabilities: { extensions } });
}

function serveLinkingTo(target) {
  const host = newHost();
  web.serve(cardUrl(host), cardLinkingTo(target, host));
  return { url: host, probe: false, read_site: false };
}

describe.for(useEngines())('on $engine', ({ settings, skip }) => {
  const it = test.skipIf(skip);
  const limitedSite = async () => testSite(web, { ...LIMITED, ...(await settings()) });

  it('cards that link to a rival are refused in the end, and the rival is still read whole', async () => {
    const site = await limitedSite();
    const { host, url } = serveSigned(web);
    await site.assemble(url, { list: true });
    const [before, statuses] = [requestsTo(host), []];
    for (let run = 0; run < 15; run++) statuses.push((await site.api('lint', cardLinkingTo(url), from(1))).status);
    expect([statuses[0], statuses.at(-1)]).toEqual([200, 429]);
    expect(requestsTo(host) - before).toBeLessThan(300);

    for (const client of [1, 2]) {
      const { status, body } = await site.api('docs', { url, fresh: true }, from(client));
      expect([status, body.agentdoc.unread]).toEqual([200, []]);
      expect(await listed(site, 'signed=true&price=true&answers=true')).toEqual([body.id]);
    }
    expect(await feedOf(site, url)).toHaveLength(1);
  });

  it('an assembly that one client has no allowance for is a 429, and leaves nothing behind', async () => {
    const site = await limitedSite();
    const shared = `https://${newHost()}`;
    const [known, unknown] = [serveLinkingTo(shared), serveLinkingTo(shared)];
    const { id } = await site.assemble(known.url);
    const spend = () => Promise.all(many(40, () => site.api('docs', serveLinkingTo(shared), from(1))));
    expect((await spend()).map(({ status }) => status)).toContain(429);

    const refused = await site.api('docs', unknown, from(1));
    expect([refused.status, refused.body.code, refused.headers.has('retry-after')]).toEqual([
      429,
      'rate_limited',
      true,
    ]);
    expect((await site.api(`history${queryOf({ url: unknown.url })}`)).body.snapshots).toEqual([]);
    expect((await site.api('docs', { ...known, fresh: true }, from(1))).status).toBe(429);
    // Without `fresh`, the latest document will do.
    expect((await site.api('docs', known, from(1))).body.id).toBe(id);

    const { status, body } = await site.api('docs', unknown, from(2));
    expect([status, body.agentdoc.unread.filter(({ is_our_limit }) => is_our_limit)]).toEqual([200, []]);
  });

  it('fifty signed agents on one domain are compared, and read again, with nothing missing', async () => {
    const site = await limitedSite();
    const [domain, terms] = [newHost(), many(3, (index) => termsFor({ version: index + 1 }))];
    const urls = many(50, (index) => serveSigned(web, { host: `agent-${index}.${domain}`, terms }).url);
    const { permalink, rows } = (await site.api('compare', { urls, require: 'signed,answers' })).body;
    expect(rows.map(({ requirements }) => requirements.map(({ result }) => result).join())).toEqual(
      many(50, () => 'met,met'),
    );
    for (const { id } of rows) expect((await (await site.get(`/d/${id}.json`)).json()).unread).toEqual([]);

    const body = new URLSearchParams({ id: permalink.slice(-32) });
    const again = await site.get('/compare/again', { method: 'POST', body });
    expect(await site.text(again.headers.get('location'))).toContain('Nothing has changed');
    // That was all of one client's share of the domain, and none of another's.
    expect((await site.api('docs', { url: urls[0], fresh: true }, from(2))).status).toBe(200);
  });

  it.each([{ probe: false }, { read_site: false }])('a reading with %o reaches no other visitor', async (options) => {
    const site = await limitedSite();
    const [first, second] = [serveSigned(web), serveSigned(web)];
    const whole = [await site.assemble(first.url, { list: true }), await site.assemble(second.url)].map(({ id }) => id);
    for (const [index, { url }] of [first, second].entries()) {
      expect((await site.assemble(url, { ...options, list: true })).id).not.toBe(whole[index]);
      expect((await site.assemble(url)).id).toBe(whole[index]);
      const page = await (await site.get(`/agent${queryOf({ url })}`)).text();
      expect(/href="\/d\/(\w+)">\s*Read the latest/.exec(page)[1]).toBe(whole[index]);
      expect(await feedOf(site, url)).toHaveLength(1);
    }
    expect(await listed(site, 'answers=true')).toEqual(whole);
  });

  it('one client that reads an agent as often as it may locks nobody out', async () => {
    const site = await limitedSite();
    const { host, url } = servePlain(web);
    const greedy = { url, fresh: true, probe: false, read_site: false };
    const statuses = [];
    for (const client of [1, 2, 3])
      for (let run = 0; run < 14; run++) statuses.push((await site.api('docs', greedy, from(client))).status);
    expect([statuses[0], statuses.at(-1)]).toEqual([200, 429]);
    expect(cardFetches(web, host)).toBeLessThan(30);

    for (const [request, client] of [
      [{ url }, 1],
      [{ url, fresh: true }, 4],
    ]) {
      const { status, body } = await site.api('docs', request, from(client));
      expect([status, body.agentdoc.notes.filter(({ turned_off }) => turned_off)]).toEqual([200, []]);
    }
  });

  it('a reading without probes does not make an outage of an endpoint that has no card', async () => {
    const site = await limitedSite();
    const url = `https://${newHost()}/mcp`;
    const results = {
      initialize: {
        protocolVersion: '2025-06-18',
        capabilities: { tools: {} },
        serverInfo: { name: 'Tides', version: '1' },
      },
      'tools/list': { tools: [{ name: 'tides', inputSchema: { type: 'object' } }] },
    };
    web.serve(url, ({ method, body }, response) => {
      if (method !== 'POST') return void response.writeHead(405).end();
      const { id, method: asked } = JSON.parse(body);
      const result = results[asked];
      return { jsonrpc: '2.0', id, ...(result ? { result } : { error: { code: -32601, message: 'Not found' } }) };
    });
    const { id } = await site.assemble(url, { list: true });
    expect((await site.api('docs', { url, probe: false })).status).toBe(422);
    expect(await listed(site, 'answers=true')).toEqual([id]);
    expect(await feedOf(site, url)).toHaveLength(1);
  });

  it('only a POST from this site lists an agent through /view', async () => {
    const site = await limitedSite();
    const form = { url: servePlain(web).url, list: '1' };
    const foreign = { 'sec-fetch-site': 'cross-site', origin: 'https://elsewhere.test' };
    const post = (path, headers) => site.get(path, { method: 'POST', body: new URLSearchParams(form), headers });
    const embedded = { ...foreign, 'sec-fetch-dest': 'image' };
    const seen = web.requests.length;
    const refusals = [
      await site.get(`/view${queryOf(form)}`, { headers: embedded }),
      await site.get(`/view${queryOf(form)}`, { method: 'HEAD', headers: embedded }),
      await site.get(`/agent${queryOf(form)}`, { headers: embedded }),
      await post('/view', foreign),
      await post('/progress/view', foreign),
    ];
    expect([refusals.map(({ status }) => status), web.requests.length]).toEqual([many(5, () => 403), seen]);

    const byLink = { headers: { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' } };
    for (const init of [byLink, { method: 'HEAD' }])
      expect((await site.get(`/view${queryOf(form)}`, init)).status).toBe(303);
    expect(await listed(site, '')).toEqual([]);
    expect((await post('/view', { 'sec-fetch-site': 'same-origin' })).status).toBe(303);
    expect(await listed(site, '')).toHaveLength(1);
  });
});
