// A database that is locked, slow, hung, full or damaged, under a running site.
import { closeSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { servePlain } from '../support/agents.js';
import { queryOf, testFolder, testSite, useWeb } from '../support/helpers.js';
import { lacksPostgres, usePostgres } from '../support/postgres.js';
import { startRelay } from '../support/relay.js';
import { readFeed } from '../support/watching.js';

const [web, postgres] = [useWeb(), usePostgres()];
const write = (site) => site.api('docs', { url: servePlain(web).url });
const healthOf = async (site) => (await (await site.get('/healthz')).json()).detail ?? 'well';
const expectHealth = (site, words) =>
  expect.poll(() => healthOf(site), { timeout: 20_000, interval: 200 }).toContain(words);

/** `lock` keeps every write out, and gives the function that lets them in again. */
async function readsGoOnUnder(site, lock) {
  const { url } = servePlain(web);
  const { id } = await site.assemble(url, { list: true });
  const unlock = await lock();
  let answered = 0;
  const writes = Array.from({ length: 30 }, () => write(site).finally(() => answered++));
  const paths = ['/healthz', `/d/${id}`, `/d/${id}.json`, '/directory', `/api/v1/history${queryOf({ url })}`];
  for (const path of paths) expect((await site.get(path)).status, path).toBe(200);
  expect(answered).toBe(0);
  expect((await readFeed(await site.get(`/agent.atom${queryOf({ url })}`))).entries).toHaveLength(1);
  for (const { status, headers, body } of await Promise.all(writes))
    expect([status, headers.get('retry-after'), body.detail]).toEqual([503, '5', expect.stringContaining('locked')]);

  // A write that finds the lock taken goes through if it is given up in time.
  const waiting = write(site);
  expect((await site.get(`/agent${queryOf({ url })}`)).status).toBe(200);
  await unlock();
  expect((await waiting).status).toBe(200);
}

describe('SQLite', () => {
  function openBeside(site) {
    const database = new DatabaseSync(join(site.dataDir, 'agentdoc.sqlite'), { timeout: 5000 });
    onTestFinished(() => database.close());
    return database;
  }

  test('while another process holds the write lock, reads go on, and writes wait and then answer 503', async () => {
    const site = await testSite(web);
    const other = openBeside(site);
    await readsGoOnUnder(site, () => (other.exec('BEGIN IMMEDIATE'), () => other.exec('ROLLBACK')));
  });

  test.each(['documents', 'blobs', 'listing_terms'])('/healthz finds a damaged page of %s by itself', async (table) => {
    const site = await testSite(web);
    await site.assemble(servePlain(web).url, { list: true });
    expect(await healthOf(site)).toBe('well');
    const other = openBeside(site);
    other.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    const { rootpage } = other.prepare('SELECT rootpage FROM sqlite_schema WHERE name = ?').get(table);
    const file = openSync(join(site.dataDir, 'agentdoc.sqlite'), 'r+');
    writeSync(file, Buffer.alloc(4096, 'x'), 0, 4096, (rootpage - 1) * 4096);
    closeSync(file);
    await expectHealth(site, 'damaged');
    expect((await site.get('/healthz')).status).toBe(503);
  });
});

describe.skipIf(lacksPostgres)('PostgreSQL', () => {
  async function siteWithDatabase() {
    const database = await postgres.newDatabase();
    const [relay, other] = [await startRelay(database), new pg.Client(database)];
    await other.connect();
    onTestFinished(() => (relay.close(), other.end()));
    return { site: await testSite(web, { DATABASE_URL: relay.url, AGENTDOC_DATA_DIR: testFolder() }), relay, other };
  }

  const beforeEachDocument = (statement) => `
    CREATE FUNCTION hook() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ${statement} RETURN NEW; END $$;
    CREATE TRIGGER hook BEFORE INSERT ON documents FOR EACH ROW EXECUTE FUNCTION hook();`;

  test('while another program holds a lock, reads go on, and writes wait and then answer 503', async () => {
    const { site, other } = await siteWithDatabase();
    await readsGoOnUnder(site, async () => {
      await other.query('BEGIN; LOCK TABLE documents, timelines IN EXCLUSIVE MODE');
      return () => other.query('ROLLBACK');
    });
    expect(site.output.errors).not.toContain('Warning');
  });

  test("one agent's write does not wait for another's", async () => {
    const { site, other } = await siteWithDatabase();
    const { host, url } = servePlain(web);
    await other.query(
      beforeEachDocument(`IF NEW.agent_url LIKE '%/${host}/%' THEN PERFORM pg_advisory_xact_lock(1); END IF;`),
    );
    await other.query('SELECT pg_advisory_lock(1)');
    const held = site.api('docs', { url });
    await expect
      .poll(async () => (await other.query('SELECT 1 FROM pg_locks WHERE NOT granted')).rowCount, { timeout: 20_000 })
      .toBe(1);
    expect((await write(site)).status).toBe(200);
    await other.query('SELECT pg_advisory_unlock(1)');
    expect((await held).status).toBe(200);
  });

  test('a server that hangs fails every request, and the site comes back with it', async () => {
    const { site, relay } = await siteWithDatabase();
    const { id } = (await write(site)).body;
    relay.isHung = true;
    const requests = [
      ...Array.from({ length: 40 }, () => write(site)),
      site.get('/healthz'),
      site.get(`/d/${id}.json`),
    ];
    expect(new Set((await Promise.all(requests)).map(({ status }) => status))).toEqual(new Set([503]));
    relay.isHung = false;
    await expectHealth(site, 'well');
    expect((await write(site)).status).toBe(200);
  });

  test('SIGTERM does not wait for a server that hangs', async () => {
    const { site, relay } = await siteWithDatabase();
    await Promise.all([write(site), write(site), write(site)]);
    relay.isHung = true;
    expect(await site.stop()).toBe(0);
  });

  test('/healthz fails once a write has met a full disk, until there is room again', async () => {
    const { site, other } = await siteWithDatabase();
    await other.query(`${beforeEachDocument("RAISE SQLSTATE '53100';")}
      CREATE TRIGGER hook BEFORE INSERT ON memos FOR EACH ROW EXECUTE FUNCTION hook();`);
    expect((await write(site)).body.detail).toContain('disk is full');
    for (let asked = 0; asked < 2; asked++) expect(await healthOf(site)).toContain('disk is full');
    await other.query('DROP FUNCTION hook CASCADE');
    await expectHealth(site, 'well');
  });
});
