import { type Listing, LISTING_VERSION } from '../comparison/row.ts';
import type { Database } from './engine.ts';

const isListed = async (db: Database, agentUrl: string) => (await findListed(db, agentUrl)) !== undefined;

/** The document that an agent is listed by. */
export async function findListed(db: Database, agentUrl: string): Promise<string | undefined> {
  const found = await db
    .selectFrom('listings')
    .select('document_id')
    .where('agent_url', '=', agentUrl)
    .executeTakeFirst();
  return found?.document_id;
}

export interface Entered extends Listing {
  answersUntil: string;
  /** Addresses that this agent has left, under which it may be listed. */
  formerUrls?: string[];
}

/** An agent that moves takes its place in the directory along, unless it has one at its new address too. */
async function moveListings(db: Database, formerUrls: string[], agentUrl: string): Promise<void> {
  for (const former of formerUrls) {
    if (await isListed(db, agentUrl)) await dropListing(db, former);
    else await db.updateTable('listings').set({ agent_url: agentUrl }).where('agent_url', '=', former).execute();
  }
}

/** An agent keeps its place in the directory when its document is replaced. */
export async function putListing(
  db: Database,
  { row, searchKeys, answersUntil, formerUrls = [] }: Entered,
): Promise<void> {
  await moveListings(db, formerUrls, row.url);
  const latest = {
    document_id: row.id ?? '',
    row: JSON.stringify(row),
    version: LISTING_VERSION,
    answers_until: answersUntil,
  };
  const { seq } = await db
    .insertInto('listings')
    .values({ agent_url: row.url, ...latest })
    .onConflict((conflict) => conflict.column('agent_url').doUpdateSet(latest))
    .returning('seq')
    .executeTakeFirstOrThrow();
  await db.deleteFrom('listing_terms').where('listing', '=', seq).execute();
  if (searchKeys.length > 0)
    await db
      .insertInto('listing_terms')
      .values(searchKeys.map((key) => ({ term: key, listing: seq })))
      .execute();
}

export async function endAnswer(db: Database, agentUrl: string, at: string): Promise<void> {
  await db.updateTable('listings').set({ answers_until: at }).where('agent_url', '=', agentUrl).execute();
}

/** The next listings, after `after`, that another version derived. */
export const findOutdatedListings = (db: Database, after: number, limit: number) =>
  db
    .selectFrom('listings')
    .select(['seq', 'agent_url', 'document_id', 'answers_until'])
    .where('seq', '>', after)
    .where('version', '!=', LISTING_VERSION)
    .orderBy('seq')
    .limit(limit)
    .execute();

/** With `documentId`, only if the agent is listed by that document. */
export async function dropListing(db: Database, agentUrl: string, documentId?: string): Promise<void> {
  const dropped = await db
    .deleteFrom('listings')
    .where('agent_url', '=', agentUrl)
    .$if(documentId !== undefined, (query) => query.where('document_id', '=', documentId ?? ''))
    .returning('seq')
    .execute();
  for (const { seq } of dropped) await db.deleteFrom('listing_terms').where('listing', '=', seq).execute();
}
