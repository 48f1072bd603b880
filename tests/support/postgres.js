// A real PostgreSQL of the tests' own, on a socket in a scratch folder.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { afterAll, beforeAll } from 'vitest';
import { installedPostgres } from '../../scripts/launcher/postgres.mjs';
import { scratchFolder } from './site.js';

const programs = installedPostgres();
if (!programs && process.env.CI) throw new Error('CI needs PostgreSQL. `npm test` gets one.');
export const lacksPostgres = !programs;

/** PostgreSQL refuses to run as root. */
const NOBODY = { uid: 65534, gid: 65534 };

/** Tests do without waiting for the disk. A benchmark must not. */
export async function startPostgres({ isDurable = false } = {}) {
  const folder = scratchFolder();
  const user = process.getuid?.() === 0 ? NOBODY : {};
  if (user === NOBODY) chownSync(folder, NOBODY.uid, NOBODY.gid);
  const options = { ...user, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: 'C' } };
  const settings = ['--username=tester', '--auth=trust', '--encoding=UTF8', '--no-sync'];
  await promisify(execFile)(join(programs, 'initdb'), ['-D', 'data', ...settings], options);

  let server;
  async function start() {
    const args = ['-D', 'data', '-k', folder, '-c', 'listen_addresses=', '-c', `fsync=${isDurable ? 'on' : 'off'}`];
    server = spawn(join(programs, 'postgres'), args, options);
    let log = '';
    await new Promise((resolve, reject) => {
      server.stderr.on('data', (chunk) => (log += chunk).includes('ready to accept connections') && resolve());
      server.on('error', reject).on('exit', () => reject(new Error(`PostgreSQL did not start: ${log}`)));
    });
  }
  async function stop() {
    if (server.kill('SIGINT')) await once(server, 'exit');
  }
  await start();

  const urlOf = (database) => `postgres://tester@${encodeURIComponent(folder)}:5432/${database}`;
  let made = 0;
  return {
    start,
    stop,
    /** The address of a new, empty database. */
    async newDatabase() {
      const name = `store_${++made}`;
      const client = new pg.Client(urlOf('postgres'));
      await client.connect();
      await client.query(`CREATE DATABASE ${name}`).finally(() => client.end());
      return urlOf(name);
    },
    async close() {
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** One server for all the tests of a file or a suite. */
export function usePostgres() {
  const postgres = {};
  beforeAll(async () => void (programs && Object.assign(postgres, await startPostgres())));
  afterAll(() => postgres.close?.());
  return postgres;
}
