import type { Database } from './engine.ts';

export async function insertComparison(db: Database, id: string, json: string): Promise<void> {
  await db
    .insertInto('comparisons')
    .values({ id, json })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function findComparison(db: Database, id: string): Promise<string | undefined> {
  return (await db.selectFrom('comparisons').select('json').where('id', '=', id).executeTakeFirst())?.json;
}
