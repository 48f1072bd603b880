import type { Claim } from '../../document/claim.ts';
import { isStated, type Parts, reference } from '../../document/draft.ts';
import { comparableText, firstStated } from '../../document/merge.ts';
import { processorPlacesOutside } from '../../document/places.ts';
import type { HandlingTerms } from '../../document/schema/section-parts.ts';
import type { Sections } from '../../document/schema/sections.ts';
import {
  type Reading,
  lacking,
  type MergeContext,
  offeringIdsIn,
  type SectionRules,
} from '../../document/section-rules.ts';
import { clipped } from '../../words/text.ts';

type Member = keyof HandlingTerms;
type Handling = Parts<Sections['handling']>;

interface Proposal {
  source: Reading['source'];
  offerings: Claim<string>[];
  parts: Handling;
}

/** A value and its grade stand or move together. */
const CLAUSES: Member[][] = [
  ['processed_in'],
  ['retention_max_days', 'retention_clause'],
  ['processors'],
  ['promises'],
  ['transport'],
  ['dpa'],
];

const pick = (parts: Handling, members: Member[]): Handling =>
  Object.fromEntries(members.map((member) => [member, parts[member]]));

/** What terms promise, they promise for their own offerings. */
function noteUncovered(proposals: Proposal[], { readings, note }: MergeContext): void {
  const scopes = proposals.map(({ offerings }) => offerings.map(({ value }) => value));
  const covered = new Set(scopes.flat());
  const others = [...new Set(readings.flatMap(offeringIdsIn).map(({ value }) => value))].filter(
    (id) => !covered.has(id),
  );
  if (others.length === 0 || scopes.some((ids) => ids.length === 0)) return;
  const text = `What its terms say here holds for the offerings that they cover. No terms that were read cover: ${clipped(others.join(', '), 300)}.`;
  note({ code: 'terms-partial', section: 'handling', text });
}

export const handling: SectionRules<'handling'> = {
  /** A member stands for the whole agent only where every proposal says the same of it. */
  merge(readings, context) {
    const { disagree, repeated } = context;
    const proposals = context.readings
      .filter(({ role }) => role === 'sets-terms')
      .map((reading) => ({
        source: reading.source,
        offerings: offeringIdsIn(reading),
        parts: reading.parts.handling ?? {},
      }));
    const differs = (clause: Member[]) =>
      new Set(proposals.map(({ parts }) => comparableText(pick(parts, clause)))).size > 1;
    const disputed = CLAUSES.filter(differs).flat();
    const others = readings.filter(({ role }) => role !== 'sets-terms');
    const merged = firstStated([...proposals, ...others].map(({ parts }) => parts));

    for (const { source, parts } of others) {
      for (const member of ['processed_in', 'retention_max_days', 'processors'] as const) {
        const [said, stands] = [comparableText(parts[member]), comparableText(merged[member])];
        if (said && said !== stands)
          disagree(source, `Its ${member} is ${clipped(said, 200)}, and the signed terms, which stand, differ.`);
      }
    }
    if (proposals.some(({ parts }) => isStated(parts))) noteUncovered(proposals, context);
    const by_terms = proposals
      .filter(() => disputed.length > 0)
      .map(({ source, offerings, parts }) => ({ terms: reference(source), offerings, ...pick(parts, disputed) }));
    const agreed = { ...merged, ...pick({}, disputed) };
    repeated(proposals.map(({ parts }) => parts));
    return isStated(agreed) || disputed.length > 0 ? { ...agreed, by_terms } : {};
  },

  // One source is checked against itself as it is read. This catches the places of one beside the processors of another.
  notes(section) {
    const outside = processorPlacesOutside(section);
    const text = `Its list of places is not the whole of it: a processor that it names works in ${clipped(outside.join(', '), 200)}.`;
    return outside.length > 0 ? [{ code: 'processor-elsewhere', text }] : [];
  },

  silences(section, { sells }) {
    const { own_words: own = {}, by_terms = [] } = section;
    const inOwnWords = {
      retention_max_days: own.retention,
      processed_in: own.region,
      promises: own.promises,
      processors: undefined,
    };
    const promised = [section, ...by_terms].flatMap(({ promises }) => promises ?? []);
    const isOpenEnded = sells?.scopes?.includes('open-ended');
    const members = (['retention_max_days', 'processed_in', 'promises', 'processors'] as const).filter(
      (member) =>
        (member !== 'processors' || isOpenEnded) &&
        !inOwnWords[member] &&
        by_terms.every((terms) => terms[member] === undefined),
    );
    return [
      ...lacking(section, ...members),
      ...(promised.length > 0 && !promised.some(({ no_training }) => no_training) && !own.promises
        ? ['promises.no_training']
        : []),
      ...(isOpenEnded ? lacking(section, 'memory') : []),
      ...(section.memory === 'remembers-across-jobs' ? lacking(section, 'learns_from') : []),
    ];
  },
};
