// What a topic declares. None of it does any I/O.
import { webUrl } from '../addresses/web-address.ts';
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import type { Pair } from '../document/schema/section-parts.ts';
import type { Sections } from '../document/schema/sections.ts';
import type { SilenceWords } from '../document/silence-words.ts';
import type { JsonObject } from '../json/values.ts';
import type { Cues } from '../prose/cues.ts';
import type { Field } from '../quantities/fields.ts';
import { type FieldReading, isPlaceholder } from '../quantities/index.ts';

/** One value that answers a question. Each topic adds its own typed members. */
export interface Value {
  /** The value in words, whole, with its unit and with whatever limits it. */
  text: string;
  /** Where it stands in the document. */
  at: string;
  /** The id of its source, where no citation gives that. */
  source?: string;
}

export interface Found<V extends Value> {
  values: V[];
  /** Why the values may not be the whole answer. While there is a doubt, no requirement on a value is met. */
  doubts?: (string | false | undefined)[];
  /** Fields that speak to the question and give no value. */
  remarks?: Field[];
}

export interface Reader {
  doc: AgentDoc;
  /** The operator's own fields that a document quotes at this pointer, apart for each source. */
  ownFields: (pairs: Pair[] | undefined, at: string) => Field[][];
}

/** Names are matched in snake_case, without a leading `x-`. */
export interface FieldRule {
  name: RegExp;
  unless?: RegExp;
  /** For a name that is not enough alone: what the value, written as JSON, has to match, or must not. */
  holding?: RegExp;
  unlessHolding?: RegExp;
  /** `payment: false` is a feature flag, but `retention: false` is a statement. */
  flagsCount?: boolean;
  /** Counts only this near the top, where it can be about the agent itself. */
  shallow?: boolean;
  /** Where it applies: inside a field on one of these subjects, or 'outside' them all, which is the default. */
  within?: string[] | 'anywhere';
}

/** A2A has no field for most questions, so operators add their own. */
export interface OwnFields {
  /** They are quoted at `sections.<section>.own_words.<member>`. */
  section: keyof Sections;
  member: string;
  names: FieldRule[];
  /** Fields that are on no subject alone, and are quoted when they stand beside one of these, or anywhere above it. */
  beside?: RegExp;
  around?: RegExp;
  read: (fields: Field[], around?: Field[]) => FieldReading<{ at: string }>;
}

export type Result = 'met' | 'not_met' | 'unknown';

/** It is typed as a method, so that topics with different values fit in one list. */
export type Test<V extends Value = Value> = {
  /** `isDisputed` says that sources differ, so that no one value explains the result. `why` adds a sentence. */
  test(values: V[]): { result: Result; by?: V; isDisputed?: boolean; why?: string };
}['test'];

export interface Requirement<V extends Value> {
  /** What follows the topic's name, as an example. */
  example: string;
  /** Its field in the form. An example with no choice in it makes a checkbox. */
  label: string;
  choices?: Record<string, string>;
  /** Whether a sentence names a figure beyond all these values. It changes no result, and is shown beside one that is met. */
  goesBeyond?(sentence: string, values: V[]): boolean;
  /** Gives a test of the stated values, or nothing if the text is not of this form. */
  parse(text: string): Test<V> | undefined;
}

export interface Topic<V extends Value = Value> {
  name: string;
  /** As the first screen asks it, and as a column heads it. */
  question: string;
  label: string;
  /** Its column's key in the API, where that is not its name. */
  column?: string;
  /** The path that is in `not_stated` while nothing answers. The format has no such path for some questions. */
  silence?: SilenceWords & { isListed?: false };
  /** The paths of the changes that bear on it. */
  changes: RegExp;
  fields?: OwnFields;
  cues?: Cues;
  read(reader: Reader): Found<V>;
  /** Does the long part of `read` in small steps, and remembers it, so that others can be served in between. */
  readAhead?(reader: Reader): Iterator<unknown>;
  /** All the values in one line. By default the first few, and how many more there are. */
  summary?(values: V[]): string;
  /** For sorting: groups are never mixed, and a lower rank comes first. */
  order?(values: V[]): { group?: string; rank: number };
  /** Whether a buyer is worse off, when both sides state something. */
  isWorse?(before: V[], after: V[]): boolean;
  requirement?: Requirement<V>;
}

/** What an operator can publish to answer a question, from the simplest way to the signed one. */
interface Advice {
  /** A field of their own in the card, unless A2A has members for it. Its value is an example. */
  field?: JsonObject;
  /** A field that links to the page on which people usually say it, and a usual address for that page. */
  page: { field: string; path: string };
  signed?: [where: string, snippet: JsonObject];
  /** The silences that leave the answer incomplete, and that the field also ends. */
  endsInPart?: RegExp;
}

/** A topic that the agent's own sources answer. */
export interface Question<V extends Value = Value> extends Topic<V> {
  advice: Advice;
}

export const PRIVACY_PAGE = { field: 'privacyPolicyUrl', path: '/privacy' };
export const DOCUMENTATION_PAGE = { field: 'documentationUrl', path: '/docs' };
export const IN_TERMS = 'signed terms';
export const IN_DESCRIPTOR = 'a signed Descriptor';

/** Every value has to pass. One that fails settles it, even beside one that cannot be judged. */
export function everyValue<V extends Value>(passes: (value: V) => boolean | undefined) {
  return (values: V[]): { result: Result; by?: V } => {
    const [failing, unjudged] = [false, undefined].map((outcome) => values.find((value) => passes(value) === outcome));
    if (failing) return { result: 'not_met', by: failing };
    return unjudged ? { result: 'unknown', by: unjudged } : { result: 'met', by: values[0] };
  };
}

/** Puts several readings of an operator's own fields together. */
export function foundIn<V extends Value>(readings: FieldReading<V>[]): Required<Found<V>> {
  const isPartial = readings.some(({ unread }) => unread.length > 0);
  return {
    values: readings.flatMap(({ values }) => values),
    doubts: [isPartial && 'it says more on this in words that give no plain value'],
    remarks: readings.flatMap(({ remarks }) => remarks),
  };
}

const MOST_IN_BRIEF = 120;

/** As many whole values as fit on a line or two, and how many more there are. */
export function inBrief(values: Pick<Value, 'text'>[], joint = '; ', total?: number): string {
  const texts = [...new Set(values.map(({ text }) => text))];
  let length = 0;
  const shown = texts.filter((text, index) => (length += text.length + joint.length) <= MOST_IN_BRIEF || index === 0);
  const more = (total ?? texts.length) - shown.length;
  return shown.join(joint) + (more > 0 ? `, and ${more} more` : '');
}

/** The scalars in these fields that are worth quoting, each under the nearest name: no placeholder, and no address. */
export const quotable = (fields: Field[], outer?: string): Field[] =>
  fields.flatMap(({ name = outer, ...field }) => {
    const { value, children } = field;
    if (value === undefined) return quotable(children, name);
    return isPlaceholder(value) || webUrl(value) ? [] : [{ name, ...field }];
  });

/** For a question that we answer ourselves, by checking. */
export interface Checked extends Value {
  /** `met` is what the requirement and the filter of the same name ask for. */
  result: Result;
  /** How it reads as a badge. */
  tone: 'good' | 'bad' | 'warn' | 'plain';
  /** The particulars, in a sentence or a phrase. */
  detail?: string;
  observed_at?: string;
}

export const checkedRules = (label: string) => ({
  order: ([value]: Checked[]) => ({ rank: ['met', 'unknown', 'not_met'].indexOf(value?.result ?? 'unknown') }),
  requirement: {
    example: '',
    label,
    parse: (text: string) => (text ? undefined : ([by]: Checked[]) => ({ result: by?.result ?? 'unknown', by })),
  },
});
