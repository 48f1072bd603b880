import { isStated, itemsOf, type Parts, word } from '../../document/draft.ts';
import { excerpt, firstStated, plainOf } from '../../document/merge.ts';
import { everyOffering, missingOpenMembers } from '../../document/offerings.ts';
import type { Offering } from '../../document/schema/section-parts.ts';
import type { Sections } from '../../document/schema/sections.ts';
import {
  type MergeContext,
  offeringIdsIn,
  type Reading,
  type SectionReading,
  type SectionRules,
} from '../../document/section-rules.ts';
import { asObject } from '../../json/values.ts';
import { fieldsOf } from '../../quantities/fields.ts';
import { readPrices } from '../../quantities/index.ts';

type OfferingDraft = Parts<Offering>;

/** Signed terms stand over a price in the card's own words; a second proposal is kept beside the first. */
function withTerms(
  offering: OfferingDraft,
  { id, inputs, ...clauses }: OfferingDraft,
  isFirst: boolean,
): OfferingDraft {
  if (!isFirst)
    return { ...offering, other_terms: [...itemsOf(offering.other_terms), { ...clauses, inputs_by_terms: inputs }] };
  const price = clauses.price && {
    ...clauses.price,
    own_words: [clauses.price, offering.price].flatMap((one) => itemsOf(one?.own_words)),
  };
  const placed = isStated(offering.inputs) ? { inputs_by_terms: inputs } : { inputs };
  return { ...offering, ...firstStated([{ ...clauses, price, ...placed }]) };
}

/** One offering for each id across sources. Within one source, a repeated id stays two offerings. */
function joinOfferings(readings: SectionReading<'sells'>[], { disagree }: MergeContext): OfferingDraft[] {
  const joined: OfferingDraft[] = [];
  const places = new Map<string, number>();
  const underTerms = new Set<number>();
  const complete = readings.find(({ role }) => role === 'lists-all')?.source;
  for (const { role, parts } of readings) {
    const met = new Set<number>();
    for (const offering of itemsOf(parts.offerings).filter(isStated)) {
      const id = offering.id?.value;
      const known = id === undefined ? undefined : places.get(id);
      const place = known === undefined || met.has(known) ? joined.length : known;
      if (place === joined.length && (role === 'adds-detail' || role === 'sets-terms')) continue;
      if (place === joined.length && !role && complete) {
        disagree(
          complete,
          `It does not offer ${excerpt(id ?? offering.name?.value ?? '')}, which the card lists as a skill.`,
        );
      }
      const sofar = joined[place] ?? {};
      joined[place] =
        role === 'sets-terms' ? withTerms(sofar, offering, !underTerms.has(place)) : firstStated([sofar, offering]);
      if (role === 'sets-terms') underTerms.add(place);
      if (id !== undefined && known === undefined) places.set(id, place);
      met.add(place);
    }
  }
  return joined;
}

function finish({
  id,
  name,
  scope = word('task-specific'),
  does,
  focus,
  role,
  examples,
  ...rest
}: OfferingDraft): OfferingDraft {
  // §9.5: nothing that reads as an ability may stand on an open-ended offering.
  const claims = scope.value === 'open-ended' ? {} : { does, focus, role, examples };
  return { id, name, scope, ...claims, ...rest, state: word('declared') };
}

/** One path if no offering states the member, and otherwise one for each of those that `owes` it. */
function silencesOn(
  member: string,
  offerings: Offering[],
  states: (offering: Offering) => unknown,
  owes: (offering: Offering) => boolean = () => true,
  isStatedElsewhere = false,
): string[] {
  const silent = offerings.filter((one) => owes(one) && ![one, ...(one.other_terms ?? [])].some(states));
  if (silent.length === offerings.length && !isStatedElsewhere) return [`offerings.${member}`];
  return silent.flatMap(({ id, name }) => id ?? name ?? []).map((id) => `offerings.${id}.${member}`);
}

function silences(section: Sections['sells'], { terms }: Partial<Sections>, readings: Reading[]): string[] {
  const offerings = everyOffering(section);
  // The card's own words may hold only the currency of its skills' prices.
  const givesPrice = ({ parts }: Reading) =>
    readPrices(fieldsOf(plainOf(parts.sells?.own_words?.price), '')).values.length > 0;
  const isForAll = section.menu !== undefined || readings.some(givesPrice);
  // A quote, or the price of a process, answers the question and is no offering's.
  const isElsewhere =
    section.quotes !== undefined || terms?.proposals?.some((one) => one.process && one.price) === true;
  const price = isForAll ? [] : silencesOn('price', offerings, (one) => one.price, undefined, isElsewhere);
  if (offerings.length === 0) return price;
  // §6.2 and §9.5: a Descriptor or terms name what goes in and what comes back. A card has no place for either.
  const owing = readings.filter(({ role }) => role === 'lists-all' || role === 'sets-terms').flatMap(offeringIdsIn);
  const ids = new Set<unknown>(owing.map(({ value }) => value));
  const owes = ({ id }: Offering) => ids.has(id);
  return [
    ...price,
    ...silencesOn('inputs', offerings, (one) => one.inputs ?? one.inputs_by_terms, owes),
    ...silencesOn('deliverables', offerings, (one) => one.deliverables ?? one.outputs, owes),
  ];
}

/** The format bars these from `offerings`, and a buyer still needs to see them. */
function isIncomplete({ scope, authority, ceilings, focus, workspace, outputs, deliverables }: OfferingDraft): boolean {
  if (scope?.value === 'task-specific') return false;
  // One deliverable is enough, and a long list may be shared by many offerings.
  const per_task = Array.isArray(deliverables?.per_task) ? deliverables.per_task.slice(0, 1) : undefined;
  const members = { scope, authority, ceilings, focus, workspace, outputs, deliverables: { per_task } };
  return missingOpenMembers(asObject(plainOf(members))).length > 0;
}

export const sells: SectionRules<'sells'> = {
  merge(readings, context) {
    const { offerings: stated, input_modes, output_modes, ...first } = firstStated(readings.map(({ parts }) => parts));
    const rest = { ...first, quotes: readings.flatMap(({ parts }) => itemsOf(parts.quotes)) };
    const joined = joinOfferings(readings, context).map(finish);
    if (joined.length === 0)
      return { offerings: Array.isArray(stated) ? undefined : stated, ...rest, samples_ref: undefined };
    const scopes = new Set(joined.map(({ scope }) => scope?.value ?? 'task-specific'));
    const byPlace = Object.groupBy(joined, (one) => (isIncomplete(one) ? 'incomplete_offerings' : 'offerings'));
    return { scopes: [...scopes].map(word), ...byPlace, input_modes, output_modes, ...rest };
  },
  silences,
  notes: ({ incomplete_offerings = [] }) =>
    incomplete_offerings.map((offering) => {
      const missing = missingOpenMembers(offering);
      const text = `The open offering ${excerpt(offering.id ?? offering.name ?? '')} lacks what the format requires of one: ${missing.join(', ')}.`;
      return { code: 'offering-incomplete', text };
    }),
};
