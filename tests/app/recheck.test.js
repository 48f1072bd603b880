// Through the built site: fetching the sources again, and verifying a bundle with no network.
import { describe, expect, test } from 'vitest';
import { digestOf } from '../../src/crypto/canonical.ts';
import { cardUrl, newHost, servePlain, serveSigned } from '../support/agents.js';
import { useSite } from '../support/use-site.js';
import { status } from '../support/web.js';
import { source } from '../support/reader.js';

const { site, web } = useSite();
const recheck = async (id) => (await site.api('recheck', { id })).body;
const statuses = ({ sources }) => Object.fromEntries(sources.map((one) => [one.id, one.status]));

test("requests say who we are, and carry none of the visitor's headers", async () => {
  const { host } = servePlain(web);
  const visitors = {
    cookie: 'theirs',
    authorization: 'theirs',
    referer: 'https://theirs.test',
    'user-agent': 'theirs',
    'accept-language': 'theirs',
  };
  expect((await site.api('docs', { url: host }, visitors)).status).toBe(200);
  const sent = web.requests.filter((request) => request.host === host).map(({ headers }) => headers);
  expect(sent.map((headers) => headers['user-agent'].split('/')[0])).toEqual(Array(3).fill('agentdoc-viewer'));
  expect(JSON.stringify(sent)).not.toContain('theirs');
});

describe('checking against the sources now', () => {
  test('says of each whether it is unchanged, changed, gone or unreachable', async () => {
    const { host, files, termsUrls } = serveSigned(web);
    const { id } = await site.assemble(host);
    expect(await recheck(id)).toMatchObject({ ok: true, findings: [] });

    web.serve(cardUrl(host), { ...files.card, provider: { organization: 'New Owner' } });
    web.serve(termsUrls[0], status(404));
    web.serve(`${host}/jwks.json`, status(503));
    const result = await recheck(id);
    expect(statuses(result)).toEqual({
      card: 'changed',
      descriptor: 'unchanged',
      terms: 'gone',
      keys: 'unreachable',
      'iface-a2a': 'unchanged',
    });
    expect(result.findings).toContainEqual(
      expect.objectContaining({ check: 'fact-in-source', pointer: '/sections/identity/operator' }),
    );
  });

  const served = JSON.stringify({ name: 'Tide Clerk', until: 2030, other: { days: 7 } });
  async function failures(handling, { digest = digestOf(served), citations } = {}) {
    const url = `https://${newHost()}/card.json`;
    web.serve(url, served);
    const sections = { handling: { from: ['card'], ...handling } };
    const { id } = await site.paste({ agentdoc: 'v1', sources: [{ id: 'card', url, digest }], sections, citations });
    return (await recheck(id)).fail;
  }
  const citing = (pointer) => ({ citations: [{ at: '/sections/handling/days', source: 'card', pointer }] });

  test.each([
    ['part of a text is found', { by: 'Clerk', days: 7 }, {}, []],
    ['30 is not found inside 2030', { days: 30 }, {}, ['fact-in-source']],
    ['a cited fact is found where it is cited', { days: 7 }, citing('/other/days'), []],
    ['a cited fact is not looked for elsewhere', { days: 7 }, citing('/until'), ['fact-in-source']],
    ['a digest in bare hex fails', {}, { digest: digestOf(served).slice(7) }, ['source-digest']],
  ])("in somebody else's document, %s", async (_, handling, options, failed) => {
    expect(await failures(handling, options)).toEqual(failed);
  });
});

describe('a bundle', () => {
  async function bundled() {
    const { host, files } = serveSigned(web);
    web.serve(cardUrl(host), { ...files.card, added: 'later' });
    const { id } = await site.assemble(host);
    return (await site.get(`/d/${id}/bundle.json`)).json();
  }

  test('verifies with no request', async () => {
    const bundle = await bundled();
    const before = web.requests.length;
    expect((await site.api('check', bundle)).body).toEqual({ ok: true, fail: [], findings: [] });
    expect(web.requests).toHaveLength(before);
  });

  const priceCitation = (doc) => doc.citations.find(({ at }) => at.endsWith('/per_task'));
  const cheapen = (doc) => (doc.sections.sells.offerings[0].price.per_task = 1);
  test.each([
    ['a changed fact', 'fact-in-source', cheapen],
    [
      'a changed amount called restated',
      'fact-in-source',
      (doc) => [cheapen(doc), (priceCitation(doc).restated = true)],
    ],
    ['an observation called signed', 'source-signature', (doc) => (priceCitation(doc).source = 'probe-task')],
    [
      'an added field called signed',
      'source-signature',
      (doc) => (doc.also_stated.find(({ signed }) => !signed).signed = true),
    ],
    ['a gap in the signature hushed up', 'source-signature', (doc) => (source(doc, 'card').uncovered = [])],
    ['another key named', 'source-signature', (doc) => (source(doc, 'terms').key = 'UOTHER')],
    ['changed bytes', 'source-digest', (_doc, sources) => (sources[0].base64 = btoa('{}'))],
    ['missing bytes', 'bundle-complete', (_doc, sources) => sources.pop()],
  ])('with %s fails %s, even with no assembly signature to break', async (_, check, damage) => {
    const bundle = await bundled();
    bundle.agentdoc.signatures = [];
    damage(bundle.agentdoc, bundle.sources);
    expect((await site.api('check', bundle)).body.fail).toContain(check);
  });

  test('with a silence taken out fails its assembly signature', async () => {
    const bundle = await bundled();
    bundle.agentdoc.not_stated = bundle.agentdoc.not_stated.filter((path) => path !== 'handling.promises');
    expect((await site.api('check', bundle)).body.fail).toEqual(['assembly-signature']);
  });
});
