// The two places that the launcher takes programs from.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { findOnPath, run, TO_STDERR } from './run.mjs';

export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'agentdoc-viewer');

export const isRoot = process.getuid?.() === 0;
export const canUseDebian = () => isRoot && findOnPath('apt-get') !== undefined;

export async function installFromDebian(name) {
  const options = { ...TO_STDERR, env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  await run('apt-get', ['update', '-qq'], options);
  await run('apt-get', ['install', '-y', '-qq', name], options);
}

/** Resolves to whether it worked, which it cannot without micromamba on PATH. */
export async function installFromCondaForge(spec, prefix) {
  const create = ['create', '-qy', '-p', prefix, '--override-channels', '-c', 'conda-forge', spec];
  return (await run('micromamba', create, TO_STDERR)) === 0;
}
