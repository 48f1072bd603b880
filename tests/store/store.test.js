// The store's contract, which both engines keep.
import { join } from 'node:path';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test } from 'vitest';
import { digestOf, shortId } from '../../src/crypto/canonical.ts';
import { openEngine } from '../../src/store/open.ts';
import { createStore } from '../../src/store/store.ts';
import { testFolder } from '../support/helpers.js';
import { lacksPostgres, usePostgres } from '../support/postgres.js';

const postgres = usePostgres();
const AGENT = 'https://agent.test/.well-known/agent-card.json';

const source = (id, content) => ({ id, digest: digestOf(content), bytes: Buffer.from(content) });
function documentOf(name, members) {
  const json = JSON.stringify({ name });
  return { id: shortId(json), json, origin: 'assembled', agentUrl: AGENT, sources: [], ...members };
}
const snapshotOf = ({ id }, ordinal) => ({
  agent_url: AGENT,
  ordinal,
  document_id: id,
  assembled_at: '2026-01-01T00:00:00Z',
  trouble: null,
  moved_to: null,
  read_at: null,
});
const listingOf = (url, searchKeys, id = 'a') => ({ row: { url, id }, searchKeys, answersUntil: '2026-01-08' });
const urlsOf = (found) => found.map(({ row }) => row.url);

describe.for([
  { engine: 'SQLite', newLocation: () => join(testFolder(), 'store.sqlite') },
  { engine: 'PostgreSQL', newLocation: () => postgres.newDatabase(), skip: lacksPostgres },
])('$engine', ({ newLocation, skip }) => {
  const it = test.skipIf(skip);
  async function open({ location, maxBytes = Infinity } = {}) {
    const engine = await openEngine(location ?? (await newLocation()));
    onTestFinished(() => engine.db.destroy());
    return { ...createStore(engine, maxBytes), db: engine.db };
  }
  const blobsIn = async ({ db }) =>
    (await db.selectFrom('blobs').select('digest').execute()).map(({ digest }) => digest);

  it('gives back a document and its sources byte for byte, after reopening', async () => {
    const location = await newLocation();
    const sources = [source('a\0"/', Buffer.from([0, 255, 254, 10])), source('card', '\ufeff{}'), source('empty', '')];
    const saved = documentOf('潮\0\u202e😀\\', { sources });
    expect(await (await open({ location })).save(saved)).toBe('created');

    const store = await open({ location });
    expect(await store.find(saved.id)).toEqual({
      id: saved.id,
      json: saved.json,
      origin: 'assembled',
      agentUrl: AGENT,
    });
    expect((await store.sources(saved.id)).map((one) => ({ ...one, bytes: Buffer.from(one.bytes) }))).toEqual(sources);
    expect(await store.sources(saved.id, sources[0].id)).toHaveLength(1);
    expect(await store.find(shortId('other'))).toBeUndefined();
  });

  it('lets the first comer decide what a document is', async () => {
    const store = await open();
    const saved = documentOf('one');
    await store.save(saved);
    expect(await store.save({ ...saved, origin: 'supplied', json: '{}', agentUrl: undefined })).toBe('known');
    expect(await store.find(saved.id)).toMatchObject({ origin: 'assembled', json: saved.json, agentUrl: AGENT });
  });

  it('keeps bytes once, and removes only those that nothing else holds', async () => {
    const store = await open();
    const [shared, own] = [source('list', 'shared'), source('card', 'own')];
    const [first, second] = [documentOf('one', { sources: [own, shared] }), documentOf('two', { sources: [shared] })];
    await store.save(first, { snapshots: [snapshotOf(first, 1)], listing: listingOf(AGENT, ['x'], first.id) });
    await store.save(second);
    expect(await blobsIn(store)).toHaveLength(2);

    await store.remove(first);
    expect(await blobsIn(store)).toEqual([shared.digest]);
    expect(await store.save(first, { snapshots: [snapshotOf(first, 1)] })).toBe('removed');
    expect(await store.find(first.id)).toBe('removed');
    expect([await store.sources(first.id), await store.snapshots(AGENT, 9), await store.search(['x'], 0, 9)]).toEqual([
      [],
      [],
      [],
    ]);
  });

  it('never loses a source to a removal through another connection', async () => {
    const location = await newLocation();
    const one = await open({ location });
    // Two SQLite connections in one thread would wait on each other.
    const other = location.startsWith('postgres') ? await open({ location }) : one;
    for (let round = 0; round < 20; round++) {
      const sources = [source('card', `bytes ${round}`)];
      const [old, fresh] = [documentOf(`old ${round}`, { sources }), documentOf(`new ${round}`, { sources })];
      await one.save(old);
      await Promise.all([one.remove(old), other.save(fresh)]);
      expect(await one.sources(fresh.id)).toHaveLength(1);
    }
  });

  it('pages history newest first, and gives each place to one document', async () => {
    const store = await open();
    const docs = [1, 2, 3, 4, 5, 6].map((name) => documentOf(name));
    for (const [index, doc] of docs.entries()) await store.save(doc, { snapshots: [snapshotOf(doc, index + 1)] });
    const late = documentOf('late');
    expect(await store.save(late, { snapshots: [snapshotOf(late, 6)], listing: listingOf(AGENT, []) })).toBe(
      'overtaken',
    );
    expect(await store.isListed(AGENT)).toBe(false);

    expect((await store.snapshots(AGENT, 2)).map(({ document_id }) => document_id)).toEqual([docs[5].id, docs[4].id]);
    expect((await store.snapshots(AGENT, 9, 3)).map(({ ordinal }) => ordinal)).toEqual([2, 1]);
    expect(await store.snapshots(AGENT, 9, 10 ** 14)).toHaveLength(6);
  });

  it('keeps what is derived from a history only from whoever saw it last, and never after a removal', async () => {
    const store = await open();
    const saved = documentOf('one');
    await store.save(saved, { snapshots: [snapshotOf(saved, 1)] });
    const at = (ordinal, version = '1') => ({ agent_url: AGENT, version, ordinal });
    const run = (ordinal, json) => ({ agent_url: AGENT, ordinal, at: '2026', json });
    const held = async () => (await store.runs([AGENT], 9)).map(({ json }) => json);
    expect(await store.extendTimeline(undefined, at(1), [run(1, 'a')])).toBe(true);
    expect(await store.extendTimeline(undefined, at(1), [run(1, 'late')])).toBe(false);
    expect(await store.extendTimeline(at(1), at(3), [run(1, 'longer'), run(3, 'b')])).toBe(true);
    expect([await held(), (await store.runAt(AGENT, 2)).json]).toEqual([['b', 'longer'], 'longer']);
    expect(await store.extendTimeline(at(3), at(1, '2'), [run(1, 'again')])).toBe(true);
    expect(await held()).toEqual(['again']);

    await store.remove(saved);
    for (const from of [undefined, at(1, '2')])
      expect(await store.extendTimeline(from, at(2, '2'), [run(2, 'stale')])).toBe(false);
    expect(await held()).toEqual([]);
  });

  it('finds listings that have every term, in the order first listed', async () => {
    const store = await open();
    const numbers = Array.from({ length: 450 }, (_, index) => index + 1);
    const searchKeysOf = (number) => ['all', ...[2, 3, 150].filter((by) => number % by === 0).map((by) => `by ${by}`)];
    for (const number of numbers) await store.list(listingOf(String(number), searchKeysOf(number)));
    expect(urlsOf(await store.search(['all', 'by 150', 'by 2'], 0, 9))).toEqual(['150', '300', '450']);
    const page = await store.search(['by 2', 'by 3'], 0, 2);
    expect(urlsOf([...page, ...(await store.search(['by 2', 'by 3'], page[1].seq, 2))])).toEqual([
      '6',
      '12',
      '18',
      '24',
    ]);
    expect(await store.search(['all', "%_'"], 0, 9)).toEqual([]);

    await store.list(listingOf('2', ['changed']));
    expect(urlsOf(await store.search([], 0, 3))).toEqual(['1', '2', '3']);
    expect(urlsOf(await store.search(['by 2'], 0, 1))).toEqual(['4']);
  });

  it('gives an entry to one caller until it expires', async () => {
    const { expiringEntries } = await open();
    const at = (seconds) => new Date(seconds * 1000);
    const reserved = await Promise.all([1, 2, 3].map(() => expiringEntries.reserve('key\0', at(60), at(0))));
    expect(reserved.filter(Boolean)).toHaveLength(1);
    await expiringEntries.record('key\0', 'seen');
    expect([await expiringEntries.recall('key\0', at(59)), await expiringEntries.recall('key\0', at(60))]).toEqual([
      'seen',
      undefined,
    ]);
    expect(await expiringEntries.reserve('key\0', at(120), at(60))).toBe(true);
    await expiringEntries.replace('key\0', 'again', at(200), at(61));
    expect(await expiringEntries.recall('key\0', at(199))).toBe('again');
  });

  it('keeps comparisons and keys', async () => {
    const store = await open();
    await Promise.all([
      store.saveComparison('c', '[1]'),
      store.saveComparison('c', '[2]'),
      store.addKey('K'),
      store.addKey('K'),
    ]);
    expect([await store.findComparison('c'), await store.findComparison('d'), await store.keys()]).toEqual([
      '[1]',
      undefined,
      ['K'],
    ]);
  });

  it('fails a faulty write whole, and not its neighbours', async () => {
    const store = await open();
    const [sound, faulty] = [documentOf('sound'), documentOf('faulty')];
    const outcomes = await Promise.allSettled([
      store.save(sound),
      store.save(faulty, { snapshots: [snapshotOf(faulty, null)] }),
    ]);
    expect(outcomes).toMatchObject([{ value: 'created' }, { reason: { status: 503 } }]);
    expect(await store.find(faulty.id)).toBeUndefined();
  });

  it('reads and removes when it is full, and does not write', async () => {
    const location = await newLocation();
    const saved = documentOf('one');
    await (await open({ location })).save(saved);
    const full = await open({ location, maxBytes: 1 });
    await expect(full.save(documentOf('two'))).rejects.toMatchObject({
      status: 503,
      message: expect.stringContaining('AGENTDOC_MAX_STORE'),
    });
    expect(await full.find(saved.id)).toMatchObject({ json: saved.json });
    await full.remove(saved);
    expect(await full.find(saved.id)).toBe('removed');
  });

  it('will not open what a newer version wrote', async () => {
    const location = await newLocation();
    await sql`INSERT INTO kysely_migration VALUES ('999-later', '2099-01-01T00:00:00.000Z')`.execute(
      (await open({ location })).db,
    );
    await expect(openEngine(location)).rejects.toThrow('newer version');
  });
});
