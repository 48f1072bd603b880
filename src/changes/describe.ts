// A difference as a change: named in words, with each side's value, unit and citation.
import { valueInWords } from '../document/value-words.ts';
import { itemListAt } from '../formats/index.ts';
import { kindInWords } from '../formats/labels.ts';
import { pathInWords } from '../formats/silences.ts';
import { asObject, asText, isObject, type Json } from '../json/values.ts';
import { labelOf, scalarInWords } from '../presentation/wording.ts';
import { price } from '../topics/price.ts';
import { clipped } from '../words/text.ts';
import type { Change } from './change.ts';
import { type Difference, partAt, type Statement } from './meaning.ts';
import { PASSAGES } from './passages.ts';
import type { Side, Sides } from './side.ts';
import { isWorse, textsOf, topicsInProse, type Touched, touchedBy, valuesAt } from './topic-values.ts';

const MOST_CHARACTERS = 700;
const MOST_VALUES = 6;
/** How much of two long texts is shown before the place where they part. */
const LEAD_IN = 200;

/** Keys that only hold others, and add nothing to a name. */
const UNSPOKEN = /^(sells|access|handling|asked|own_words|interfaces|exchanges|identity)$/;

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
const isInOffering = (keys: string[]) => keys[0] === 'sells' && /offerings$/.test(keys[1] ?? '') && keys.length > 2;

function offeringName(keys: string[], { before, after }: Sides): string {
  const names = [after, before].map(({ meaning }) => asText(partAt(meaning, ...keys.slice(0, 3), 'name')?.value));
  return clipped(names.find(Boolean) ?? keys[2] ?? '', 120);
}

function memberInWords(keys: string[]): string {
  const words = keys.flatMap((key) => (key.startsWith('also_stated.') ? ['also_stated', key.slice(12)] : key));
  const [first = '', ...rest] = words.filter((key, index) => index > 1 || words.length < 2 || !UNSPOKEN.test(key));
  const named = rest.map((key) => (/[/:]/.test(key) ? key : labelOf(key)));
  return [labelOf(first || (words.at(-1) ?? '')), named.join(', ')].filter(Boolean).join(': ');
}

/** `label` is the topic's, where its values are what is shown. */
function nameOf(keys: string[], sides: Sides, label?: string): string {
  const [section, member] = keys;
  const terms = keys.slice(0, 3).find((key) => /^https?:/.test(key));
  if (terms && (section === 'handling' || section === 'terms')) {
    const rest = keys.filter((key) => key !== terms);
    return `${nameOf(rest, sides, label)}, under ${terms}`;
  }
  if (section === 'signature') return `${member ?? ''} signature`;
  // A topic's values name their own offerings.
  if (label) return label;
  if (section === 'asked' && keys.length === 6 && keys[5] === 'state') return `its answer to ${keys[4] ?? ''}`;
  const item = keys[2] === undefined ? undefined : itemListAt(keys)?.nameOf(keys[2]);
  if (item) return keys.length === 3 ? item : `${memberInWords(keys.slice(3))}, for ${item}`;
  if (!isInOffering(keys)) return pathInWords(keys.join('.')) ?? memberInWords(keys);
  const offering = offeringName(keys, sides);
  return keys.length === 3 ? `offering "${offering}"` : `${memberInWords(keys.slice(3))}, for "${offering}"`;
}

function sentenceName({ keys, before, after }: Difference, sides: Sides, label = keys[1] ?? ''): string {
  const { doc, cite } = sides[after ? 'after' : 'before'];
  const [{ source } = {}] = cite((after ?? before)?.at ?? '');
  const { url, kind = '' } = doc.sources.find(({ id }) => id === source) ?? {};
  return `${label}, in prose at ${url ?? kindInWords(kind).name}`;
}

function statementInWords(side: Side, keys: string[], { value }: Statement): string {
  if (isInOffering(keys) && keys.length === 3) {
    const { does, name, id } = asObject(value);
    return [valueInWords(does ?? name ?? id), ...textsOf(valuesAt(side, price, keys))].join('; ');
  }
  const item = keys.length === 3 && isObject(value) ? itemListAt(keys)?.inWords?.(value) : undefined;
  if (item) return item;
  const member = keys.findLast((key) => !/^https?:/.test(key)) ?? '';
  return typeof value === 'object' ? valueInWords(value) : scalarInWords(member, value);
}

/** Each side's values, or only those that differ where there are many. Nothing if they read the same. */
function topicTexts({ before, after }: Touched): (string | undefined)[] | undefined {
  const [was, is] = [new Set(textsOf(before)), new Set(textsOf(after))];
  if (was.symmetricDifference(is).size === 0) return undefined;
  const isLong = was.union(is).size > MOST_VALUES;
  const shown = (own: Set<string>, other: Set<string>) => [...(isLong ? own.difference(other) : own)].join('; ');
  return [shown(was, is) || undefined, shown(is, was) || undefined];
}

/** Two long texts are cut so that the place where they part is kept. */
function shortened(texts: (string | undefined)[]): (string | undefined)[] {
  const [before = '', after = ''] = texts;
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  const isCut = Math.max(before.length, after.length) > MOST_CHARACTERS && shared > LEAD_IN;
  const start = isCut ? Math.max(before.lastIndexOf(' ', shared - LEAD_IN), shared - 2 * LEAD_IN, 0) : 0;
  return texts.map(
    (text) => text && clipped(start > 0 ? `…${text.slice(start).toWellFormed()}` : text, MOST_CHARACTERS),
  );
}

export function kindOf({ before, after }: Difference): Change['change'] {
  if (before && after) return 'changed';
  return before ? 'removed' : 'added';
}

const isSentence = (value: Json | undefined) => typeof value === 'string' && value.split(' ', 4).length > 3;

export function changeOf(difference: Difference, sides: Sides): Change {
  const { keys, before, after } = difference;
  const touched = touchedBy(difference, sides);
  const ofTopic = touched && topicTexts(touched);
  const [inProse] = [...topicsInProse(difference, sides, 'before'), ...topicsInProse(difference, sides, 'after')];
  const [before_text, after_text] = shortened(
    (['before', 'after'] as const).map((side, index) => {
      const statement = difference[side];
      return ofTopic?.[index] ?? (statement && statementInWords(sides[side], keys, statement));
    }),
  );
  const isPassage = keys[0] === PASSAGES;
  const label = ofTopic && touched.topic.label;
  const citedIn = ({ cite }: Side, statement?: Statement) =>
    statement && { at: statement.at, ...cite(statement.at)[0] };
  return {
    path: keys.join('.'),
    change: kindOf(difference),
    worse: isWorse(difference, touched, sides) || undefined,
    topic: (touched?.topic ?? inProse)?.name,
    what: capitalised(
      clipped(isPassage ? sentenceName(difference, sides, inProse?.label) : nameOf(keys, sides, label), 400),
    ),
    before: before?.value,
    after: after?.value,
    before_text,
    after_text,
    is_prose: isPassage || (!ofTopic && [before?.value, after?.value].some(isSentence)) || undefined,
    before_cited: citedIn(sides.before, before),
    after_cited: citedIn(sides.after, after),
  };
}
