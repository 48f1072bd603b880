// A run as a page and a feed both put it.
import { counted } from '../../words/text.ts';
import type { Run } from './timeline.ts';

export function headlineOf({ since, trouble, isBack, hasMoved, isReadableAgain, total, worse }: Run): string {
  if (!since) return 'First seen';
  if (trouble !== undefined) return 'Down, so nothing could be read';
  const event = isBack ? 'Back' : hasMoved ? 'Moved' : isReadableAgain && total === 0 ? 'Readable again' : undefined;
  const forWorse = worse === 0 ? '' : total === 1 ? ' for the worse' : `, ${worse} for the worse`;
  const changes = total > 0 ? counted(total, 'change') + forWorse : 'no change';
  return event ? `${event}, with ${changes}` : changes;
}

/** Its diff, from before any outage that it ends, or else its document. */
export function linkTo({ since, first, changes }: Run): string {
  const from = changes.find(({ before_id }) => before_id)?.before_id ?? since;
  return from && changes.length > 0 ? `/diff?from=${from}&to=${first.id}` : `/d/${first.id}`;
}
