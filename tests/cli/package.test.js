import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { runProgram, testFolder, testSite, useWeb } from '../support/helpers.js';
import { envWithOldNode } from '../support/old-node.js';

const web = useWeb();
const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const PROGRAM = `
import { type AgentDoc, answers, assemble, check, diff, lint, signCard } from 'agentdoc-viewer';
const doc: AgentDoc = await assemble('lawworks.example', { probe: false });
const places: string[] | undefined = doc.sections.handling?.processed_in;
// @ts-expect-error A member that does not exist must not compile.
doc.sections.handling?.procesed_in;
const results = answers(doc, 'signed,retention<=30').requirements.map(({ result }) => result);
const rules = (await lint({ name: 'A' })).map(({ severity }) => severity);
console.log(JSON.stringify([places, results, (await check(doc)).ok, await diff(doc, doc), rules[0], typeof signCard]));
`;

/** The program is compiled without Node's types or any of ours, and runs where it may write nothing. */
async function useAsLibrary(cwd, env) {
  writeFileSync(join(cwd, 'program.mts'), PROGRAM);
  const tsc = [process.execPath, join(ROOT, 'node_modules/typescript/bin/tsc'), '--strict', '--module', 'nodenext'];
  expect(await runProgram([...tsc, 'program.mts'], { cwd, env })).toMatchObject({ code: 0, stdout: '' });
  const allowed = ['--allow-fs-read=*', '--allow-net'].filter((flag) => process.allowedNodeEnvironmentFlags.has(flag));
  const { stdout } = await runProgram([process.execPath, '--permission', ...allowed, 'program.mjs'], { cwd, env });
  expect(JSON.parse(stdout)).toEqual([['eu', 'de'], ['met', 'unknown'], true, [], 'error', 'function']);
}

test('the tarball, installed elsewhere with no dependencies, assembles, serves and is a typed library', async () => {
  const cwd = testFolder();
  const env = { ...envWithOldNode(), ...web.env, XDG_STATE_HOME: cwd };
  const packed = await runProgram(['npm', 'pack', '--json', '--pack-destination', cwd], { cwd: ROOT, env });
  const [{ filename, files }] = Object.values(JSON.parse(packed.stdout));
  expect(files.map(({ path }) => path).filter((path) => /^(src|tests|data)\/|\.pem$/.test(path))).toEqual([]);

  writeFileSync(join(cwd, 'package.json'), '{}');
  const install = ['npm', 'install', '--offline', '--no-audit', '--prefix', cwd, `./${filename}`];
  expect(await runProgram(install, { cwd, env })).toMatchObject({ code: 0 });
  expect(readdirSync(join(cwd, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['agentdoc-viewer']);

  const agentdoc = join(cwd, 'node_modules/.bin/agentdoc');
  const { stdout } = await runProgram([agentdoc, 'assemble', 'https://lawworks.example'], { cwd, env });
  expect(JSON.parse(stdout).sections.identity.name).toBe('Clause Review');

  await useAsLibrary(cwd, env);

  const site = await testSite(web, env, { command: [agentdoc, 'serve'] });
  const page = await (await site.get(`/d/${(await site.assemble('lawworks.example')).id}`)).text();
  const assets = page.match(/\/_astro\/[\w.-]+/g);
  for (const path of ['/', '/example', '/docs', '/llms-full.txt', '/interfaces/a2a-1.0.json', ...assets]) {
    expect((await site.get(path)).status, path).toBe(200);
  }
  expect(await site.stop()).toBe(0);
});

test('the lockfile names no registry', () => {
  expect(readFileSync(join(ROOT, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});

test('an old Node with no micromamba is told what to install', async () => {
  const cwd = testFolder();
  const pretendOld = "data:text/javascript,Object.defineProperty(process.versions,'node',{value:'20.0.0'})";
  const command = [process.execPath, '--import', pretendOld, join(ROOT, 'bin/agentdoc.mjs'), '--version'];
  const result = await runProgram(command, { env: { PATH: cwd, XDG_CACHE_HOME: cwd } });
  expect(result).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('Install Node 24+') });
});
