import type { Parts } from './draft.ts';
import type { Evidence, Source } from './evidence.ts';
import type { Note } from './schema/agentdoc.ts';
import type { Sections } from './schema/sections.ts';

/** What one dialect read from one source, for one section. */
export interface Reading<Name extends keyof Sections> {
  source: Source;
  parts: Parts<Sections[Name]>;
}

export interface Context {
  evidence: Evidence;
  /** Every offering's id, for the section that depends on them. */
  offeringIds: () => { id: NonNullable<Parts<Sections['role']>['name']>; source: Source }[];
  note: (note: Note) => void;
  /** Records that a weaker source says something else. */
  disagree: (stronger: Source, sentence: string) => void;
}

export interface Section<Name extends keyof Sections> {
  /** Readings come strongest first. Without this, the first to state each member stands. */
  merge?: (readings: Reading<Name>[], context: Context) => Parts<Sections[Name]>;
  /** Paths within the finished section that nothing stated. */
  silences?: (section: Sections[Name], sections: Partial<Sections>) => string[];
  notes?: (section: Sections[Name]) => Omit<Note, 'section'>[];
}

export const lacking = <T extends object>(section: T, ...members: (keyof T & string)[]): string[] =>
  members.filter((member) => section[member] === undefined);
