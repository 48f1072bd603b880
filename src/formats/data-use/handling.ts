// The members that a data-use declaration shares with the confidentiality clause of signed terms, Agent SoW §5.11.
import { z } from 'zod';
import type { Cursor } from '../../document/claim.ts';
import { isStated, itemsOf, type Parts } from '../../document/draft.ts';
import { placesOutside } from '../../document/places.ts';
import type { HandlingTerms } from '../../document/schema/section-parts.ts';
import {
  type ClauseRule,
  count,
  digest,
  type gradeOf,
  prose,
  proseList,
  readClause,
  type Report,
} from '../terms/clause.ts';

type ReadGrade = (clause: Cursor, rule: ClauseRule) => ReturnType<typeof gradeOf>;

const rule = <Shape>(
  name: string,
  shape: z.ZodType<Shape>,
  ...members: (keyof HandlingTerms)[]
): ClauseRule<Shape> => ({
  name,
  shape,
  cite: '§5.11',
  section: 'handling',
  affects: members.map((member) => `handling.${member}`),
});

const processor = z.object({ service: prose, domain: prose.optional(), purpose: prose.optional() });
const WHOLE = rule(
  'confidentiality clause',
  z.object({}),
  'retention_max_days',
  'processed_in',
  'promises',
  'processors',
);
const RETENTION = rule('retention clause', z.object({ max_days: count }), 'retention_max_days');
const PLACES = rule('list of places', proseList, 'processed_in');
const PROCESSORS = rule('list of processors', z.array(processor), 'processors');
const PROCESSOR_PLACES = rule("list of a processor's places", proseList);
const PROMISES: ClauseRule = { ...rule('promises clause', z.object({}), 'promises'), strongest: 'recorded' };
const TRANSPORT = rule('transport clause', z.object({ sealed: z.boolean() }));
const DPA = rule('data processing agreement', z.object({ title: prose.optional(), ref: prose.optional(), digest }));

/** Terms cannot keep content in one place and name a processor that takes it to another. */
function readPlaces(clause: Cursor, unread: Report): Parts<HandlingTerms>['processed_in'] {
  const at = clause.get('processed_in');
  const places = readClause(at, PLACES, unread) && at.wholeList();
  if (!places) return undefined;
  const lists = clause
    .get('processors')
    .each()
    .map((one) => one.get('processed_in'))
    .filter(({ exists }) => exists)
    .map((list) => list.none() ?? list.wholeList());
  const named = lists.flatMap((list) => list?.value ?? []);
  if (lists.every(Boolean) && placesOutside(places.value, named).length === 0) return places;
  const why = "Its list of places does not validate: a processor's own places are not all in it (Agent SoW §5.11).";
  unread({ ...PLACES, at: [at], why });
  return undefined;
}

function readProcessors(list: Cursor, unread: Report): Parts<HandlingTerms>['processors'] {
  const items = list.items();
  const processors = itemsOf(readClause(list, PROCESSORS, unread)).map((one, index) => {
    const places = items[index]?.get('processed_in');
    return { ...one, processed_in: places && readClause(places, PROCESSOR_PLACES, unread) && places.wholeList() };
  });
  return list.none() ?? processors;
}

function readPromises(promises: Cursor, unread: Report, readGrade: ReadGrade): Parts<HandlingTerms>['promises'] {
  if (!readClause(promises, PROMISES, unread)) return undefined;
  // Only `true` is a promise.
  const promised = (name: string) =>
    readClause(promises.get(name), rule(`promise "${name}"`, z.boolean(), 'promises'), unread) &&
    promises.get(name).oneOf([true]);
  const made = {
    no_training: promised('no_training'),
    no_third_party_sharing: promised('no_third_party_sharing'),
    no_human_reading: promised('no_human_reading'),
  };
  const grade = readGrade(promises, PROMISES);
  return isStated(made) ? { ...made, grade } : undefined;
}

/** Each member is a clause of its own, with its own grade. */
export function readHandling(clause: Cursor, unread: Report, readGrade: ReadGrade): Parts<HandlingTerms> {
  if (!readClause(clause, WHOLE, unread)) return {};
  const [retention, transport] = [clause.get('retention'), clause.get('transport')];
  const days = readClause(retention, RETENTION, unread)?.max_days;
  const sealed = readClause(transport, TRANSPORT, unread)?.sealed;
  return {
    processed_in: readPlaces(clause, unread),
    retention_max_days: days,
    retention_clause: days && { grade: readGrade(retention, RETENTION) },
    processors: readProcessors(clause.get('processors'), unread),
    promises: readPromises(clause.get('promises'), unread, readGrade),
    transport: sealed && { sealed, grade: readGrade(transport, TRANSPORT) },
    dpa: readClause(clause.get('dpa'), DPA, unread),
  };
}
