// What changed between two documents, by meaning. One edit is one change.
import { pathInWords } from '../formats/silences.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { counted, inWords } from '../words/text.ts';
import type { Change } from './change.ts';
import { sharedEdit, withoutConsequences } from './consequences.ts';
import { type Difference, differences, type Statement } from './meaning.ts';
import { createOutageTest, newlyUnread } from './outages.ts';
import { type Compared, type Side, sideOf, type Sides } from './side.ts';

const isLeftover = ({ path }: Change) => /(^|\.)also_stated\./.test(path);
const isWithdrawn = (change: Change) => change.change === 'removed' && !isLeftover(change);

/** A change takes the place of the first of these that it meets. */
const ORDER: ((change: Change) => boolean)[] = [
  (change) => isWithdrawn(change) && change.path.startsWith('handling.'),
  isWithdrawn,
  ({ path }) => path.startsWith('signature.'),
  ({ path }) => /^access\.(address|other_addresses)/.test(path),
  ({ path }) => /^sells\.(menu|.*\.(price|other_terms)(\.|$))/.test(path),
  ({ path }) => path.startsWith('handling.'),
  (change) => !isLeftover(change) && change.unread !== 'after',
  ({ unread }) => unread === 'after',
  isLeftover,
];
const placeOf = (change: Change) => ORDER.findIndex((meets) => meets(change));

function describe(keys: string[]): string {
  const [section] = keys;
  const terms = keys.slice(0, 3).find((key) => /^https?:/.test(key));
  if (terms && (section === 'handling' || section === 'terms'))
    return `${describe(keys.filter((key) => key !== terms))}, under ${terms}`;
  const telling = keys.filter((key) => !/^(sells|offerings|own_words|interfaces|exchanges|identity)$/.test(key));
  return pathInWords(keys.join('.')) ?? (telling.length > 0 ? telling : keys).map(inWords).join(' › ');
}

const citedIn = ({ cite }: Side, statement: Statement | undefined) =>
  statement && { at: statement.at, ...cite(statement.at)[0] };

function kindOf({ before, after }: Difference): Change['change'] {
  if (before && after) return 'changed';
  return before ? 'removed' : 'added';
}

function changeOf(difference: Difference, sides: Sides, wasUnread: boolean): Change {
  const { keys, before, after } = difference;
  return {
    path: keys.join('.'),
    change: kindOf(difference),
    what: describe(keys),
    before: before?.value,
    after: after?.value,
    before_cited: citedIn(sides.before, before),
    after_cited: citedIn(sides.after, after),
    unread: wasUnread ? 'before' : undefined,
  };
}

export async function diffDocuments(earlier: Compared, later: Compared): Promise<Change[]> {
  const before = sideOf(earlier, later);
  await yieldToEventLoop();
  const sides = { before, after: sideOf(later, earlier) };
  await yieldToEventLoop();
  const found = [...differences(sides.before.meaning, sides.after.meaning)];
  const unread = newlyUnread(earlier.doc, later.doc);
  if (found.length === 0) return unread;

  await yieldToEventLoop();
  const outageOf = createOutageTest(sides);
  const edits = new Map<unknown, { change: Change; others: number }>();
  for (const difference of withoutConsequences(found, sides)) {
    await yieldToEventLoop();
    const outage = outageOf(difference);
    if (outage === 'lost') continue;
    const edit = sharedEdit(difference, sides) ?? difference;
    const known = edits.get(edit);
    if (known) known.others++;
    else edits.set(edit, { change: changeOf(difference, sides, outage === 'regained'), others: 0 });
  }
  const changes = [...edits.values()].map(({ change, others }) =>
    others === 0
      ? change
      : { ...change, what: `${change.what}, and the same for ${counted(others, 'other offering')}` },
  );
  const byPlace = Map.groupBy([...unread, ...changes], placeOf);
  return ORDER.flatMap((_, place) => byPlace.get(place) ?? []);
}
