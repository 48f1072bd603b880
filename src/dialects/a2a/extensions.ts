import type { Cursor } from '../../model/claim.ts';

/** Under `capabilities`, or at the top level where some cards put them. */
export const extensionsOf = (card: Cursor): Cursor[] => [
  ...card.get('capabilities').get('extensions').items(),
  ...card.get('extensions').items(),
];

/** The parameters of each extension with this URI, whether it is listed or is the key of a map. */
export const paramsOf = (card: Cursor, uri: string): Cursor[] => [
  ...extensionsOf(card)
    .filter((extension) => extension.get('uri').value === uri)
    .map((extension) => extension.get('params')),
  ...card
    .get('extensions')
    .members()
    .filter(({ key }) => key === uri)
    .map((entry) => (entry.get('params').exists ? entry.get('params') : entry)),
];
