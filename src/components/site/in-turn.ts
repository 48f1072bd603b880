import { yieldToEventLoop } from '../../runtime/event-loop.ts';

const BATCH_SIZE = 100;

/** Astro renders one batch before it asks for the next, and others get their turn. A lone batch needs none of that. */
export function batchesInTurn<Item>(batches: Generator<Item[], void>, render: (item: Item) => unknown): unknown {
  const [first, second] = [batches.next().value ?? [], batches.next().value];
  if (!second) return first.map(render);
  return (async function* () {
    for (const some of [[first, second], batches]) {
      for (const batch of some) {
        yield batch.map(render);
        await yieldToEventLoop();
      }
    }
  })();
}

function* batchesOf<Item>(items: Item[]): Generator<Item[], void> {
  for (let start = 0; start < items.length; start += BATCH_SIZE) yield items.slice(start, start + BATCH_SIZE);
}

/** Like `map`, for a list of any length. */
export const inTurn = <Item>(items: Item[], render: (item: Item) => unknown): unknown =>
  batchesInTurn(batchesOf(items), render);
