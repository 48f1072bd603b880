// Any value as lines. Known shapes get their own wording, and the rest of them is shown all the same.
import { isPair } from '../document/value-words.ts';
import { asObject, asText, isObject, type Json } from '../json/values.ts';
import type { Attribution } from './attribution.ts';
import { type Line, remark, type Row } from './line.ts';
import { Part } from './part.ts';
import { phrase, scalarLine } from './phrases.ts';
import { HEADS, labelOf } from './wording.ts';

const isShort = (value: Json) =>
  typeof value === 'string' ? value.length <= 40 && !/,|^https?:/.test(value) : typeof value === 'number';
/** A pair's name is the operator's own, so none of the format's wording applies beneath it. */
const FREE_FORM = '';
/** Holders whose contents speak for themselves. */
const UNLABELLED = new Set(['details', 'own_words']);

/** A label over several lines stands on a line of its own; labels that lead to just one thing are joined. */
function labelled(label: string, lines: Line[], at: string, depth: number): Line[] {
  const [first, ...others] = lines;
  if (!first || others.some((line) => (line.depth ?? 0) <= (first.depth ?? 0)) || (others.length > 0 && !first.label)) {
    return [{ at, label, text: '', depth }, ...lines];
  }
  const joined = { ...first, label: first.label ? `${label} › ${first.label}` : label, depth };
  return [joined, ...others.map((line) => ({ ...line, depth: (line.depth ?? 1) - 1 }))];
}

/** The members that nothing has taken, each under its label. A `<member>_from` shows as that member's source instead. */
export const restOf = (part: Part, attribution: Attribution): Part[] =>
  part
    .rest()
    .filter(
      ({ key, value }) =>
        !(key.endsWith('_from') && attribution.source(value) && asObject(part.value)[key.slice(0, -5)] !== undefined),
    );

export const restLines = (part: Part, attribution: Attribution, depth: number): Line[] =>
  restOf(part, attribution).flatMap((member) =>
    UNLABELLED.has(member.key) && Array.isArray(member.value)
      ? linesOf(member, attribution, depth)
      : labelled(labelOf(member.key), linesOf(member, attribution, depth + 1), member.at, depth),
  );

function objectLines(part: Part, attribution: Attribution, depth: number, isItem: boolean): Line[] {
  const { badges, seen } = attribution.badgesOf(part);
  const special = phrase(part, isItem);
  const inner = special.length > 0 ? depth + 1 : depth;
  const lines = [
    ...special.map((line) => ({ ...line, depth: depth + (line.depth ?? 0) })),
    ...restLines(part, attribution, inner),
    ...(seen ? [remark(seen, inner)] : []),
  ];
  const [first = { at: part.at, text: badges.length > 0 ? '' : 'None', depth }, ...others] = lines;
  return [{ ...first, badges: [...(first.badges ?? []), ...badges] }, ...others];
}

export function linesOf(part: Part, attribution: Attribution, depth = 0, isItem = false): Line[] {
  const { value, at } = part;
  if (isPair(value))
    return labelled(
      value.name,
      linesOf(new Part(value.value, `${at}/value`, FREE_FORM), attribution, depth + 1),
      at,
      depth,
    );
  if (isObject(value)) return objectLines(part, attribution, depth, isItem);
  if (!Array.isArray(value)) return [scalarLine(part, depth)];
  if (value.length === 0) return [{ at, text: 'None', depth }];
  if (value.length <= 200 && value.every(isShort) && part.key !== 'examples')
    return [{ at, text: (value as string[]).join(', '), depth }];
  return part.items().flatMap((item, index) => {
    const isBlock =
      Array.isArray(item.value) ||
      (isObject(item.value) && !isPair(item.value) && !HEADS.some((name) => asText(item.peek(name))));
    // Without a name, only a number tells one item's members from the next one's.
    return isBlock && value.length > 1
      ? labelled(`${index + 1}`, linesOf(item, attribution, depth + 1, true), item.at, depth)
      : linesOf(item, attribution, depth, true);
  });
}

export function rowOf(part: Part, attribution: Attribution, label = labelOf(part.key)): Row {
  const [only, ...others] = part.items();
  // "Contact: contact" says it twice.
  const isEcho = only && others.length === 0 && isPair(only.value) && only.value.name.toLowerCase() === part.key;
  return {
    label,
    lines: linesOf(isEcho ? new Part(asObject(only.value).value, `${only.at}/value`, FREE_FORM) : part, attribution),
  };
}

/** What a card says in fields of its own gets a row for each topic. */
export const restRows = (part: Part, attribution: Attribution): Row[] =>
  restOf(part, attribution).flatMap((member) =>
    member.key === 'own_words' && isObject(member.value)
      ? member.rest().map((topic) => rowOf(topic, attribution, `${labelOf(topic.key)}, in its own words`))
      : [rowOf(member, attribution)],
  );
