// Putting an agent in the directory, and keeping its entry true.
import { z } from 'zod';
import { gapsOf, missedSources } from '../../changes/gaps.ts';
import { listingOf } from '../../comparison/search-keys.ts';
import type { DocumentRecord } from '../../document/record.ts';
import { hasNote } from '../../document/schema/agentdoc.ts';
import type { Entered } from '../../store/listings.ts';
import type { App } from '../app.ts';
import { findIfStored } from '../documents/find.ts';
import { isCutByOptions } from '../documents/partial.ts';
import { currentDocument } from './latest.ts';
import { DIRECTORY_AGENT, robotsVerdict } from './robots.ts';
import { type Asked, lesserNames, namesOf, type Placed } from './snapshots.ts';

const REFUSALS = {
  not_fetched: "Only a card that this site fetched from its own address can be listed. Give the agent's address.",
  private_address:
    'Its address holds a query parameter that is never stored, or is too long to keep. Give an address without that.',
  another_agent: "No card was found at that address, and this is its host's own. To list that one, give the host.",
  robots_disallowed: `Its site's robots.txt disallows its card for ${DIRECTORY_AGENT}. Only its operator can change that.`,
  robots_unread: "Its site's robots.txt could not be read, and may ask that it not be listed. Try again later.",
};

export const whyNotListed = (code: string): string | undefined => new Map(Object.entries(REFUSALS)).get(code);

export const listingResultSchema = z.object({
  listed: z.boolean(),
  code: z.enum(Object.keys(REFUSALS)).optional(),
  detail: z.string().optional().describe('Why it is not listed, and the remedy.'),
});

export type ListingResult = z.infer<typeof listingResultSchema>;

const refusal = (code: keyof typeof REFUSALS): ListingResult => ({ listed: false, code, detail: REFUSALS[code] });

/** Its endpoint's answer counts for as long as its document is fresh. */
export const enteredAs = ({ doc, id }: DocumentRecord, agentUrl: string): Entered => ({
  ...listingOf(doc, id, agentUrl),
  answersUntil: doc.stale_after,
});

/** Whether our own limits or a visitor's options kept a reading from something that another has. */
const lacksByOurDoing = (reading: DocumentRecord, other: DocumentRecord) =>
  (isCutByOptions(reading.doc) && !isCutByOptions(other.doc)) ||
  [...missedSources(other, reading).values()].includes('ours');

/** Lists the agent that a document is about, and says whether it is now listed. */
export async function listAgent(app: App, record: DocumentRecord): Promise<ListingResult> {
  const { agentUrl, origin, doc } = record;
  if (!agentUrl) return refusal(origin === 'assembled' ? 'private_address' : 'not_fetched');
  if (hasNote(doc, 'card-from-root')) return refusal('another_agent');
  const [snapshot] = await app.store.snapshots(agentUrl, 1);
  const latest =
    snapshot && snapshot.document_id !== record.id ? await findIfStored(app, snapshot.document_id) : undefined;
  const newest = latest?.agentUrl && !lacksByOurDoing(latest, record) ? latest : record;
  const best = (isCutByOptions(newest.doc) && (await currentDocument(app, new URL(agentUrl)))) || newest;
  const url = best.agentUrl ?? agentUrl;
  const verdict = await checkRobots(app, url);
  if (verdict === 'disallowed') return refusal('robots_disallowed');
  const formerUrls = lesserNames(url);
  for (const name of namesOf(url))
    if (!formerUrls.includes(name) && (await app.store.isListed(name))) return { listed: true };
  if (verdict === 'unread') return refusal('robots_unread');
  await app.store.list({ ...enteredAs(best, url), formerUrls });
  app.revision++;
  return { listed: true };
}

/** Takes an agent out of the directory if its site asks for that. */
export async function checkRobots(app: App, agentUrl: string): ReturnType<typeof robotsVerdict> {
  const verdict = await robotsVerdict(app, agentUrl);
  if (verdict !== 'disallowed') return verdict;
  await app.store.unlist(agentUrl);
  app.revision++;
  return verdict;
}

/** What a new reading makes of the listing of an agent that has one. */
export async function listingAfter(
  app: App,
  record: DocumentRecord,
  placed: Placed,
  { isPartial }: Asked,
): Promise<Entered | undefined> {
  const { agentUrl, formerUrls, snapshots } = placed;
  const urls = [agentUrl, ...formerUrls];
  const ids = await Promise.all(urls.map((url) => app.store.listedDocument(url)));
  const listedAt = urls.filter((_, index) => ids[index] !== undefined);
  if (listedAt.length === 0) return undefined;

  const isDisallowed = (await robotsVerdict(app, agentUrl)) === 'disallowed';
  // A redirect from another site does not speak for an agent that is listed in its own right.
  const isForeign =
    ids[0] !== undefined && snapshots.some(({ moved_to }) => moved_to) && snapshots.every(({ moved_to }) => moved_to);
  if (isDisallowed || isForeign) {
    for (const url of isDisallowed ? listedAt : listedAt.slice(1)) await app.store.unlist(url);
    return undefined;
  }
  const isCutShort =
    isPartial ||
    gapsOf(record).some(({ cause }) => cause === 'ours') ||
    record.doc.sources.some((one) => one.is_our_limit);
  const listed = isCutShort ? await findIfStored(app, ids.find(Boolean) ?? '') : undefined;
  const isWeaker = listed !== undefined && lacksByOurDoing(record, listed);
  return isWeaker ? undefined : { ...enteredAs(record, agentUrl), formerUrls };
}
