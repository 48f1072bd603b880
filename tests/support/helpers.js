import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { createApp } from '../../src/app/app.ts';
import { readSettings } from '../../src/app/site/settings.ts';
import { cardUrl } from './agents.js';
import { BINARY, cleanEnv, scratchFolder, startSite } from './site.js';
import { startWeb } from './web.js';

/** A folder that lasts for one test. */
export function testFolder() {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function useWeb() {
  const web = {};
  beforeAll(async () => void Object.assign(web, await startWeb()));
  afterAll(() => web.close());
  return web;
}

/** A site that lasts for one test. */
export async function testSite(web, env, options) {
  const site = await startSite({ ...web.env, ...env }, options);
  onTestFinished(() => site.stop());
  return site;
}

/** The use cases in this process, for one test, with a clock that only the test moves. */
export async function testApp(web, env) {
  let time = Date.now();
  const settings = readSettings({ AGENTDOC_DATA_DIR: testFolder(), AGENTDOC_RATE_LIMIT: '0', ...web.env, ...env });
  const app = await createApp(settings, () => new Date(time));
  onTestFinished(() => app.close());
  return { app, wait: (seconds) => void (time += seconds * 1000) };
}

export async function runProgram([program, ...args], { env, cwd, input = '' } = {}) {
  const child = spawn(program, args, { cwd, env: { ...cleanEnv(), ...env } });
  // A program may exit without reading its input.
  child.stdin.on('error', () => undefined).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code, stdout, stderr };
}

/** The real binary, in a folder of its own that is also its home. */
export function commandIn(folder, web, env) {
  const settings = { XDG_STATE_HOME: folder, ...web.env, ...env };
  return (args, input) => runProgram([process.execPath, BINARY, ...args], { cwd: folder, env: settings, input });
}

export const folderHolds = (folder, wanted) =>
  readdirSync(folder).some((name) => readFileSync(join(folder, name)).includes(wanted));

export const cardFetches = (web, host) =>
  web.requests.filter((request) => request.host === host && request.path.endsWith('/agent-card.json')).length;

/** Holds back a card until `release` is called. `asked` resolves once it has been asked for. */
export function holdCard(web, { host, card }) {
  const [asked, released] = [Promise.withResolvers(), Promise.withResolvers()];
  web.serve(cardUrl(host), async () => {
    asked.resolve();
    await released.promise;
    return card;
  });
  return { asked: asked.promise, release: released.resolve };
}

export const queryOf = (members) => `?${new URLSearchParams(members)}`;
