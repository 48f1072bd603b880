// The first screen's four answers.
import { KINDS } from '../../model/evidence.ts';
import { asList, asObject, asText, type JsonObject, objectsIn } from '../../model/json.ts';
import { moneyInWords, priceLines } from '../../model/money.ts';
import { valueAt } from '../../model/pointer.ts';
import { silenceAt } from '../../model/silence.ts';
import { signatureInWords } from '../../model/source-words.ts';
import { clipped, counted, timeInWords, valueInWords } from '../../model/value-words.ts';
import type { Badge } from '../facts/line.ts';
import { exchangesIn } from '../facts/sections.ts';
import type { Voice } from '../facts/voice.ts';
import { mainSource } from './heading.ts';

export interface Glance {
  label: string;
  href: string;
  badge?: Badge;
  text?: string;
  note?: string;
}

function silent(doc: JsonObject, path: string): Pick<Glance, 'badge' | 'href'> {
  return {
    href: '#not-stated',
    badge: { text: silenceAt(doc, path) === 'unread' ? 'Could not be read' : 'Not stated', tone: 'warn' },
  };
}

function offers(doc: JsonObject): Glance {
  const { offerings } = asObject(valueAt(doc, '/sections/sells'));
  const names = objectsIn(offerings).flatMap(({ name, id }) => asText(name ?? id) ?? []);
  if (!Array.isArray(offerings)) return { label: 'Offers', ...silent(doc, 'sells') };
  const text =
    offerings.length === 0
      ? 'No work'
      : clipped(names.slice(0, 2).join(', '), 70) || counted(offerings.length, 'offering');
  return {
    label: 'Offers',
    href: '#sells',
    text,
    note: names.length > 2 ? `and ${offerings.length - 2} more` : undefined,
  };
}

function price(doc: JsonObject): Glance {
  const { offerings, own_words, menu } = asObject(valueAt(doc, '/sections/sells'));
  const prices = objectsIn(offerings).flatMap((offering) => offering.price ?? []);
  const [first] = [
    ...prices,
    ...asList(menu).map((item) => asObject(item).price ?? null),
    ...asList(asObject(own_words).price),
  ];
  if (first === undefined) return { label: 'Price', ...silent(doc, 'sells.offerings.price') };
  const { value, currency } = asObject(first);
  const rate =
    priceLines(first)[0]?.text ??
    (typeof value === 'number' && asText(currency) ? moneyInWords(value, currency) : undefined);
  const others = prices.length + asList(menu).length - 1;
  const words = valueInWords(asObject(first).own_words ?? (asObject(first).name ? value : first));
  return {
    label: 'Price',
    href: '#sells',
    text: rate ?? clipped(words, 70),
    note: others > 0 ? `and ${counted(others, 'other price')}` : rate ? undefined : 'in its own words',
  };
}

function answers(doc: JsonObject, voice: Voice): Glance {
  const exchanges = exchangesIn(valueAt(doc, '/sections/asked'));
  const [failed, confirmed] = ['failed', 'confirmed'].map((wanted) =>
    exchanges.filter(({ state }) => state === wanted),
  );
  const [shown] = [...(failed ?? []), ...(confirmed ?? [])];
  const glance = { label: 'Does it answer?', href: exchanges.length > 0 ? '#asked' : '#not-stated' };
  if (shown) {
    const ids =
      (failed?.length ? failed : confirmed)
        ?.slice(0, 3)
        .map(({ id }) => asText(id))
        .join(', ') ?? '';
    return {
      ...glance,
      badge: voice.stateBadge(shown.state, undefined, true),
      note: clipped(`${ids}; ${timeInWords(asText(shown.failed_at ?? shown.confirmed_at) ?? 'no time given')}`, 90),
    };
  }
  const wasAsked = exchanges.some(({ observed_by }) => observed_by);
  const why = objectsIn(doc.notes).find(({ code }) => code === 'not-probed')?.text;
  const note = wasAsked
    ? 'Asking settled nothing.'
    : asText(why)?.replace(/^No probe was sent: (.)/, (_, first: string) => first.toUpperCase());
  return {
    ...glance,
    badge: { text: wasAsked ? 'Not confirmed' : 'Not asked', tone: 'plain' },
    note: note && clipped(note, 110),
  };
}

function signature(doc: JsonObject, voice: Voice): Glance {
  const source = mainSource(doc);
  if (!source) return { label: 'Signature', href: '#sources', text: 'No card or Descriptor' };
  const { whose, gap } = signatureInWords(source, doc);
  const note = [whose, gap].filter(Boolean).join('. ');
  return {
    label: source.kind === KINDS.card ? 'Card signature' : 'Descriptor signature',
    href: '#sources',
    badge: voice.signatureBadge(source.signature),
    note,
  };
}

export const glanceOf = (doc: JsonObject, voice: Voice): Glance[] => [
  offers(doc),
  price(doc),
  answers(doc, voice),
  signature(doc, voice),
];
