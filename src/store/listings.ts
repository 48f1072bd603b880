import { type AgentRow, type Listing, LISTING_VERSION } from '../comparison/row.ts';
import type { Database } from './engine.ts';

export async function isListed(db: Database, agentUrl: string): Promise<boolean> {
  return (
    (await db.selectFrom('listings').select('seq').where('agent_url', '=', agentUrl).executeTakeFirst()) !== undefined
  );
}

/** An agent keeps its place in the directory when its document is replaced. */
export async function putListing(db: Database, { row, searchKeys }: Listing): Promise<void> {
  const latest = { document_id: row.id ?? '', row: JSON.stringify(row), version: LISTING_VERSION };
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

/** The next listings, after `after`, that another version derived. */
export const findOutdatedListings = (db: Database, after: number, limit: number) =>
  db
    .selectFrom('listings')
    .select(['seq', 'agent_url', 'document_id'])
    .where('seq', '>', after)
    .where('version', '!=', LISTING_VERSION)
    .orderBy('seq')
    .limit(limit)
    .execute();

export async function dropListing(db: Database, agentUrl: string, documentId: string): Promise<void> {
  const dropped = await db
    .deleteFrom('listings')
    .where('agent_url', '=', agentUrl)
    .where('document_id', '=', documentId)
    .returning('seq')
    .execute();
  for (const { seq } of dropped) await db.deleteFrom('listing_terms').where('listing', '=', seq).execute();
}

const SAMPLE = 200;

/** Rarest first. A key whose 200th listing comes later is rarer, and finding that out does not grow with the store. */
async function byRarity(db: Database, keys: string[], after: number): Promise<string[]> {
  const reach = new Map<string, number>();
  for (const key of keys.length > 1 ? keys : []) {
    const sample = db
      .selectFrom('listing_terms')
      .select('listing')
      .where('term', '=', key)
      .where('listing', '>', after)
      .orderBy('listing')
      .limit(SAMPLE);
    const { count, last } = await db
      .selectFrom(sample.as('sample'))
      .select(({ fn }) => [fn.countAll<number>().as('count'), fn.max('listing').as('last')])
      .executeTakeFirstOrThrow();
    reach.set(key, count < SAMPLE ? Number.MAX_SAFE_INTEGER - count : last);
  }
  return keys.toSorted((a, b) => (reach.get(b) ?? 0) - (reach.get(a) ?? 0));
}

/** Walks the first key's listings, and looks each up under the others. */
function listingsWith(db: Database, lead: string, others: string[], after: number, limit: number) {
  let matches = db
    .selectFrom('listing_terms as lead')
    .select('lead.listing')
    .where('lead.term', '=', lead)
    .where('lead.listing', '>', after);
  for (const key of others) {
    matches = matches.where((within) =>
      within.exists(
        within
          .selectFrom('listing_terms')
          .select('listing')
          .where('term', '=', key)
          .whereRef('listing', '=', 'lead.listing'),
      ),
    );
  }
  return matches.orderBy('lead.listing').limit(limit);
}

/** Listings that have every key, in the order in which they were first listed. */
export async function searchListings(
  db: Database,
  keys: string[],
  after: number,
  limit: number,
): Promise<{ seq: number; row: AgentRow }[]> {
  const [rarest, ...others] = await byRarity(db, [...new Set(keys)], after);
  const all = db.selectFrom('listings').select(['seq', 'row']).orderBy('seq');
  const page =
    rarest === undefined
      ? all.where('seq', '>', after).limit(limit)
      : all.where('seq', 'in', listingsWith(db, rarest, others, after, limit));
  return (await page.execute()).map(({ seq, row }) => ({ seq, row: JSON.parse(row) as AgentRow }));
}
