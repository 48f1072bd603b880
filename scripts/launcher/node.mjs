import { delimiter, dirname, join } from 'node:path';
import { CACHE, installFromCondaForge } from './install.mjs';
import { findOnPath, isExecutable, run } from './run.mjs';

const OLDEST = 24;

/** Returns on a recent Node. On an older one, runs this same command under a recent one and exits with its code. */
export async function requireRecentNode() {
  if (parseInt(process.versions.node, 10) >= OLDEST) return;
  const prefix = join(CACHE, 'node');
  const node = join(prefix, 'bin', 'node');
  const tooOld = `agentdoc-viewer needs Node ${OLDEST} or newer, and this is ${process.version}.`;

  if (isExecutable(node)) {
    console.error(`${tooOld} Using ${node}.`);
  } else {
    const micromamba = findOnPath('micromamba');
    console.error(micromamba ? `${tooOld} Taking one from conda-forge into ${prefix}.` : tooOld);
    if (!(await installFromCondaForge(`nodejs>=${OLDEST}`, prefix))) {
      console.error(`Install Node ${OLDEST}+ from https://nodejs.org, or put micromamba on PATH, then try again.`);
      process.exit(2);
    }
  }
  const env = { ...process.env, PATH: `${dirname(node)}${delimiter}${process.env.PATH}` };
  process.exit(await run(node, process.argv.slice(1), { env }));
}
