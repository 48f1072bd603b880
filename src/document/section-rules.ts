// How a section is put together from what several sources say.
import { isClaim } from './claim.ts';
import { type Claims, itemsOf, type Parts } from './draft.ts';
import type { Observation, Source } from './evidence.ts';
import type { Note } from './schema/agentdoc.ts';
import type { Sections } from './schema/sections.ts';

/**
 * How a source bears on the agent's offerings. Without any of these, it lists some of them.
 * `lists-all`: an offering that it lacks is a disagreement. `sets-terms`: it gives clauses for the offerings that it
 * names. `adds-detail`: it says more of offerings that other sources list.
 */
export type OfferingRole = 'lists-all' | 'sets-terms' | 'adds-detail';

/** What one format read from one source, or from the answer to one probe. */
export interface Reading<Said = Claims> {
  source: Source | Observation;
  role?: OfferingRole;
  parts: Said;
}

export type SectionReading<Name extends keyof Sections> = Reading<Parts<Sections[Name]>>;

export interface MergeContext {
  /** Every reading whole, for a section that depends on another. */
  readings: Reading[];
  note: (note: Note) => void;
  /** Records that a weaker source says something else. */
  disagree: (stronger: Source | Observation, sentence: string) => void;
  /** Records that these claims only repeat what the section holds already, so that they are not left over. */
  repeated: (draft: unknown) => void;
}

export interface SectionRules<Name extends keyof Sections> {
  /** Readings come strongest first. Without this, the first to state each member stands. */
  merge?: (readings: SectionReading<Name>[], context: MergeContext) => Parts<Sections[Name]>;
  /** Paths within the finished section that nothing stated. */
  silences?: (section: Sections[Name], sections: Partial<Sections>, readings: Reading[]) => string[];
  notes?: (section: Sections[Name]) => Omit<Note, 'section'>[];
}

export type RulesBySection = { [Name in keyof Sections]?: SectionRules<Name> };

export const lacking = <T extends object>(section: T, ...members: (keyof T & string)[]): string[] =>
  members.filter((member) => section[member] === undefined);

export const offeringIdsIn = ({ parts }: Reading) =>
  itemsOf(parts.sells?.offerings).flatMap(({ id }) => (isClaim(id) ? [id] : []));
