// Any value as lines. Known shapes get their own wording, and the rest of them is shown all the same.
import { webUrl } from '../../model/address.ts';
import { asObject, asText, isObject, type Json } from '../../model/json.ts';
import { microInWords, moneyInWords, numberInWords, priceLines } from '../../model/money.ts';
import { leavesOf } from '../../model/pointer.ts';
import { isPair, timeInWords } from '../../model/value-words.ts';
import { type Line, Part, remark, type Row } from './line.ts';
import type { Voice } from './voice.ts';
import { BRIEF, HEADS, labelOf, scalarInWords } from './wording.ts';

const isShort = (value: Json) =>
  typeof value === 'string' ? value.length <= 40 && !/,|^https?:/.test(value) : typeof value === 'number';
/** A pair's name is the operator's own, so none of the format's wording applies beneath it. */
const FREE_FORM = '';
/** Holders whose contents speak for themselves. */
const UNLABELLED = new Set(['details', 'own_words']);

function scalarLine({ value, at, key }: Part, depth: number): Line {
  const text = scalarInWords(key, (value ?? null) as string | null);
  const href = /^https?:\/\/\S+$/.test(text) ? webUrl(text)?.href : undefined;
  return { at, depth, href, text: /_at$|^as_of$/.test(key) ? timeInWords(text) : text };
}

function labelled(label: string, lines: Line[], at: string, depth: number): Line[] {
  const [only] = lines;
  if (only && lines.length === 1 && !only.label) return [{ ...only, label, depth }];
  return [{ at, label, text: '', depth }, ...lines];
}

/** The members that nothing has taken, each under its label. A `<member>_from` shows as that member's source instead. */
export const restOf = (part: Part, voice: Voice): Part[] =>
  part
    .rest()
    .filter(
      ({ key, value }) =>
        !(key.endsWith('_from') && voice.source(value) && asObject(part.value)[key.slice(0, -5)] !== undefined),
    );

export const restLines = (part: Part, voice: Voice, depth: number): Line[] =>
  restOf(part, voice).flatMap((member) =>
    UNLABELLED.has(member.key) && Array.isArray(member.value)
      ? linesOf(member, voice, depth)
      : labelled(labelOf(member.key), linesOf(member, voice, depth + 1), member.at, depth),
  );

const PRICE_MEMBER =
  /^(\/(\d+\/)?(meter|per|unit|per_unit|pass_through|offering|per_task|amount|period|window_days))?$/;

function pricedLines(part: Part): Line[] {
  const lines = priceLines(part.value);
  const text = lines.map((line) => line.text).join();
  const isSaid = (value: Json) =>
    leavesOf(value).every(
      ([below, leaf]) => PRICE_MEMBER.test(below) && (typeof leaf !== 'string' || text.includes(leaf)),
    );
  for (const key of lines.flatMap(({ says }) => says)) part.take(key, isSaid);
  if (lines.length > 0)
    part.take(
      'arrangement',
      (value) => value === 'fixed_fee' || value === 'time_and_materials' || value === 'no_charge',
    );
  return lines.map(({ text: said, says, isLimit }) => ({
    at: `${part.at}/${says[0] ?? ''}`,
    text: said,
    style: isLimit ? undefined : 'strong',
  }));
}

function moneyLine(part: Part): Line[] {
  const key = ['amount_micro', 'amount', 'value'].find((name) => typeof part.peek(name) === 'number');
  if (!key || !asText(part.peek('currency'))) return [];
  const amount = (key === 'amount_micro' ? microInWords : moneyInWords)(
    part.take(key)?.value as number,
    part.takeText('currency'),
  );
  const period = part.takeText('period');
  return [{ at: part.at, text: period ? `${amount} per ${period}` : amount, style: 'strong' }];
}

/** §9.5: a ceiling shows what holds the agent to it, and we have seen none enforced. */
const HELD_BY = new Map<unknown, string>([
  ['rule', 'kept by a rule, by its own account'],
  ['model', 'a limit that the model is asked to keep'],
  [undefined, 'what enforces it is not stated'],
]);

function ceilingLine(part: Part): Line[] {
  const most = part.take(
    'most',
    (value) =>
      typeof value === 'number' ||
      (Object.keys(asObject(value)).length === 2 && moneyLine(new Part(value, '')).length > 0),
  );
  if (!most) return [];
  const amount = typeof most.value === 'number' ? numberInWords(most.value) : (moneyLine(most)[0]?.text ?? '');
  const aside = HELD_BY.get(part.peek('decided_by'));
  if (aside) part.take('decided_by');
  return [{ at: part.at, text: `At most ${amount}`, aside }];
}

function itemLine(part: Part): Line[] {
  const key = HEADS.find((name) => asText(part.peek(name)));
  const head = key && part.take(key);
  if (!head) return [];
  const aside = BRIEF.flatMap(([name, say]) => {
    const brief = part.take(name, say);
    return brief ? (say(brief.value ?? null) ?? []) : [];
  });
  const weight = part.take('weight', (value) => typeof value === 'number' && value >= 0 && value <= 1)?.value as
    number | undefined;
  return [{ ...scalarLine(head, 0), at: part.at, aside: aside.join(' · '), weight }];
}

function objectLines(part: Part, voice: Voice, depth: number, isItem: boolean): Line[] {
  const { badges, seen } = voice.badgesOf(part);
  const special = [pricedLines, moneyLine, ceilingLine, ...(isItem ? [itemLine] : [])].reduce<Line[]>(
    (found, phrase) => (found.length > 0 ? found : phrase(part)),
    [],
  );
  const inner = special.length > 0 ? depth + 1 : depth;
  const lines = [
    ...special.map((line) => ({ ...line, depth })),
    ...restLines(part, voice, inner),
    ...(seen ? [remark(seen, inner)] : []),
  ];
  const [first = { at: part.at, text: badges.length > 0 ? '' : 'None', depth }, ...others] = lines;
  return [{ ...first, badges: [...(first.badges ?? []), ...badges] }, ...others];
}

export function linesOf(part: Part, voice: Voice, depth = 0, isItem = false): Line[] {
  const { value, at } = part;
  if (isPair(value))
    return labelled(value.name, linesOf(new Part(value.value, `${at}/value`, FREE_FORM), voice, depth + 1), at, depth);
  if (isObject(value)) return objectLines(part, voice, depth, isItem);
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
      ? labelled(`${index + 1}`, linesOf(item, voice, depth + 1, true), item.at, depth)
      : linesOf(item, voice, depth, true);
  });
}

export const rowOf = (part: Part, voice: Voice, label = labelOf(part.key)): Row => ({
  label,
  lines: linesOf(part, voice),
});

/** What a card says in fields of its own gets a row for each topic. */
export const restRows = (part: Part, voice: Voice): Row[] =>
  restOf(part, voice).flatMap((member) =>
    member.key === 'own_words' && isObject(member.value)
      ? member.rest().map((topic) => rowOf(topic, voice, `${labelOf(topic.key)}, in its own words`))
      : [rowOf(member, voice)],
  );
