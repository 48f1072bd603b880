// The first screen's four answers.
import { KINDS } from '../../model/evidence.ts';
import { asList, asObject, asText, isObject, type JsonObject, objectsIn } from '../../model/json.ts';
import { moneyInWords, priceLines } from '../../model/money.ts';
import { OFFERING_LISTS } from '../../model/open-offering.ts';
import { valueAt } from '../../model/pointer.ts';
import { silenceAt } from '../../model/silence.ts';
import { signatureInWords } from '../../model/source-words.ts';
import { clipped, counted, timeInWords, valueInWords } from '../../model/value-words.ts';
import type { Badge } from '../facts/line.ts';
import { exchangesIn, offeringsIn } from '../facts/presentations.ts';
import type { Voice } from '../facts/voice.ts';
import { mainSource } from './heading.ts';

export interface Glance {
  label: string;
  href: string;
  badge?: Badge;
  text?: string;
  note?: string;
}

const SILENCE_WORDS = { not_stated: 'Not stated', unread: 'Could not be read', unlisted: 'Not in this document' };

function silent(doc: JsonObject, path: string): Pick<Glance, 'badge' | 'href'> {
  return {
    href: '#not-stated',
    badge: { text: SILENCE_WORDS[silenceAt(doc, path) ?? 'unlisted'], tone: 'warn' },
  };
}

function offers(doc: JsonObject): Glance {
  const sells = asObject(valueAt(doc, '/sections/sells'));
  const offerings = offeringsIn(sells);
  const names = offerings.flatMap(({ name, id }) => asText(name ?? id) ?? []);
  if (offerings.length === 0 && !Array.isArray(sells.offerings)) return { label: 'Offers', ...silent(doc, 'sells') };
  const shown = names.slice(0, names.slice(0, 2).join().length > 44 ? 1 : 2);
  const text =
    offerings.length === 0 ? 'No work' : clipped(shown.join(', '), 56) || counted(offerings.length, 'offering');
  return {
    label: 'Offers',
    href: '#sells',
    text,
    note:
      offerings.length > shown.length && shown.length > 0 ? `and ${offerings.length - shown.length} more` : undefined,
  };
}

function price(doc: JsonObject, voice: Voice): Glance {
  const sells = asObject(valueAt(doc, '/sections/sells'));
  const places = [
    ...OFFERING_LISTS.flatMap((list) => asList(sells[list]).map((_, index) => `${list}/${index}/price`)),
    ...asList(sells.menu).map((_, index) => `menu/${index}/price`),
    'own_words/price',
  ]
    .map((place) => `/sections/sells/${place}`)
    .filter((at) => valueAt(doc, at) !== undefined);
  const [at] = places;
  if (!at) return { label: 'Price', ...silent(doc, 'sells.offerings.price') };
  const first = valueAt(doc, at);
  const { value, currency } = asObject(first);
  const rate = priceLines(first)[0]?.text ?? (typeof value === 'number' ? moneyInWords(value, currency) : undefined);
  const mark = voice.markOf(at);
  const notes = [
    places.length > 1 && `and ${counted(places.length - 1, 'other price')}`,
    !rate && typeof first !== 'string' && 'in its own words',
    mark && mark.tone !== 'plain' && mark.word,
  ];
  const [only, ...others] = asList(asObject(first).own_words ?? first);
  const words = valueInWords(
    only && others.length === 0 && isObject(asList(asObject(only).value)[0]) ? asObject(only).value : first,
  );
  return { label: 'Price', href: '#sells', text: rate ?? clipped(words, 56), note: notes.filter(Boolean).join('; ') };
}

function answers(doc: JsonObject, voice: Voice): Glance {
  const exchanges = exchangesIn(valueAt(doc, '/sections/asked'));
  const glance = { label: 'Does it answer?', href: exchanges.length > 0 ? '#asked' : '#not-stated' };
  for (const state of ['failed', 'confirmed']) {
    const found = exchanges.filter((exchange) => exchange.state === state);
    if (found.length === 0) continue;
    const [earliest = 'no time given'] = found.flatMap((exchange) => asText(exchange[`${state}_at`]) ?? []).sort();
    const note = `for ${found.length} of ${counted(exchanges.length, 'exchange')}, ${clipped(timeInWords(earliest), 40)}`;
    return { ...glance, badge: voice.stateBadge(state, undefined, true), note };
  }
  const wasAsked = exchanges.some(({ observed_by }) => observed_by);
  const why = objectsIn(doc.notes).find(({ code }) => code === 'not-probed')?.text;
  const note = wasAsked ? 'asking settled nothing' : asText(why)?.replace(/^No probe was sent: |\.$/g, '');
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
    badge: voice.signatureBadge(source),
    note,
  };
}

export const glanceOf = (doc: JsonObject, voice: Voice): Glance[] => [
  offers(doc),
  price(doc, voice),
  answers(doc, voice),
  signature(doc, voice),
];
