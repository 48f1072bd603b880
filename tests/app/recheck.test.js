// Through the built site: fetching the sources again, and verifying a bundle with no network.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { digestOf } from '../../src/crypto/canonical.ts';
import { cardUrl, newHost, newSigner, servePlain, serveSigned } from '../support/agents.js';
import { commandIn, testFolder } from '../support/helpers.js';
import { lakeCard } from '../support/lake.js';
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
  expect(new Set(sent.map((headers) => headers['user-agent'].split('/')[0]))).toEqual(new Set(['agentdoc-viewer']));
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

  test('fetches nothing twice, sends no probe and stores nothing', async () => {
    const { host } = serveSigned(web);
    const { id } = await site.assemble(host);
    serveSigned(web, { host, card: { version: '2.0.0' } });
    const before = web.requests.length;
    await recheck(id);
    const sent = web.requests.slice(before).map(({ method, path }) => `${method} ${path}`);
    const files = ['.well-known/agent-card.json', '.well-known/agent-descriptor.json', 'jwks.json', 'terms/0.json'];
    expect(sent).toEqual(expect.arrayContaining(files.map((path) => `GET /${path}`)));
    expect([...new Set(sent)].filter((request) => request.startsWith('GET'))).toEqual(sent);
    expect((await site.api(`history?url=${host}`)).body.snapshots).toHaveLength(1);
  });

  test('gives the new value of a changed fact', async () => {
    const { host, card } = servePlain(web);
    const { id } = await site.assemble(host);
    web.serve(cardUrl(host), { ...card, provider: { ...card.provider, organization: 'New Owner' } });
    const { changes, findings } = await recheck(id);
    expect(changes).toMatchObject([{ path: 'identity.operator', before: 'Harbour Office', after: 'New Owner' }]);
    expect(findings.find(({ check }) => check === 'fact-in-source').message).toMatch('which says "New Owner"');
  });

  test.each([
    ['unchanged', true, (kid) => [`lake-key=${kid}`], []],
    ['changed', true, () => ['lake-key=another'], ['changed']],
    ['gone', true, () => [], ['removed']],
    ['unreachable', true, () => null, []],
    ['new', false, () => ['lake-key=another'], ['added']],
  ])('finds a Lake DNS record %s', async (wanted, hadRecord, records, changed) => {
    const [host, signer] = [newHost(), newSigner()];
    web.serve(cardUrl(host), lakeCard(host, signer));
    if (hadRecord) web.txt.set(`_lake.${host}`, [`lake-key=${signer.jwk.kid}`]);
    const { id } = await site.assemble(host);
    web.txt.set(`_lake.${host}`, records(signer.jwk.kid));
    const result = await recheck(id);
    expect([statuses(result)['proof-dns'], result.ok]).toEqual([wanted, wanted === 'unchanged']);
    expect(result.changes.map(({ change }) => change)).toEqual(changed);
  });

  test.each([
    ['answers 503', () => status(503), 'warning', 'could not be checked again'],
    ['now marks the key revoked', (jwk) => ({ keys: [{ ...jwk, revoked: true }] }), 'fail', 'revoked'],
  ])('says one thing of the signature when the key file %s', async (_, keys, severity, words) => {
    const { host, signer } = serveSigned(web);
    const { id } = await site.assemble(host);
    web.serve(`${host}/jwks.json`, keys(signer.jwk));
    const { findings, changes } = await recheck(id);
    const others = findings.filter(({ check }) => severity === 'warning' || check !== 'source-digest');
    expect(others).toMatchObject([{ check: 'source-signature', severity, message: expect.stringContaining(words) }]);
    expect(changes.map(({ path }) => path)).toEqual(severity === 'fail' ? ['signature.card'] : []);
  });

  test.each([
    ['nothing', (_request, response) => void response.writeHead(404).end()],
    ["another agent's card", () => ({ name: 'Default', skills: [] })],
  ])('does not compare a card whose query was not kept, where the address alone gives %s', async (_, otherwise) => {
    const { host, card } = servePlain(web);
    web.serve(cardUrl(host), (request, response) => (request.search ? card : otherwise(request, response)));
    const result = await recheck((await site.assemble(`${cardUrl(host)}?key=opensesame`)).id);
    expect([statuses(result).card, result.fail, result.changes]).toEqual(['not_compared', [], undefined]);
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

describe('the API, the pages and the command agree', () => {
  const damages = {
    'bundle-complete': (bundle) => ({ ...bundle, sources: [] }),
    'assembly-signature': ({ agentdoc }) => ({ ...agentdoc, assembled_by: 'somebody else' }),
  };
  test.each(Object.keys(damages))('on what fails %s', async (check) => {
    const { id } = await site.assemble(servePlain(web).host);
    const content = JSON.stringify(damages[check](await (await site.get(`/d/${id}/bundle.json`)).json()));
    const folder = testFolder();
    writeFileSync(join(folder, 'doc.json'), content);
    const { code, stdout } = await commandIn(folder, web)(['check', 'doc.json', '--json']);
    const { body } = await site.api('check', content);
    expect([code, body.fail]).toEqual([1, [check]]);
    expect(JSON.parse(stdout)).toMatchObject(body);
    const preview = await site.get('/open', {
      method: 'POST',
      body: new URLSearchParams({ content }),
      headers: { origin: site.origin },
    });
    expect(await preview.text()).toMatch(new RegExp(`fails 1 check: ${check}`));
  });

  test('a bundle with no sources is given no link, under which it would pass', async () => {
    const { doc } = await site.assemble(servePlain(web).host);
    const content = JSON.stringify({ format: 'agentdoc-bundle-v1', agentdoc: doc, sources: [] });
    expect((await site.api('docs', { content })).body.detail).toMatch('bundle-complete');
  });
});
