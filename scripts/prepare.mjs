// npm runs this before it packs, and it is the only script that it runs for an install from a git URL. It also runs
// after a plain install in a checkout, which has no need of a build and may be on an old Node.
import { realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { runOrExit } from './launcher/run.mjs';

const { npm_command: command, npm_config_local_prefix: project = '.' } = process.env;
const isInCheckout = realpathSync(project) === realpathSync(fileURLToPath(new URL('..', import.meta.url)));

if (!isInCheckout || ['pack', 'publish', 'link'].includes(command)) {
  await runOrExit(process.execPath, ['scripts/launch.mjs', 'build']);
}
