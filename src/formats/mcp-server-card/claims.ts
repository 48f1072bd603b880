import type { Cursor } from '../../document/claim.ts';
import type { Claims } from '../../document/draft.ts';
import { readSchemes, statedSchemes } from '../a2a/schemes.ts';
import type { ReadContext } from '../format.ts';
import { readSiteFields } from '../own-fields/site-file.ts';

/** Server cards write their credentials in the ways that agent cards do. */
export function readServerCard(card: Cursor, context: ReadContext): Claims {
  const own = readSiteFields(card, context);
  return { ...own, access: { ...own.access, schemes: statedSchemes(readSchemes(card), context).schemes } };
}
