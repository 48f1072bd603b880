import { breathe } from '../../model/breathe.ts';

/** Like `map`, for a list of any length: Astro renders one batch before it asks for the next, and others get their turn. */
export async function* inTurn<Item>(items: Item[], render: (item: Item) => unknown, batchSize = 100): AsyncGenerator {
  for (let start = 0; start < items.length; start += batchSize) {
    yield items.slice(start, start + batchSize).map(render);
    await breathe();
  }
}
