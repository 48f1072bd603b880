/** The first item with each key, in their order. */
export const distinctBy = <Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] =>
  [...Map.groupBy(items, keyOf).values()].flatMap((same) => same.slice(0, 1));
