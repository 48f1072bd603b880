// OpenAPI has no member for a price or a rate limit, so operators add `x-` members of their own.
import type { Cursor } from '../../document/claim.ts';
import type { Claims } from '../../document/draft.ts';
import { leavesOf, parentOf } from '../../json/pointer.ts';
import type { ReadContext } from '../format.ts';
import { readSiteFields } from '../own-fields/site-file.ts';
import { subjectOf } from '../own-fields/subjects.ts';
import { operationsOf } from './operations.ts';

/** Each quoted value needs a citation, and a document has room for only so many. */
const MOST_VALUES = 2000;

const extensionsOf = (holder: Cursor) => holder.members().filter(({ key }) => key.startsWith('x-'));
const isOnSubject = ({ key, value }: Cursor) => subjectOf(key, value, Infinity, undefined) !== undefined;

/** The pointers of as many extensions as fit, and whether one that speaks to a question was left out. */
function chooseExtensions(root: Cursor): { chosen: string[]; isPartial: boolean } {
  const chosen: string[] = [];
  let room = MOST_VALUES;
  for (const holder of [root, root.get('info'), ...operationsOf(root)]) {
    const extensions = extensionsOf(holder);
    const isOperation = holder.pointer.startsWith('/paths/');
    if (isOperation && !extensions.some(isOnSubject)) continue;
    for (const extension of extensions) {
      // Quoting one also takes the names that lead to it.
      const size = leavesOf(extension.value).length + 3;
      if (size > room && isOnSubject(extension)) return { chosen, isPartial: true };
      if (size > room) continue;
      room -= size;
      chosen.push(extension.pointer);
    }
  }
  return { chosen, isPartial: false };
}

export function readExtensions(root: Cursor, context: ReadContext): Claims {
  const { chosen, isPartial } = chooseExtensions(root);
  if (isPartial) {
    const why = 'It gives more prices or limits than a document can quote, so only the first were read.';
    context.unread({ at: [root], why, section: 'sells', affects: ['sells.offerings.price', 'access.limits'] });
  }
  const holders = new Set(['']);
  for (const pointer of chosen) for (let above = parentOf(pointer); above; above = parentOf(above)) holders.add(above);
  const wanted = new Set([...holders, ...chosen]);
  return readSiteFields(root, context, ({ pointer }) => holders.has(parentOf(pointer)) && !wanted.has(pointer));
}
