// A topic's one answer for a document.
import { citationsOf, type Cited } from '../document/citations.ts';
import type { AgentDoc, Unread } from '../document/schema/agentdoc.ts';
import { coversPath } from '../document/silence.ts';
import { keysOf } from '../json/pointer.ts';
import { fieldsOf } from '../quantities/fields.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import { clipped } from '../words/text.ts';
import { inBrief, type Reader, type Topic, type Value } from './topic.ts';

export const ANSWER_STATES = ['stated', 'in_prose', 'unread', 'not_stated'] as const;
export type AnswerState = (typeof ANSWER_STATES)[number];

/** The same words everywhere that a person meets a state. */
export const STATE_NAMES: Record<AnswerState, string> = {
  stated: 'Stated',
  in_prose: 'In prose',
  unread: 'Could not be read',
  not_stated: 'Not stated',
};

export type CitedValue<V extends Value = Value> = V & Partial<Cited>;
export type QuotedPassage = Omit<AgentDoc['passages'][number], 'topic'> & { at: string };

export interface Answer<V extends Value = Value> {
  state: AnswerState;
  values: CitedValue<V>[];
  passages: QuotedPassage[];
  /** Why the values may not be the whole answer. */
  doubts: string[];
  /** The sources that might have spoken to it and could not be read. */
  unread: Pick<Unread, 'url' | 'why'>[];
  /** Somebody else's document gives no answer that we can read, and does not list the silence either. */
  unlisted?: true;
}

/** What is unread of one offering bears on the question as a whole. */
const OF_ONE_OFFERING = /(?<=^sells\.offerings)\..+(?=\.\w+$)/s;

const overlaps = (one: string, other: string) => coversPath(one, other) || coversPath(other, one);

export const readerOf = (doc: AgentDoc): Reader => ({
  doc,
  ownFields: (pairs, at) => [
    ...Map.groupBy(fieldsOf(pairs, at), (field) => citationsOf(doc)(field.at)[0]?.source).values(),
  ],
});

function workOut<V extends Value>(doc: AgentDoc, topic: Topic<V>): Answer<V> {
  const cite = citationsOf(doc);
  function cited(value: V): CitedValue<V> {
    if (value.source) return value;
    const [list, index] = keysOf(value.at);
    if (list === 'sources') return { ...value, source: doc.sources[Number(index)]?.id };
    const found = cite(value.at);
    return { ...value, ...(found.find(({ signed }) => !signed) ?? found[0]) };
  }

  const { values, doubts = [], remarks = [] } = topic.read(readerOf(doc));
  const { path, isListed = true } = topic.silence ?? {};
  const quoted = doc.passages.flatMap(({ topic: name, ...passage }, index) =>
    name === topic.name ? [{ ...passage, at: `/passages/${index}` }] : [],
  );
  // Older documents have no passages, and quote a field that gives no value inside a section.
  const inFields = () =>
    remarks.slice(0, 5).map(({ name, value, at }) => ({
      heading: name,
      text: clipped(String(value), 599),
      at,
      ...(cite(at)[0] ?? { source: '' }),
    }));
  const passages = quoted.length > 0 || values.length > 0 ? quoted : inFields();
  const affecting = doc.unread.filter(
    ({ affects, could_fill = affects }) =>
      path && could_fill.some((one) => overlaps(one.replace(OF_ONE_OFFERING, ''), path)),
  );
  const unread = affecting.map(({ url, why }) => ({ url, why }));
  // A page that could not be read leaves a stated value standing. Terms that could not be read may override it.
  const mayDiffer = affecting.some(({ is_prose }) => !is_prose) && 'a source that may say otherwise could not be read';
  const state =
    values.length > 0 ? 'stated' : passages.length > 0 ? 'in_prose' : unread.length > 0 ? 'unread' : 'not_stated';
  const isUnlisted =
    state === 'not_stated' && isListed && path && !doc.not_stated.some((entry) => overlaps(entry, path));
  return {
    state,
    values: values.map(cited),
    passages,
    doubts: values.length > 0 ? [...doubts, mayDiffer].filter((doubt) => typeof doubt === 'string') : [],
    unread,
    ...(isUnlisted && { unlisted: true }),
  };
}

const known = new WeakMap<AgentDoc, Map<unknown, Answer>>();

/** A finished document never changes, so each of its answers is worked out once. */
export function answerOf<V extends Value>(doc: AgentDoc, topic: Topic<V>): Answer<V> {
  const byTopic = getOrMake(known, doc, () => new Map<unknown, Answer>());
  return getOrMake(byTopic, topic, () => workOut(doc, topic)) as Answer<V>;
}

export const summaryOf = <V extends Value>(topic: Topic<V>, values: V[]): string =>
  topic.summary?.(values) ?? inBrief(values);
