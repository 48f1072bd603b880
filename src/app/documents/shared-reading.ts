// Which reading of an address a visitor gets: a recent one, one under way, a new one, or the latest that will do.
import { hasPrivateQuery } from '../../addresses/query.ts';
import { addressKey } from '../../addresses/typed-address.ts';
import type { DocumentRecord } from '../../document/record.ts';
import type { Probing } from '../../probes/probe.ts';
import { currentDocument } from '../agents/latest.ts';
import type { App } from '../app.ts';
import { isOurRefusal } from '../site/rate-limits.ts';
import { assembleAddress, type AssemblyOptions } from './assemble.ts';
import { withWritingTurn } from './assembly-room.ts';
import { findIfStored } from './find.ts';
import { isCutByChance } from './partial.ts';
import { saveReading } from './save.ts';

interface Reading extends Pick<AssemblyOptions, 'fresh' | 'report'> {
  address: URL;
  probing: Probing;
  readSite: boolean;
}

async function findRecent(app: App, keys: string[]): Promise<DocumentRecord | undefined> {
  const made = await Promise.all(keys.map((key) => app.recent.find(key)));
  const [latest] = made.filter((one) => one !== undefined).sort((a, b) => b.at - a.at);
  if (!latest) return undefined;
  // A link is handed out only while its store is sound.
  await app.store.ping();
  return findIfStored(app, latest.id);
}

/** Documents are shared only between requests that ask for the same. */
const sharingKey = ({ address, probing, readSite }: Reading) =>
  `${probing} ${readSite ? 'site' : 'card'} ${addressKey(address)}`;

function recentFor(app: App, reading: Reading): Promise<DocumentRecord | undefined> {
  // A comparison asks less than a page does, so a page's document will do for it.
  const readings = reading.probing === 'task' ? [reading, { ...reading, probing: 'both' as const }] : [reading];
  return findRecent(app, readings.map(sharingKey));
}

function assembleAndKeep(app: App, client: string, { address, ...options }: Reading): Promise<DocumentRecord> {
  // These are the readings that can be repeated at will. They are counted apart, so they never use up an ordinary one.
  const isRepeatable = options.fresh === true || hasPrivateQuery(address);
  app.limits.chargeAgent(client, `${isRepeatable ? 'fresh' : 'plain'} ${addressKey(address)}`);
  return withWritingTurn((inTurn) =>
    saveReading(app, address, options.probing, assembleAddress(app, address, { ...options, inTurn })),
  );
}

/** Joins an assembly that is under way, or lets others join this one. */
async function assembleShared(app: App, client: string, reading: Reading): Promise<DocumentRecord> {
  const key = sharingKey(reading);
  for (let joined = app.underWay.get(key); joined; joined = app.underWay.get(key)) {
    try {
      return await joined;
    } catch (error) {
      // Another client's limits are not this one's.
      if (!isOurRefusal(error)) throw error;
    }
  }
  const assembling = assembleAndKeep(app, client, reading)
    .then(async (record) => {
      // A ready-made document may be a copy of one of ours, and must not come back as this address's own.
      if (record.origin === 'assembled' && !isCutByChance(record.doc)) await app.recent.note(key, record.id);
      return record;
    })
    .finally(() => app.underWay.delete(key));
  app.underWay.set(key, assembling);
  return assembling;
}

export async function documentFor(app: App, client: string, reading: Reading): Promise<DocumentRecord> {
  const { address, fresh } = reading;
  // Its query string may be one visitor's token, so what it opens is never handed to another.
  if (hasPrivateQuery(address)) return app.limits.inFlight(client, () => assembleAndKeep(app, client, reading));
  const recent = fresh ? undefined : await recentFor(app, reading);
  try {
    return recent ?? (await app.limits.inFlight(client, () => assembleShared(app, client, reading)));
  } catch (error) {
    const earlier = isOurRefusal(error) && !fresh ? await currentDocument(app, address) : undefined;
    if (earlier) return earlier;
    throw error;
  }
}
