import { spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';

function holdsOldNode(folder) {
  const { stdout } = spawnSync(join(folder, 'node'), ['--print', 'process.versions.node'], { encoding: 'utf8' });
  return parseInt(stdout, 10) < 24;
}

/** Where the launcher had to replace this machine's Node, a PATH that leads to the old one again. */
export function envWithOldNode() {
  const folders = process.env.PATH.split(delimiter);
  const wasReplaced = process.execPath.includes(join('agentdoc-viewer', 'node'));
  const old = wasReplaced ? folders.find(holdsOldNode) : undefined;
  return old ? { PATH: [old, ...folders].join(delimiter) } : {};
}
