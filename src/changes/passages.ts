// Changes in prose. A document quotes only the best few sentences on each topic, so those are what is compared.
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import { sourceKindOf } from '../formats/index.ts';
import { MOST_PASSAGES } from '../prose/passages.ts';
import { plainForm } from '../prose/plain-form.ts';
import { isNearDuplicate, similarity } from '../prose/similarity.ts';
import { QUESTIONS } from '../topics/index.ts';
import { clipped } from '../words/text.ts';
import { addressesOf } from './gaps.ts';
import type { Difference, Statement } from './meaning.ts';
import { unchangedSources } from './readable.ts';
import type { Sides } from './side.ts';

export const PASSAGES = 'passages';

/** Two sentences that share less than this are one sentence only if they stand under the same heading. */
const LEAST_SIMILARITY = 0.5;

interface Sentence {
  at: string;
  text: string;
  source: string;
  heading?: string;
  /** Its source's address, since ids are numbered and may differ between documents. */
  page: string;
  /** It is a field's value too, and is compared as that. */
  isField: boolean;
  twin?: Sentence;
}

function sentencesOn({ passages, sources, citations }: AgentDoc, topic: string): Sentence[] {
  const onTopic = [...passages.entries()].filter(([, passage]) => passage.topic === topic).slice(0, MOST_PASSAGES);
  return onTopic.map(([index, { source, pointer, heading, text }]) => {
    const entry = sources.find(({ id }) => id === source);
    const isCited = pointer !== undefined && citations.some((one) => one.source === source && one.pointer === pointer);
    const isField = isCited || sourceKindOf(entry?.kind ?? '')?.alsoStated !== undefined;
    const page = (entry && addressesOf(entry).at(-1)) ?? source;
    return { at: `/passages/${index}`, text: clipped(text, 1000), source, heading, page, isField };
  });
}

const wordsOf = ({ text }: Sentence) => plainForm(text).trim();
const isSame = (a: Sentence, b: Sentence) => wordsOf(a) === wordsOf(b);

/** How surely two sentences are one. Zero is not at all. */
type Likeness = (a: Sentence, b: Sentence) => number | boolean;

/** From the surest to the least sure. */
const LIKENESSES: Likeness[] = [
  (a, b) => a.page === b.page && isSame(a, b),
  (a, b) => a.page === b.page && similarity(a.text, b.text) >= LEAST_SIMILARITY && similarity(a.text, b.text),
  (a, b) => isNearDuplicate(a.text, b.text),
];
const inSamePlace: Likeness = (a, b) => a.page === b.page && a.heading === b.heading && 1 + similarity(a.text, b.text);

function pairUp(before: Sentence[], after: Sentence[], likeness: Likeness): void {
  const pairs = before.flatMap((a) => after.map((b) => ({ a, b, score: Number(likeness(a, b)) })));
  for (const { a, b, score } of pairs.sort((one, other) => other.score - one.score)) {
    if (score > 0 && !a.twin && !b.twin) [a.twin, b.twin] = [b, a];
  }
}

/** Those that rank below every sentence which both documents have, and so may just have missed the other's list. */
const tailOf = (list: Sentence[]) => list.slice(list.findLastIndex(({ twin }) => twin) + 1);

function differencesOn(topic: string, sides: Sides, unchanged: Record<keyof Sides, Set<unknown>>): Difference[] {
  const [before, after] = [sentencesOn(sides.before.doc, topic), sentencesOn(sides.after.doc, topic)];
  for (const likeness of LIKENESSES) pairUp(before, after, likeness);
  const [oldTail, newTail] = [tailOf(before), tailOf(after)];
  // A full list has no room for its tail, and each sentence that leaves a full list makes room for one.
  const gone = before.filter((one) => !one.twin && (after.length < MOST_PASSAGES || !oldTail.includes(one)));
  const risen = before.length < MOST_PASSAGES ? [] : newTail.slice(Math.max(0, newTail.length - gone.length));
  const isEdited = (side: keyof Sides) => (one: Sentence) => !one.isField && !unchanged[side].has(one.source);
  const removed = gone.filter(isEdited('before'));
  const added = after.filter((one) => !one.twin && !risen.includes(one)).filter(isEdited('after'));
  pairUp(removed, added, inSamePlace);

  const keys = [PASSAGES, topic];
  const statementOf = ({ at, text }: Sentence): Statement => ({ at, value: text });
  const isMoved = (one: Sentence, twin: Sentence) =>
    isSame(one, twin) || (twin.page !== one.page && isNearDuplicate(one.text, twin.text));
  const changed = before
    .filter(isEdited('before'))
    .flatMap((one) =>
      one.twin && !isMoved(one, one.twin) ? { keys, before: statementOf(one), after: statementOf(one.twin) } : [],
    );
  // A weak sentence is quoted only while no better one is, so it may come and go with another page's outage.
  const alone = (side: keyof Sides, list: Sentence[], tail: Sentence[], rivals: Difference['rivals']): Difference[] =>
    list
      .filter(({ twin }) => !twin)
      .map((one) => ({ keys, [side]: statementOf(one), ...(tail.includes(one) && { rivals }) }));
  return [
    ...changed,
    ...alone('before', removed, oldTail, { after: after.map(statementOf) }),
    ...alone('after', added, newTail, { before: before.map(statementOf) }),
  ];
}

/** A sentence that speaks to two topics is one difference. */
export function passageDifferences(sides: Sides): Difference[] {
  if (sides.before.doc.passages.length + sides.after.doc.passages.length === 0) return [];
  const unchanged = {
    before: unchangedSources(sides.before, sides.after),
    after: unchangedSources(sides.after, sides.before),
  };
  const found = QUESTIONS.flatMap(({ name }) => differencesOn(name, sides, unchanged));
  const seen = new Set<unknown>();
  const textsOf = ({ before, after }: Difference) => [before, after].flatMap((one) => (one ? [one.value] : []));
  const distinct: Difference[] = [];
  for (const difference of found.sort((a, b) => textsOf(b).length - textsOf(a).length)) {
    if (!textsOf(difference).some((text) => seen.has(text))) distinct.push(difference);
    for (const text of textsOf(difference)) seen.add(text);
  }
  return distinct;
}
