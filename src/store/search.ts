// Finds listings by their search keys.
import type { AgentRow } from '../comparison/row.ts';
import type { Database } from './engine.ts';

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
function listingsWith(
  db: Database,
  lead: string,
  others: string[],
  after: number,
  limit: number,
  answeringAt?: string,
) {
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
  if (answeringAt !== undefined) {
    matches = matches.where((within) =>
      within.exists(
        within
          .selectFrom('listings')
          .select('seq')
          .whereRef('seq', '=', 'lead.listing')
          .where('answers_until', '>', answeringAt),
      ),
    );
  }
  return matches.orderBy('lead.listing').limit(limit);
}

/** Listings that have every key, in the order in which they were first listed. With `answeringAt`, their answer counts then. */
export async function searchListings(
  db: Database,
  keys: string[],
  after: number,
  limit: number,
  answeringAt?: string,
): Promise<{ seq: number; row: AgentRow; answersUntil: string }[]> {
  const [rarest, ...others] = await byRarity(db, [...new Set(keys)], after);
  const all = db.selectFrom('listings').select(['seq', 'row', 'answers_until']).orderBy('seq');
  const page =
    rarest === undefined
      ? all.where('seq', '>', after).limit(limit)
      : all.where('seq', 'in', listingsWith(db, rarest, others, after, limit, answeringAt));
  return (await page.execute()).map(({ seq, row, answers_until }) => ({
    seq,
    row: JSON.parse(row) as AgentRow,
    answersUntil: answers_until,
  }));
}
