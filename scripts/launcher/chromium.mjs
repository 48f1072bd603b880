import { canUseDebian, installFromDebian } from './install.mjs';
import { findOnPath, isExecutable, run, TO_STDERR } from './run.mjs';

const installed = () => findOnPath('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable');

async function fromDebian() {
  await installFromDebian('chromium');
  return installed();
}

async function fromPlaywright() {
  const path = (await import('playwright-core')).chromium.executablePath();
  if (!isExecutable(path)) await run('node_modules/.bin/playwright-core', ['install', 'chromium'], TO_STDERR);
  return isExecutable(path) ? path : undefined;
}

/** The path of a Chromium for the browser tests, installing one if need be. */
export async function findChromium() {
  const known = process.env.CHROME_PATH || installed();
  if (known) return known;
  console.error('No Chromium on PATH or in CHROME_PATH. Getting one for the browser tests.');
  return canUseDebian() ? fromDebian() : fromPlaywright();
}
