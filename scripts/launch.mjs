// Behind every npm script: gets a recent Node, then installs and builds only what has changed.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findChromium } from './launcher/chromium.mjs';
import { SMALL_MEMORY } from './launcher/memory.mjs';
import { requireRecentNode } from './launcher/node.mjs';
import { findPostgres } from './launcher/postgres.mjs';
import { runOrExit, TO_STDERR } from './launcher/run.mjs';

await requireRecentNode();
process.chdir(fileURLToPath(new URL('..', import.meta.url)));
process.env.PATH = `${resolve('node_modules/.bin')}${delimiter}${process.env.PATH}`;
process.env.ASTRO_TELEMETRY_DISABLED = '1';

const filesIn = (path) =>
  statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesIn(join(path, name))) : [path];

async function whenChanged(inputs, stamp, step) {
  const hash = createHash('sha256');
  for (const file of inputs.filter(existsSync).flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  const state = hash.digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === state) return;
  await step();
  writeFileSync(stamp, state);
}

const NPM_CI = [
  ...['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'],
  // An npm that is packing or installing this package hands its own options down in the environment.
  ...['--global=false', '--dry-run=false', '--prefix=.'],
];
const install = () =>
  whenChanged(['package-lock.json'], 'node_modules/.installed', () => runOrExit('npm', NPM_CI, TO_STDERR));

const BUILD_INPUTS = ['src', 'public', 'astro.config.mjs', 'package.json', 'package-lock.json'];
const build = () =>
  whenChanged(BUILD_INPUTS, 'dist/.built', async () => {
    await runOrExit('astro', ['build'], TO_STDERR);
    await runOrExit('node', ['scripts/write-library-types.mjs']);
  });

/** Tells the tests where a program is. Without it they skip what needs it, which CI does not allow. */
function provide(name, variable, path) {
  if (path) return void (process.env[variable] = path);
  console.error(`Could not get ${name}, so the tests that need it ${process.env.CI ? 'fail' : 'are skipped'}.`);
  if (process.env.CI) process.exit(1);
}

const [task, ...args] = process.argv.slice(2);
const tasks = {
  build,
  exec: () => runOrExit(args[0], args.slice(1)),
  async start() {
    await build();
    await runOrExit('node', ['dist/server/cli.mjs', 'serve', ...args], { env: { ...process.env, ...SMALL_MEMORY } });
  },
  /** Without its lock, Astro always stays in the foreground, and several can run on different ports. */
  dev: () => runOrExit('astro', ['dev', '--ignore-lock', ...args]),
  async schemas() {
    await build();
    await runOrExit('node', ['scripts/write-schemas.mjs']);
  },
  async bench() {
    await build();
    await runOrExit('node', ['bench/run.mjs', ...args]);
  },
  /** With arguments, runs only the test files that they name. */
  async test() {
    await build();
    if (args.length === 0) {
      await runOrExit('prettier', ['--check', '.']);
      await runOrExit('eslint', ['--max-warnings', '0', '.']);
      await runOrExit('astro', ['check']);
      await runOrExit('knip', []);
    }
    provide('Chromium', 'CHROME_PATH', await findChromium());
    provide('PostgreSQL', 'POSTGRES_BIN', await findPostgres());
    await runOrExit('vitest', ['run', ...args]);
  },
};

await install();
await tasks[task]();
