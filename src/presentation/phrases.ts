// Shapes that read better as a phrase than as a list of members. Each takes only the members that it says.
import { webUrl } from '../addresses/web-address.ts';
import { asWritten, microInWords, moneyInWords, priceLines } from '../document/price-words.ts';
import { leavesOf } from '../json/pointer.ts';
import { asObject, asText, type Json } from '../json/values.ts';
import { numberInWords, timeInWords } from '../words/text.ts';
import { type Line, remark } from './line.ts';
import { Part } from './part.ts';
import { BRIEF, HEADS, RATES, scalarInWords } from './wording.ts';

export function scalarLine({ value, at, key }: Part, depth: number): Line {
  const text = scalarInWords(key, (value ?? null) as string | null);
  const href = /^https?:\/\/\S+$/.test(text) ? webUrl(text)?.href : undefined;
  return {
    at,
    depth,
    href,
    text: /_at$|^(as_of|stale_after|validFrom|validUntil|intent_expiry)$/.test(key) ? timeInWords(text) : text,
  };
}

const PRICE_MEMBER =
  /^(\/(\d+\/)?(meter|per|unit|per_unit|pass_through|offering|per_task|amount|period|window_days))?$/;

function pricedLines(part: Part): Line[] {
  const lines = priceLines(part.value);
  const text = lines.map((line) => line.text).join();
  const isSaid = (value: Json) =>
    leavesOf(value).every(
      ([below, leaf]) => PRICE_MEMBER.test(below) && (typeof leaf !== 'string' || text.includes(leaf)),
    );
  for (const key of lines.flatMap(({ says }) => says)) part.takeIf(key, isSaid);
  if (lines.length > 0)
    part.takeIf(
      'arrangement',
      (value) => value === 'fixed_fee' || value === 'time_and_materials' || value === 'no_charge',
    );
  const written = lines.length > 0 && asWritten(part.value);
  return [
    ...lines.map(({ text: said, says, isLimit }): Line => ({
      at: `${part.at}/${says[0] ?? ''}`,
      text: said,
      style: isLimit ? undefined : 'strong',
    })),
    ...(written ? [remark(written)] : []),
  ];
}

function moneyLine(part: Part): Line[] {
  const key = (['amount_micro', 'amount', 'value'] as const).find((name) => typeof part.peek(name) === 'number');
  if (!key || !asText(part.peek('currency'))) return [];
  const amount = (key === 'amount_micro' ? microInWords : moneyInWords)(
    part.takeIf(key)?.value as number,
    part.takeText('currency'),
  );
  const period = part.takeText('period');
  return [{ at: part.at, text: period ? `${amount} per ${period}` : amount, style: 'strong' }];
}

/** The price of a revision, which is no rate for a task. */
function flatPriceLine(part: Part): Line[] {
  const lines = part.peek('model') === 'flat' ? moneyLine(part) : [];
  if (lines.length > 0) part.takeIf('model');
  return lines;
}

/** §9.5: a ceiling shows what holds the agent to it, and we have seen none enforced. */
const HELD_BY = new Map<unknown, string>([
  ['rule', 'kept by a rule, by its own account'],
  ['model', 'a limit that the model is asked to keep'],
  [undefined, 'what enforces it is not stated'],
]);

function ceilingLine(part: Part): Line[] {
  const most = part.takeIf(
    'most',
    (value) =>
      typeof value === 'number' ||
      (Object.keys(asObject(value)).length === 2 && moneyLine(new Part(value, '')).length > 0),
  );
  if (!most) return [];
  const amount = typeof most.value === 'number' ? numberInWords(most.value) : (moneyLine(most)[0]?.text ?? '');
  const aside = HELD_BY.get(part.peek('decided_by'));
  if (aside) part.takeIf('decided_by');
  return [{ at: part.at, text: `At most ${amount}`, aside }];
}

function briefly(part: Part, members: typeof BRIEF): string[] {
  return members.flatMap(([name, say]) => say(part.takeIf(name, say)?.value ?? null) ?? []);
}

/** A rate or a schedule, whose members read as one phrase. */
function rateLine(part: Part): Line[] {
  const said = briefly(part, RATES);
  return said.length > 0 ? [{ at: part.at, text: said.join(', ') }] : [];
}

function itemLine(part: Part): Line[] {
  const key = HEADS.find((name) => asText(part.peek(name)));
  const head = key && part.takeIf(key);
  if (!head) return [];
  const aside = briefly(part, BRIEF);
  const weight = part.takeIf('weight', (value) => typeof value === 'number' && value >= 0 && value <= 1)?.value as
    number | undefined;
  const description = part.takeIf('description', asText);
  return [
    { ...scalarLine(head, 0), at: part.at, aside: aside.join(' · '), weight },
    ...(description ? [{ ...scalarLine(description, 1), style: 'quiet' as const }] : []),
  ];
}

/** The lines of the first shape that fits, if any does. */
export function phrase(part: Part, isItem: boolean): Line[] {
  for (const shape of [flatPriceLine, pricedLines, moneyLine, ceilingLine, isItem ? itemLine : rateLine]) {
    const lines = shape(part);
    if (lines.length > 0) return lines;
  }
  return [];
}
