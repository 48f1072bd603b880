// Which addresses' histories a reading belongs in. An address's history is what that address led to, so it follows its
// agent wherever that goes, and whoever controls one address can add nothing to the history of another.
import { publicAddress, publicQuery } from '../../addresses/query.ts';
import { addressKey, FILES, isCardFile, WELL_KNOWN } from '../../addresses/typed-address.ts';
import { isSameSite } from '../../addresses/web-address.ts';
import { CARD } from '../../document/evidence.ts';
import type { DocumentRecord } from '../../document/record.ts';
import { hasNote } from '../../document/schema/agentdoc.ts';
import { isMiss } from '../../net/retrieve.ts';
import { lookAt } from '../../pipeline/look.ts';
import { STAND_INS } from '../../pipeline/places.ts';
import type { Snapshot } from '../../store/history.ts';
import type { App } from '../app.ts';
import { gatherContextFor, LONGEST_AGENT_URL } from '../documents/assemble.ts';

/** The most snapshots that one history takes over from another at once. */
const MOST_COPIED = 1000;

/** The files in one folder that may describe one agent, the best first. */
export function namesOf(agentUrl: string): string[] {
  const url = new URL(agentUrl);
  const files = [FILES.card, FILES.olderCard, ...STAND_INS.keys()];
  const file = files.find((one) => url.pathname.endsWith(`/${one}`));
  if (!file && url.pathname !== '/') return [agentUrl];
  const folder = file ? url.pathname.slice(0, -file.length) : WELL_KNOWN;
  // A host that has none of these files may itself be an endpoint that describes itself.
  const paths = [...files.map((one) => folder + one), ...(folder === WELL_KNOWN ? ['/'] : [])];
  const query = publicQuery(url.searchParams);
  return paths.map((path) => url.origin + path + query);
}

/** A file takes over from these, even while they are still served. */
export function lesserNames(agentUrl: string): string[] {
  const names = namesOf(agentUrl);
  return names.slice(names.indexOf(agentUrl) + 1);
}

export const lastReadAt = ({ read_at, assembled_at }: Snapshot): string => read_at ?? assembled_at;

/** Copies of snapshots, newest first, as they would go on from `latest` in the history of `agent_url`. */
function continuing(agent_url: string, latest: Snapshot | undefined, snapshots: Snapshot[]): Snapshot[] {
  return snapshots.toReversed().map((snapshot, index) => {
    const servedBy = snapshot.moved_to ?? snapshot.agent_url;
    return {
      ...snapshot,
      agent_url,
      ordinal: (latest?.ordinal ?? 0) + index + 1,
      moved_to: servedBy === agent_url ? null : servedBy,
      read_at: latest ? lastReadAt(latest) : snapshot.read_at,
    };
  });
}

/** Takes in what has since been read at the address that this one leads to. Gives the latest snapshot. */
export async function followMove(app: App, latest: Snapshot): Promise<Snapshot> {
  const { agent_url, moved_to, assembled_at } = latest;
  const [newest] = moved_to === null ? [] : await app.store.snapshots(moved_to, 1);
  if (!newest || newest.assembled_at <= assembled_at) return latest;
  const theirs = await app.store.snapshots(newest.agent_url, MOST_COPIED);
  const since = theirs.filter((one) => one.assembled_at > assembled_at);
  await app.store.append(continuing(agent_url, latest, since));
  return (await app.store.latestSnapshots([agent_url]))[0] ?? latest;
}

/** A site may go on serving its card's older file, which then keeps a history of its own. */
async function isStillServed(app: App, agentUrl: string): Promise<boolean> {
  // This is part of a reading that has been let in, and a history must not depend on what is left of an allowance.
  const found = await lookAt(gatherContextFor({ ...app, limits: undefined }), new URL(agentUrl));
  return isMiss(found) ? found.cause !== 'absent' : found.is.kind === 'card' && publicAddress(found.url) === agentUrl;
}

export interface Asked {
  address: URL;
  /** A visitor left out the probes or the site. */
  isPartial: boolean;
}

export interface Placed {
  /** A file that stands in for a card which has a history belongs to that card's agent. */
  agentUrl: string;
  snapshots: Snapshot[];
  /** Other addresses that had a history, and now lead to this agent. */
  formerUrls: string[];
  /** Whether any of them had been read before. */
  isKnown: boolean;
}

export async function placeReading(
  app: App,
  { id, doc }: DocumentRecord,
  servedBy: string,
  asked: Asked,
): Promise<Placed> {
  const [main] = doc.sources;
  const redirecting = main?.requested_url && main.requested_url.length <= LONGEST_AGENT_URL ? [main.requested_url] : [];
  const typed = hasNote(doc, 'card-from-root') ? [] : [addressKey(asked.address)];
  const names = namesOf(servedBy);
  const found = await app.store.latestSnapshots([...names, ...redirecting.flatMap(namesOf), ...typed]);
  const latestAt = new Map(found.map((snapshot) => [snapshot.agent_url, snapshot]));
  const hadCard = (url: string) => latestAt.has(url) && isCardFile(new URL(url));
  const agentUrl = (main?.kind === CARD ? undefined : names.find(hadCard)) ?? servedBy;

  // A stranger's redirect may open a history that is empty, as any visitor may, and can add to none.
  const isFromElsewhere = redirecting.some((url) => !isSameSite(new URL(url), new URL(agentUrl)));
  const own = isFromElsewhere && names.some((url) => latestAt.has(url)) ? [] : [agentUrl];
  const entered = new Set([...own, ...redirecting, ...typed.filter((url) => latestAt.has(url))]);
  const snapshots: Snapshot[] = [];
  for (const agent_url of entered) {
    const known = latestAt.get(agent_url);
    const earlierName = known ? undefined : namesOf(agent_url).find((url) => latestAt.has(url));
    const hasLeft = earlierName !== undefined && !(await isStillServed(app, earlierName));
    if (hasLeft) entered.add(earlierName);
    if (earlierName && (hasLeft || lesserNames(agent_url).includes(earlierName)))
      snapshots.push(...continuing(agent_url, undefined, await app.store.snapshots(earlierName, MOST_COPIED)));
    const latest = known ? await followMove(app, known) : snapshots.findLast((one) => one.agent_url === agent_url);
    if (latest?.document_id === id) continue;
    snapshots.push({
      agent_url,
      ordinal: (latest?.ordinal ?? 0) + 1,
      document_id: id,
      assembled_at: doc.assembled_at,
      trouble: null,
      moved_to: agent_url === agentUrl ? null : agentUrl,
      read_at: asked.isPartial && latest ? lastReadAt(latest) : null,
    });
  }
  const formerUrls = [...latestAt.keys()].filter(
    (url) => url !== agentUrl && (entered.has(url) || lesserNames(agentUrl).includes(url)),
  );
  return { agentUrl, snapshots, formerUrls, isKnown: found.length > 0 };
}
