import type { Cursor } from '../../document/claim.ts';

/** Under `capabilities`, or at the top level where some cards put them. */
const listsOf = (card: Cursor) => [card.get('capabilities').get('extensions'), card.get('extensions')];

export const extensionsOf = (card: Cursor): Cursor[] => listsOf(card).flatMap((list) => list.items());

/** The parameters of each extension with this URI, whether it is listed, only named, or the key of a map. */
export const paramsOf = (card: Cursor, uri: string): Cursor[] => [
  ...extensionsOf(card)
    .filter((extension) => (extension.get('uri').value ?? extension.value) === uri)
    .map((extension) => extension.get('params')),
  ...listsOf(card)
    .flatMap((map) => map.members())
    .filter(({ key }) => key === uri)
    .map((entry) => (entry.get('params').exists ? entry.get('params') : entry)),
];
