import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { canonical } from '../../src/crypto/canonical.ts';
import {
  a2aEndpoint,
  cardFor,
  cardUrl,
  newHost,
  newSigner,
  servePlain,
  serveSigned,
  termsFor,
} from '../support/agents.js';
import { namingBureau, reportOn } from '../support/family.js';
import { startWeb, status } from '../support/web.js';
import { commandIn, testFolder, useWeb } from '../support/helpers.js';

const web = useWeb();
let folder, agentdoc;
beforeEach(() => {
  folder = testFolder();
  agentdoc = commandIn(folder, web);
});
const write = (name, value) => (writeFileSync(join(folder, name), JSON.stringify(value)), name);
const assembled = async (...args) => JSON.parse((await agentdoc(['assemble', ...args])).stdout);

test('it takes an address, a file or standard input, several at once on a first run', async () => {
  const { url, card } = servePlain(web);
  const [fetched, fromFile, piped, unprobed] = await Promise.all([
    agentdoc(['assemble', url]),
    agentdoc(['assemble', write('card.json', card)]),
    agentdoc(['assemble', '-'], JSON.stringify(card)),
    agentdoc(['assemble', url, '--no-probe', '--self', '-o', 'doc.json']),
  ]);
  for (const result of [fetched, fromFile, piped, unprobed]) expect(result).toMatchObject({ code: 0, stderr: '' });
  expect([fetched, fromFile, piped].map(({ stdout }) => JSON.parse(stdout).signatures.length)).toEqual([1, 0, 0]);
  expect(JSON.parse(readFileSync(join(folder, 'doc.json'), 'utf8')).assembled_by).toContain('own operator');
  expect(web.requests.filter(({ host, method }) => url.endsWith(`/${host}`) && method === 'POST')).toHaveLength(1);
});

test('--header goes to the typed origin only, and not into the document', async () => {
  const [host, elsewhere] = [newHost(), newHost()];
  const { url, files, termsUrls } = serveSigned(web, {
    host,
    descriptor: { handling_ref: `https://data.${host}/use.json` },
  });
  web.serve(cardUrl(host), (seen, response) => (seen.headers.authorization ? files.card : status(401)(seen, response)));
  web.serve(termsUrls[0], status(307, { location: `https://${elsewhere}/terms.json` }));
  expect((await assembled(url)).sections.access).toBeUndefined();

  const seenBefore = web.requests.length;
  const { code, stdout } = await agentdoc(['assemble', url, '--header', 'Authorization: Bearer hunter2']);
  const sent = new Set(web.requests.slice(seenBefore).map((seen) => `${seen.host} ${seen.headers.authorization}`));
  expect([code, sent]).toEqual([
    0,
    new Set([`${host} Bearer hunter2`, `${elsewhere} undefined`, `data.${host} undefined`]),
  ]);
  expect(JSON.parse(stdout).sections.access.address).toBe(`${url}/a2a`);
  expect(stdout).not.toContain('hunter2');
});

test('a private address that was typed is reached, and another that it links to is not', async () => {
  const neighbour = await startWeb();
  onTestFinished(() => neighbour.close());
  const supportedInterfaces = [{ url: `${web.origin}/a2a`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }];
  const proposals = [{ url: `${neighbour.origin}/terms.json`, digest: 'sha256:00' }];
  const capabilities = { extensions: [{ uri: 'https://agentsow.com/extensions/a2a-terms/v1', params: { proposals } }] };
  web.serve(`${web.origin}/.well-known/agent-card.json`, cardFor('own.test', { supportedInterfaces, capabilities }));
  web.serve(`${web.origin}/a2a`, a2aEndpoint());
  const { code, stdout } = await commandIn(folder, web, { AGENTDOC_HOST_MAP: '' })([
    'assemble',
    new URL(web.origin).host,
    '--require',
    'answers',
  ]);
  expect([code, neighbour.requests]).toEqual([0, []]);
  expect(JSON.parse(stdout).unread).toMatchObject([{ url: proposals[0].url, why: expect.stringContaining('private') }]);
});

describe('--with', () => {
  function evaluation(agent_key, cases, evaluator = newSigner()) {
    const body = {
      record: 'v1',
      role: 'agent-evaluator',
      subject: { agent_key },
      cases,
      produced_at: '2026-09-01T00:00:00Z',
      by: evaluator.nkey,
    };
    return { ...body, signatures: [evaluator.entry('agent-eval-record-v1', canonical(body))] };
  }
  const verdict = (source, outcome) => ({ id: source, source, verdict: outcome });
  const stateOfOffering = ({ sections }) => sections.sells.offerings[0].state;

  test('an evaluation record confirms a member and names its evaluator; a failure outranks a pass', async () => {
    const { url, signer } = serveSigned(web);
    const passed = evaluation(signer.nkey, [verdict('tides', 'pass')]);
    write('pass.json', passed);
    write('fail.json', evaluation(signer.nkey, [verdict('tides', 'fail')]));
    const confirmed = await assembled(url, '--with', 'pass.json');
    expect([stateOfOffering(confirmed), confirmed.sections.standing.entries[0].by]).toEqual(['confirmed', passed.by]);
    expect(stateOfOffering(await assembled(url, '--with', 'fail.json', '--with', 'pass.json'))).toBe('failed');
  });

  test("an altered record, or another agent's, changes nothing and says why", async () => {
    const { url, signer } = serveSigned(web);
    const altered = { ...evaluation(signer.nkey, [verdict('tides', 'fail')]), cases: [verdict('tides', 'pass')] };
    const anothers = evaluation(newSigner().nkey, altered.cases);
    const doc = await assembled(
      url,
      '--with',
      write('altered.json', altered),
      '--with',
      write('anothers.json', anothers),
    );
    expect([stateOfOffering(doc), doc.unread.length, doc.sections.standing]).toEqual(['declared', 2, undefined]);
  });

  test('a reputation report counts only under a key that its bureau publishes, and its score is not copied', async () => {
    const [bureau, key] = [`https://${newHost()}`, newSigner()];
    const { url } = serveSigned(web, { card: namingBureau(bureau, 'clerk@harbour.test') });
    const report = reportOn('clerk@harbour.test', key, { bureau, score: 0.98765 });
    write('report.json', report);
    expect((await assembled(url, '--with', 'report.json')).sections.standing.entries).toHaveLength(1);
    web.serve(`${bureau}/api/bureau-key`, { keys: [report.bureau_key] });
    const doc = await assembled(url, '--with', 'report.json');
    expect(doc.sections.standing.entries).toMatchObject([
      { kind: 'bureau' },
      { kind: 'reputation-report', by: bureau },
    ]);
    expect(JSON.stringify(doc)).not.toContain('0.98765');
  });

  test('anything else cannot be added', async () => {
    const { url, card } = servePlain(web);
    expect(await agentdoc(['assemble', url, '--with', write('card.json', card)])).toMatchObject({
      code: 2,
      stdout: '',
    });
  });
});

describe('in CI', () => {
  const ALL = 'signed,answers,handling.retention_max_days,sells.offerings.tides.price,asked.a2a,identity';

  test('--require passes, or exits 1 with each reason and still writes the document', async () => {
    expect(await agentdoc(['assemble', serveSigned(web).url, '--require', ALL])).toMatchObject({ code: 0, stderr: '' });
    const { url } = servePlain(web);
    web.serve(`${url}/a2a`, status(500));
    const { code, stdout, stderr } = await agentdoc([
      'assemble',
      url,
      '--require',
      ALL,
      '--require',
      'access.admission',
    ]);
    expect([code, JSON.parse(stdout).agentdoc]).toEqual([1, 'v1']);
    expect(stderr.match(/(?<=^Required )[\w.]+/gm)).toEqual([...ALL.split(',').slice(0, 4), 'access.admission']);
  });

  test('it tells unread from not stated, and takes no second-hand word', async () => {
    const { url, termsUrls } = serveSigned(web);
    write('doc.json', await assembled(url));
    expect(await agentdoc(['assemble', 'doc.json', '--require', 'signed'])).toMatchObject({ code: 1 });
    web.serve(termsUrls[0], status(503));
    expect(await agentdoc(['assemble', url, '--require', 'retention'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('could not be read'),
    });
  });

  test('--against exits 1 only on a change, and may write over the file that it read', async () => {
    const { host, url, signer } = serveSigned(web);
    const args = ['assemble', url, '--against', write('last.json', await assembled(url)), '-o', 'last.json'];
    expect((await agentdoc(args)).code).toBe(0);
    serveSigned(web, { host, signer, terms: [termsFor({ confidentiality: { processed_in: ['eu'] } })] });
    expect(await agentdoc(args)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^Withdrawn \(worse\): .*30 days\n$/),
    });
    expect((await agentdoc(args)).code).toBe(0);
  });
});

test('--html is one page that loads nothing, under a policy that allows just its own style and script', async () => {
  const { url } = serveSigned(web, { card: { name: "</script><link rel=stylesheet href=/x.css> $& $'" } });
  const { code, stdout: page } = await agentdoc(['assemble', url, '--html']);
  const inline = [...page.matchAll(/<(style|script)\b[^>]*>([^]*?)<\/\1>/g)];
  const tags = page.replace(/<(style|script)\b([^>]*)>[^]*?<\/\1>/g, '<$1$2>').match(/<[a-z](?:"[^"]*"|[^>"])*>/g);
  const [policy] = tags.filter((tag) => tag.includes('Content-Security-Policy'));
  expect([code, new Set(inline.map(([, tag]) => tag))]).toEqual([0, new Set(['style', 'script'])]);
  for (const [, , text] of inline) expect(policy).toContain(hash('sha256', text, 'base64'));
  expect(tags.filter((tag) => / (src=|(href|action)="\/)|^<link.* href="(?!data:)/.test(tag))).toEqual([]);
  expect(page).toContain('4,500 XCR');
});
