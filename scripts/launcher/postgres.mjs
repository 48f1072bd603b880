import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CACHE, canUseDebian, installFromCondaForge, installFromDebian, isRoot } from './install.mjs';
import { findOnPath, isExecutable } from './run.mjs';

const DEBIAN = '/usr/lib/postgresql';
/** PostgreSQL refuses to run as root, and the user that it runs as instead cannot read root's home. */
const PREFIX = isRoot ? '/var/cache/agentdoc-viewer/postgres' : join(CACHE, 'postgres');

/** The folder that holds a PostgreSQL server's programs. A client alone will not do. */
export function installedPostgres() {
  if (process.env.POSTGRES_BIN) return process.env.POSTGRES_BIN;
  const onPath = findOnPath('initdb');
  const folders = [
    ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : []),
    ...(onPath ? [dirname(realpathSync(onPath))] : []),
    join(PREFIX, 'bin'),
  ];
  return folders.find((folder) => isExecutable(join(folder, 'initdb')) && isExecutable(join(folder, 'postgres')));
}

/** The same, installing one if need be. */
export async function findPostgres() {
  if (installedPostgres()) return installedPostgres();
  console.error('No PostgreSQL server on PATH or in POSTGRES_BIN. Getting one for the tests.');
  if (canUseDebian()) await installFromDebian('postgresql');
  if (!installedPostgres()) await installFromCondaForge('postgresql', PREFIX);
  return installedPostgres();
}
