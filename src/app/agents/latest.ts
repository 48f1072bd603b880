// The last that was read from an address, however it is typed.
import { hasPrivateQuery, publicAddress } from '../../addresses/query.ts';
import { addressKey } from '../../addresses/typed-address.ts';
import type { DocumentRecord } from '../../document/record.ts';
import { isSameEndpoint, type Place, placesFor } from '../../pipeline/places.ts';
import type { Snapshot } from '../../store/history.ts';
import type { App } from '../app.ts';
import { findIfStored } from '../documents/find.ts';
import { isCutByChance, isCutByOptions } from '../documents/partial.ts';
import { followMove, lastReadAt } from './snapshots.ts';

const CURRENT_MS = 24 * 60 * 60 * 1000;
const MOST_PASSED_OVER = 100;

/** Whether its agent was up, and had been asked for everything within the last day. */
export const isCurrent = (snapshot: Snapshot, now: Date): boolean =>
  snapshot.trouble === null && now.getTime() < Date.parse(lastReadAt(snapshot)) + CURRENT_MS;

/** Whether the card at a place is the typed address's own. */
async function isOwn(app: App, { url, isShared }: Place, address: URL): Promise<boolean> {
  if (!isShared) return true;
  const [latest] = await app.store.snapshots(publicAddress(url), 1);
  const access = latest && (await findIfStored(app, latest.document_id))?.doc.sections.access;
  const endpoints = [access, ...(access?.other_addresses ?? [])];
  return endpoints.some((one) => one?.address && isSameEndpoint(one.address, url, address));
}

/** The latest snapshot of the address itself, or else of any that discovery would try for it. */
export async function latestFor(app: App, address: URL): Promise<Snapshot | undefined> {
  if (hasPrivateQuery(address)) return undefined;
  const places = new Map(placesFor(address).flatMap((round) => round.map((one) => [publicAddress(one.url), one])));
  const key = addressKey(address);
  const found = await app.store.latestSnapshots([key, publicAddress(address), ...places.keys()]);
  const isKey = ({ agent_url }: Snapshot) => Number(agent_url === key);
  for (const latest of found.sort((a, b) => isKey(b) - isKey(a) || b.assembled_at.localeCompare(a.assembled_at))) {
    const place = places.get(latest.agent_url);
    const isTyped = isKey(latest) || latest.agent_url === publicAddress(address);
    if (isTyped || (place && (await isOwn(app, place, address)))) return followMove(app, latest);
  }
  return undefined;
}

/** The latest document that any visitor could have been given, if it is current. */
export async function currentDocument(app: App, address: URL): Promise<DocumentRecord | undefined> {
  const latest = await latestFor(app, address);
  if (!latest || !isCurrent(latest, app.now())) return undefined;
  const whole = (await app.store.snapshots(latest.agent_url, MOST_PASSED_OVER)).find(({ read_at }) => read_at === null);
  const record = whole && (await findIfStored(app, whole.document_id));
  return record && !isCutByOptions(record.doc) && !isCutByChance(record.doc) ? record : undefined;
}
