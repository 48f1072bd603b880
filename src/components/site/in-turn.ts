import { pacer } from '../../model/pacer.ts';

/** Like `map`, for a list of any length: Astro renders one item before it asks for the next, and others get their turn. */
export async function* inTurn<Item>(items: Item[], render: (item: Item) => unknown): AsyncGenerator {
  const breathe = pacer();
  for (const item of items) {
    yield render(item);
    await breathe();
  }
}
