// An operator's own fields in a file of the agent's site.
import type { Cursor } from '../../document/claim.ts';
import type { Claims } from '../../document/draft.ts';
import { plainOf } from '../../document/merge.ts';
import { isZero } from '../../quantities/decimals.ts';
import { fieldsOf, readPrices } from '../../quantities/index.ts';
import { price } from '../../topics/price.ts';
import type { ReadContext } from '../format.ts';
import { readOwnFields, remarkOn } from './index.ts';

export function readSiteFields(root: Cursor, context: ReadContext, isLeftOut?: (at: Cursor) => boolean): Claims {
  const { claims } = readOwnFields(root, [], context, isLeftOut);
  const pairs = claims.sells?.own_words?.price;
  const { values } = readPrices(fieldsOf(plainOf(pairs), ''));
  const isFreeInPart = values.every(({ amount, offering }) => isZero(amount) && offering !== undefined);
  if (!isFreeInPart) return claims;
  // A file that marks only its free parts, such as a health check, has not said what the work costs.
  const remarks = values.map(({ at, offering }) => ({ at, name: `Price of ${offering ?? ''}`, children: [] }));
  remarkOn(price, pairs, remarks, context);
  return { ...claims, sells: undefined };
}
