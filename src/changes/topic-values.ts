// What a difference means to a buyer. The topics read the values and judge them; this only finds the ones it touches.
import { itemListAt } from '../formats/index.ts';
import { parentOf, valueAt } from '../json/pointer.ts';
import { asObject } from '../json/values.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import { answerOf } from '../topics/answer.ts';
import { QUESTIONS, TOPICS } from '../topics/index.ts';
import type { Topic, Value } from '../topics/topic.ts';
import { isLeftover } from './consequences.ts';
import { type Difference, fingerprint, partAt } from './meaning.ts';
import { PASSAGES } from './passages.ts';
import type { Side, Sides } from './side.ts';

/** The values of one topic that a difference touches, on each side. */
export interface Touched {
  topic: Topic;
  before: Value[];
  after: Value[];
}

/** An operator's own fields on one topic stand at `<section>.own_words.<member>`. */
const OWN_WORDS_DEPTH = 3;
/** An added value is weighed against this many that were there, so that many additions do not multiply. */
const MOST_WEIGHED = 200;

const indexes = new WeakMap<Value[], Map<string, Value[]>>();

function indexByPlace(values: Value[]): Map<string, Value[]> {
  const index = new Map<string, Value[]>();
  for (const value of values) {
    for (let at = value.at; at !== ''; at = parentOf(at)) getOrMake(index, at, () => []).push(value);
  }
  return index;
}

/** The values at or below a statement, or the one that it is a member of. */
export function valuesAt({ doc, meaning }: Side, topic: Topic, keys: string[]): Value[] {
  const { values } = answerOf(doc, topic);
  const index = getOrMake(indexes, values, () => indexByPlace(values));
  const at = partAt(meaning, ...keys)?.at;
  if (at === undefined) return [];
  const [holder] = index.get(parentOf(at)) ?? [];
  return index.get(at) ?? (holder?.at === parentOf(at) ? [holder] : []);
}

export const textsOf = (values: Value[]): string[] => [...new Set(values.map(({ text }) => text))];

export function touchedBy(difference: Difference, sides: Sides): Touched | undefined {
  const { keys } = difference;
  const topic = isLeftover(difference) ? undefined : TOPICS.find(({ changes }) => changes.test(keys.join('.')));
  if (!topic) return undefined;
  const at = (depth: number) => ({
    topic,
    before: valuesAt(sides.before, topic, keys.slice(0, depth)),
    after: valuesAt(sides.after, topic, keys.slice(0, depth)),
  });
  const own = at(keys.length);
  if (keys[1] !== 'own_words' || own.before.length + own.after.length > 0) return own;
  // A currency or a unit stands beside its amount. Where the amount was edited too, that difference tells of both.
  for (let depth = keys.length - 1; depth >= OWN_WORDS_DEPTH; depth--) {
    const beside = at(depth);
    const count = beside.before.length + beside.after.length;
    if (count === 0) continue;
    const amountsIn = (side: keyof Sides) =>
      fingerprint(beside[side].map((one) => valueAt(sides[side].doc, one.at) ?? null));
    const isTold =
      beside.before.length === beside.after.length &&
      count <= MOST_WEIGHED &&
      amountsIn('before') !== amountsIn('after');
    return isTold || count > MOST_WEIGHED ? own : beside;
  }
  return own;
}

/** The topics that a field's sentences were quoted for. */
export function topicsInProse({ keys, ...statements }: Difference, sides: Sides, side: keyof Sides): Topic[] {
  if (keys[0] === PASSAGES) return QUESTIONS.filter(({ name }) => name === keys[1]);
  const statement = statements[side];
  const { doc, cite } = sides[side];
  const [{ source, pointer } = {}] = typeof statement?.value === 'string' ? cite(statement.at) : [];
  const isQuoted = (topic: Topic) =>
    answerOf(doc, topic)
      .passages.slice(0, MOST_WEIGHED)
      .some((passage) => passage.source === source && passage.pointer === pointer);
  return pointer === undefined ? [] : QUESTIONS.filter(isQuoted);
}

function isWorseOnTopic({ topic, before, after }: Touched, sides: Sides): boolean {
  const all = (side: keyof Sides) => answerOf(sides[side].doc, topic).values.slice(0, MOST_WEIGHED);
  if (after.length === 0) {
    // A value that has only moved to another field is still stated.
    const stillStated = new Set(textsOf(all('after')));
    return before.some(({ text }) => !stillStated.has(text));
  }
  if (before.length > 0) return topic.isWorse?.(before, after) ?? false;
  const known = all('before');
  return known.length > 0 && (topic.isWorse?.(known, [...known, ...after]) ?? false);
}

export function isWorse(difference: Difference, touched: Touched | undefined, sides: Sides): boolean {
  const { keys, before, after } = difference;
  const isVerified = (side: keyof Sides) => asObject(difference[side]?.value).signature === 'verified';
  if (keys[0] === 'signature' && isVerified('before') && !isVerified('after')) return true;
  if (after && keys[3] && itemListAt(keys)?.isWorse?.(keys[3], after.value)) return true;
  if (touched && touched.before.length + touched.after.length > 0) return isWorseOnTopic(touched, sides);
  if (before && !after && !isLeftover(difference)) return true;
  // A description may lose the one sentence that spoke to a question.
  return topicsInProse(difference, sides, 'before').some(
    (topic) => answerOf(sides.after.doc, topic).state === 'not_stated',
  );
}
