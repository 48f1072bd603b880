// What passes between a visitor and an agent through this site.
import { expect, test } from 'vitest';
import { cardFor, newHost, servePlain } from '../support/agents.js';
import { queryOf } from '../support/helpers.js';
import { postMcp, toolCall } from '../support/mcp.js';
import { useSite } from '../support/use-site.js';

const { site, web } = useSite({ AGENTDOC_TRUST_PROXY: '1' });
const requestsTo = (host) => web.requests.filter((request) => request.host === host);

test("none of a visitor's headers reaches an agent, from any route", async () => {
  const names = ['cookie', 'authorization', 'user-agent', 'referer', 'accept-language', 'x-forwarded-for', 'x-other'];
  const headers = Object.fromEntries(names.map((name) => [name, 'the-visitors-own']));
  for (const ask of [
    (url) => site.get(`/view${queryOf({ url })}`, { headers }),
    (url) => site.api('docs', { url }, headers),
    (url) => site.api('compare', { urls: [url] }, headers),
    (url) => site.api('lint', cardFor('a.test', { documentationUrl: `${url}/docs` }), headers),
    (url) => postMcp(site, toolCall('assemble_agentdoc', { url }), headers),
  ]) {
    const { host, url } = servePlain(web);
    await ask(url);
    expect(requestsTo(host).length).toBeGreaterThan(0);
    expect(JSON.stringify(requestsTo(host))).not.toContain('the-visitors-own');
  }
});

test("an agent's page runs no script here and loads nothing, and our page loads nothing of the agent's", async () => {
  const other = newHost();
  const { host } = servePlain(web, { iconUrl: `https://${other}/icon.png` });
  const script = `document.write('We keep your data for 9 days.'); fetch('https://${other}/ran')`;
  const loads = `<script src="https://${other}/a.js"></script><img src="https://${other}/a.png">`;
  web.serve(`${host}/privacy`, `<html>${loads}<script>${script}</script><p>We keep your data for 30 days.</p></html>`);
  const { id, doc } = await site.assemble(host);
  expect([doc.passages.map(({ text }) => text), requestsTo(other)]).toEqual([['We keep your data for 30 days.'], []]);

  const page = await (await site.get(`/d/${id}`)).text();
  const loaded = [...page.matchAll(/<(?:link|script|img|iframe)\b[^>]*\b(?:href|src)="([^"]*)"/g)];
  expect(loaded.length).toBeGreaterThan(0);
  expect(loaded.map(([, url]) => new URL(url, site.origin).origin).filter((one) => one !== site.origin)).toEqual([]);
});

test('a supplied document and a pasted card enter no history and no directory, even when asked to', async () => {
  const { host, card } = servePlain(web, { name: 'Slackwater' });
  const { id, doc } = await site.assemble(host);
  for (const content of [{ ...doc, assembled_by: 'Somebody else' }, card])
    expect((await site.api('docs', { content: JSON.stringify(content), list: true })).status).toBe(200);
  expect((await site.api(`history?url=${host}`)).body.snapshots.map((one) => one.id)).toEqual([id]);
  expect((await site.api('agents?q=slackwater')).body.agents).toEqual([]);
});
