// From the tree of followed links to flat lists, in an order that does not depend on which answer came first.
import { type Evidence, isObservation, isUsed, type Source } from '../document/evidence.ts';
import { sourceKindOf } from '../formats/index.ts';
import { lookedAt, ourLimitIn, unreadOf } from './context.ts';
import type { Branch } from './follow.ts';

type Collected = Pick<Evidence, 'sources' | 'links' | 'unread' | 'looked'>;

/** The earlier branch that led to the very same thing, if there is one. What a digest commits to always stands alone. */
function earlierTwin({ kind, link, found }: Branch, earlier: Branch[]): Branch | undefined {
  if (link.url === undefined || link.digest !== undefined) return undefined;
  const digestOfUsed = (one: Branch['found']) =>
    one && !isObservation(one) && isUsed(one) ? one.entry.digest : undefined;
  const digest = sourceKindOf(kind)?.isSameWhereverServed ? digestOfUsed(found) : undefined;
  const isSameAddress = (other: Branch) =>
    other.link.url === link.url && (other.found !== undefined || (!found && other.why !== undefined));
  return earlier.find(
    (other) =>
      other.kind === kind && (isSameAddress(other) || (digest !== undefined && digest === digestOfUsed(other.found))),
  );
}

/** Sources that are nearer to the card come first. Each gets its id here. */
export function collect(main: Source, first: Branch[]): Collected {
  const collected: Collected = { sources: [main], links: [], unread: [], looked: [] };
  const [waiting, kept] = [[...first], [] as Branch[]];
  const timesNamed = new Map<string, number>();
  for (const branch of waiting) {
    const { kind, from, link, found, why, miss, next = [] } = branch;
    const twin = earlierTwin(branch, kept);
    collected.links.push({ kind, from, link, found: (twin ?? branch).found });
    if (twin) continue;
    kept.push(branch);
    // A link that could not be read still takes its number, so that an outage does not rename the others.
    const number = (timesNamed.get(link.name) ?? 0) + 1;
    if (found ?? why) timesNamed.set(link.name, number);
    if (why) collected.unread.push({ ...unreadOf(kind, link.url, why, link.affects), ...ourLimitIn(miss) });
    else if (miss && link.url) collected.looked.push(lookedAt(link.url, miss));
    if (!found || isObservation(found)) continue;
    found.id = number === 1 ? link.name : `${link.name}-${number}`;
    collected.sources.push(found);
    waiting.push(...next);
  }
  return collected;
}
