import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { verifyAgentCardSignature } from '@a2a-js/sdk';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { cardFor, servePlain, serveSigned } from '../support/agents.js';
import { BINARY } from '../support/site.js';
import { useSite } from '../support/use-site.js';
import { commandIn, runProgram, testFolder } from '../support/helpers.js';

const { site, web } = useSite();
let folder, agentdoc;
beforeEach(() => {
  folder = testFolder();
  agentdoc = commandIn(folder, web);
});
function write(name, content) {
  writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  return name;
}
const outputOf = async (args, input) => JSON.parse((await agentdoc(args, input)).stdout);

test('help names every command and the exit codes', async () => {
  const { code, stdout } = await agentdoc(['--help']);
  const commands = [
    'assemble',
    'check',
    'lint',
    'diff',
    'compare',
    'init',
    'keygen',
    'sign',
    'serve',
    'remove',
    'copy-store',
  ];
  expect([code, stdout.match(/(?<=^ {2})[a-z-]+(?= \[options])/gm)]).toEqual([0, commands]);
  expect(stdout).toContain('2 could not run');
});

test.each([
  [['frobnicate'], 'bad_request'],
  [['assemble'], 'bad_request'],
  [['assemble', 'nobody.test'], 'no_card'],
  [['assemble', 'missing.json'], 'not_found'],
  [['assemble', '-'], 'not_json'],
  [['assemble', 'lawworks.example', '--header', 'no colon'], 'bad_request'],
  [['assemble', 'lawworks.example', '--require', 'handling.retension'], 'bad_request'],
  [['assemble', 'lawworks.example', '--require', ''], 'bad_request'],
  [['assemble', 'lawworks.example', '-o', 'no/such/folder.json'], 'bad_request'],
  [['compare', 'missing.txt'], 'not_found'],
  [['copy-store'], 'not_found'],
])('%j could not run: exit 2, and with --json a problem', async (args, code) => {
  const result = await agentdoc([...args, '--json']);
  expect([result.code, JSON.parse(result.stdout).code]).toEqual([2, code]);
  expect(result.stderr).toMatch(/^(agentdoc|error): /);
});

test.skipIf(!existsSync('/dev/full'))('output that is cut short is not a success', async () => {
  const result = await runProgram(['sh', '-c', '"$@" > /dev/full', 'sh', process.execPath, BINARY, 'keygen'], {
    cwd: folder,
  });
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('ENOSPC') });
});

describe('check', () => {
  const check = (value) => agentdoc(['check', '-', '--json'], JSON.stringify(value));
  async function bundled() {
    const { id } = await site.assemble(serveSigned(web).url);
    return (await site.get(`/d/${id}/bundle.json`)).json();
  }

  test('passes a document and its bundle with no request, and names the signer', async () => {
    const bundle = await bundled();
    const seen = web.requests.length;
    for (const { code, stdout } of await Promise.all([check(bundle), check(bundle.agentdoc)])) {
      expect([code, JSON.parse(stdout)]).toMatchObject([0, { ok: true, signed_by: bundle.agentdoc.signatures[0].by }]);
    }
    expect((await agentdoc(['check', write('doc.json', bundle.agentdoc)])).stdout).toContain('The document passes');
    expect(web.requests).toHaveLength(seen);
  });

  const rename = ({ agentdoc: doc }) => (doc.sections.identity.name = 'Forged');
  const termsIn = ({ sources }) => sources.find(({ id }) => id === 'terms');
  test.each([
    ['a value', rename],
    ['a value, with the signature taken off', (bundle) => rename(bundle) && (bundle.agentdoc.signatures = [])],
    [
      "a source's bytes",
      (bundle) => (termsIn(bundle).base64 = btoa(atob(termsIn(bundle).base64).replace('4500', '45'))),
    ],
  ])('fails a bundle with %s changed', async (_name, tamper) => {
    const bundle = await bundled();
    tamper(bundle);
    expect((await check(bundle)).code).toBe(1);
  });

  test('fails an altered document, and sends a card to lint', async () => {
    const bundle = await bundled();
    rename(bundle);
    expect((await check(bundle.agentdoc)).code).toBe(1);
    expect(await check(cardFor('a.test'))).toMatchObject({ code: 2, stderr: expect.stringContaining('lint') });
  });
});

test('lint exits 1 on an error, with its place and its fix', async () => {
  const { url, card } = servePlain(web);
  expect(await agentdoc(['lint', url])).toMatchObject({ code: 0, stdout: expect.stringContaining('0 errors') });
  const { code, stdout } = await agentdoc(['lint', write('card.json', { ...card, version: 1 }), '--json']);
  expect([code, JSON.parse(stdout).findings[0]]).toMatchObject([
    1,
    { severity: 'error', pointer: '/version', fix: expect.any(String) },
  ]);
});

test('lint prints errors first, a repeated mistake once, and no advice until they are mended', async () => {
  const skills = ['a', 'b', 'c'].map((id) => ({ id, name: id, description: id }));
  const { stdout } = await agentdoc([
    'lint',
    write('card.json', cardFor('a.test', { skills, defaultInputModes: ['text'] })),
  ]);
  expect(stdout.match(/^\S.{30}/gm)).toEqual([
    'error missing /skills/0/tags an',
    'warning bad-media-type /default',
    '3 errors, 1 warning. Mend the e',
  ]);
});

test("diff exits 1 on a change, and an agent's words cannot drive the terminal", async () => {
  const { host, url } = servePlain(web);
  write('old.json', (await site.assemble(url)).doc);
  expect(await agentdoc(['diff', 'old.json', url])).toMatchObject({ code: 0, stdout: 'Nothing changed.\n' });
  servePlain(web, { name: '\x1b[2J\x9b\nNothing changed.' }, host);
  const { code, stdout } = await agentdoc(['diff', 'old.json', url]);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/^Changed: \P{Cc}*\n$/u)]);
  expect((await outputOf(['diff', 'old.json', url, '--json'])).changes).toMatchObject([{ path: 'identity.name' }]);
});

test('compare takes addresses and lists, and exits 1 if a row failed', async () => {
  const [one, two] = [servePlain(web, { name: 'One' }), serveSigned(web, { card: { name: 'Two' } })];
  expect(await agentdoc(['compare', one.url, two.url])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^One [^]*^Two [^]*At most 30 days/m),
  });
  const { code, stdout } = await agentdoc(
    ['compare', write('list.txt', `- ${two.host}\n- nobody.test`), '-', '--json'],
    one.host,
  );
  expect([code, JSON.parse(stdout).rows.map(({ name }) => name)]).toEqual([1, ['Two', undefined, 'One']]);
  expect((await agentdoc(['compare', one.url, '--csv'])).stdout).toMatch(/"Name","Address".*\r\n"One",/);
});

test('init invents nothing, and never writes over a Descriptor', async () => {
  const { url, card } = servePlain(web);
  const { stdout, stderr } = await agentdoc(['init', url]);
  const words = JSON.stringify(card);
  const invented = [];
  JSON.parse(stdout, (_key, value) =>
    typeof value === 'object' || words.includes(`"${value}"`) ? value : invented.push(value),
  );
  expect([invented, stderr]).toEqual([['agent-descriptor-v1'], expect.stringContaining('acts_for')]);
  expect((await agentdoc(['init', '-', '-o', write('mine.json', 'kept')], words)).code).toBe(2);
  expect(readFileSync(join(folder, 'mine.json'), 'utf8')).toBe('kept');
});

describe('keygen and sign', () => {
  test('a key is private, is not printed, and is never replaced', async () => {
    const { keys } = await outputOf(['keygen']);
    const path = join(folder, 'key.pem');
    const pem = readFileSync(path, 'utf8');
    expect([keys[0].crv, keys[0].d, statSync(path).mode & 0o777]).toEqual(['Ed25519', undefined, 0o600]);
    expect([(await outputOf(['keygen'])).keys, readFileSync(path, 'utf8')]).toEqual([keys, pem]);
  });

  test('a key set keeps its keys, and gains each new one once', async () => {
    for (const key of ['old.pem', 'new.pem', 'old.pem']) await agentdoc(['keygen', key, '--jwks', 'site/keys.json']);
    const keys = await Promise.all(
      ['old.pem', 'new.pem'].map(async (key) => (await outputOf(['keygen', key])).keys[0]),
    );
    expect(JSON.parse(readFileSync(join(folder, 'site/keys.json'), 'utf8'))).toEqual({ keys });
  });

  test.each([
    [['keygen', 'card.json'], 'card.json'],
    [['keygen', '--jwks', 'card.json'], 'card.json'],
    [['keygen', '--jwks', 'key.pem'], 'key.pem'],
    [['sign', 'card.json', '-o', 'key.pem'], 'key.pem'],
    [['sign', 'descriptor.json', '-o', 'card.json'], 'card.json'],
  ])('%j leaves %s as it is', async (args, name) => {
    await agentdoc(['keygen']);
    write('card.json', cardFor('a.test'));
    write('descriptor.json', { format: 'agent-descriptor-v1' });
    const before = readFileSync(join(folder, name), 'utf8');
    expect([(await agentdoc(args)).code, readFileSync(join(folder, name), 'utf8')]).toEqual([2, before]);
  });

  test.each([
    ['a plain card', {}],
    ['a card with members of its own', { pricing: { amount: 3 } }],
  ])('%s that we sign verifies in the official SDK, until it is altered', async (_name, members) => {
    const { keys } = await outputOf(['keygen']);
    const signed = await outputOf([
      'sign',
      write('card.json', cardFor('a.test', members)),
      '--jku',
      'https://a.test/jwks.json',
    ]);
    // The SDK prints each signature that it rejects.
    vi.spyOn(console, 'debug').mockReturnValue();
    const verify = verifyAgentCardSignature(async (kid) => keys.find((key) => key.kid === kid));
    await expect(verify(signed)).resolves.toBeUndefined();
    await expect(verify({ ...signed, name: 'Forged' })).rejects.toThrow();
  });

  test('it signs nothing that it cannot sign soundly', async () => {
    const card = JSON.stringify(cardFor('a.test'));
    expect((await agentdoc(['sign', '-'], card)).stderr).toContain('key.pem');
    await agentdoc(['keygen']);
    const refusals = [
      agentdoc(['sign', '-'], '{"a":1}'),
      agentdoc(['sign', '-'], card.replace('{', '{"name":"Twice",')),
      agentdoc(['sign', '-', '--jku', 'jwks.json'], card),
    ];
    for (const result of await Promise.all(refusals)) expect(result).toMatchObject({ code: 2, stdout: '' });
  });
});
