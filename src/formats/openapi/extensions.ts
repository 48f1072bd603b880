// OpenAPI has no member for a price or a rate limit, so operators add `x-` members of their own.
import type { Cursor } from '../../document/claim.ts';
import type { Claims } from '../../document/draft.ts';
import { parentOf } from '../../json/pointer.ts';
import type { ReadContext } from '../format.ts';
import { readSiteFields } from '../own-fields/site-file.ts';
import { subjectOf } from '../own-fields/subjects.ts';
import { operationsOf } from './operations.ts';

/** Each quoted value needs a citation, and a document has room for only so many. */
const MOST_OPERATIONS = 300;

const extensionsOf = (holder: Cursor) => holder.members().filter(({ key }) => key.startsWith('x-'));
const isOnSubject = ({ key, value }: Cursor) => subjectOf(key, value, Infinity, undefined) !== undefined;

export function readExtensions(root: Cursor, context: ReadContext): Claims {
  const speaking = operationsOf(root).filter((operation) => extensionsOf(operation).some(isOnSubject));
  if (speaking.length > MOST_OPERATIONS) {
    const why = `It gives prices or limits for ${speaking.length} operations, and only the first ${MOST_OPERATIONS} were read.`;
    context.unread({
      at: [root.get('paths')],
      why,
      section: 'sells',
      affects: ['sells.offerings.price', 'access.limits'],
    });
  }
  const operations = speaking.slice(0, MOST_OPERATIONS).map(({ pointer }) => pointer);
  const holders = new Set(['', '/info', '/paths', ...operations, ...operations.map(parentOf)]);
  const isLeftOut = ({ key, pointer }: Cursor) =>
    holders.has(parentOf(pointer)) && !holders.has(pointer) && !key.startsWith('x-');
  return readSiteFields(root, context, isLeftOut);
}
