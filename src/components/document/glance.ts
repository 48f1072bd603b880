// The first screen's four answers.
import { CARD } from '../../document/evidence.ts';
import { everyOffering, OFFERING_LISTS } from '../../document/offerings.ts';
import { moneyInWords, priceLines } from '../../document/price-words.ts';
import type { AgentDoc } from '../../document/schema/agentdoc.ts';
import { silenceAt } from '../../document/silence.ts';
import { signatureInWords } from '../../document/source-words.ts';
import { ownWordsInBrief } from '../../document/value-words.ts';
import { cautionFor, mainSource } from '../../formats/labels.ts';
import { valueAt } from '../../json/pointer.ts';
import { asList, asObject, asText, type Json, objectsIn } from '../../json/values.ts';
import type { Attribution } from '../../presentation/attribution.ts';
import type { Badge } from '../../presentation/line.ts';
import { exchangesIn } from '../../presentation/section-layouts.ts';
import { clipped, counted, timeInWords } from '../../words/text.ts';

export interface Glance {
  label: string;
  href: string;
  badge?: Badge;
  text?: string;
  note?: string;
}

const SILENCE_WORDS = { not_stated: 'Not stated', unread: 'Could not be read', unlisted: 'Not in this document' };

function silent(doc: AgentDoc, path: string): Pick<Glance, 'badge' | 'href'> {
  return {
    href: '#not-stated',
    badge: { text: SILENCE_WORDS[silenceAt(doc, path) ?? 'unlisted'], tone: 'warn' },
  };
}

function offers(doc: AgentDoc): Glance {
  const sells = doc.sections.sells ?? { from: undefined, offerings: undefined };
  const offerings = everyOffering(doc.sections.sells);
  const names = offerings.flatMap(({ name, id }) => asText(name ?? id) ?? []);
  if (offerings.length === 0 && !Array.isArray(sells.offerings)) {
    return {
      label: 'Offers',
      ...(sells.from ? { href: '#sells', text: 'No offering is listed' } : silent(doc, 'sells')),
    };
  }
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

/** Where each offering's price stands, under its first terms or under others. */
function pricesOfOfferings(doc: AgentDoc): (string | undefined)[] {
  return OFFERING_LISTS.flatMap((list) =>
    asList(valueAt(doc, `/sections/sells/${list}`)).map((offering, index) => {
      const at = `/sections/sells/${list}/${index}`;
      const other = asList(asObject(offering).other_terms).findIndex((terms) => asObject(terms).price);
      if (asObject(offering).price !== undefined) return `${at}/price`;
      return other < 0 ? undefined : `${at}/other_terms/${other}/price`;
    }),
  );
}

function amountIn(price: Json | undefined): string | undefined {
  const { value, currency } = asObject(price);
  return priceLines(price)[0]?.text ?? (typeof value === 'number' ? moneyInWords(value, currency) : asText(price));
}

function price(doc: AgentDoc, attribution: Attribution): Glance {
  const { menu, own_words } = asObject(valueAt(doc, '/sections/sells'));
  const byOffering = pricesOfOfferings(doc);
  const forAll = [
    ...asList(menu).map((_, index) => `/sections/sells/menu/${index}/price`),
    ...(asObject(own_words).price ? ['/sections/sells/own_words/price'] : []),
  ];
  const [at, ...others] = [...byOffering.filter((place) => place !== undefined), ...forAll];
  if (!at) return { label: 'Price', ...silent(doc, 'sells.offerings.price') };

  const first = valueAt(doc, at);
  const amount = amountIn(first);
  const unpriced = forAll.length > 0 ? 0 : byOffering.filter((place) => !place).length;
  const mark = attribution.markOf(at);
  const notes = [
    others.length > 0 && `and ${counted(others.length, 'other price')}`,
    unpriced > 0 && `for ${byOffering.length - unpriced} of ${counted(byOffering.length, 'offering')} only`,
    !amount && 'in its own words',
    mark && mark.tone !== 'plain' && mark.word,
    cautionFor(doc, mark?.source, 'sells'),
  ];
  const text = clipped(amount ?? ownWordsInBrief(asObject(first).own_words ?? first), 56);
  return { label: 'Price', href: '#sells', text, note: notes.filter(Boolean).join('; ') };
}

function answers(doc: AgentDoc, attribution: Attribution): Glance {
  const exchanges = exchangesIn(doc.sections.asked);
  const glance = { label: 'Does it answer?', href: exchanges.length > 0 ? '#asked' : '#not-stated' };
  for (const state of ['failed', 'confirmed'] as const) {
    const found = exchanges.filter((exchange) => exchange.state === state);
    if (found.length === 0) continue;
    const [earliest = 'no time given'] = found.flatMap((exchange) => asText(exchange[`${state}_at`]) ?? []).sort();
    const note = `for ${found.length} of ${counted(exchanges.length, 'exchange')}, ${clipped(timeInWords(earliest), 40)}`;
    return { ...glance, badge: attribution.stateBadge(state, undefined, true), note };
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

function signature(doc: AgentDoc, attribution: Attribution): Glance {
  const source = mainSource(doc);
  if (!source) return { label: 'Signature', href: '#sources', text: 'No card or Descriptor' };
  const { whose, gap } = signatureInWords(source, doc);
  const note = [whose, gap].filter(Boolean).join('. ');
  return {
    label: source.kind === CARD ? 'Card signature' : 'Descriptor signature',
    href: '#sources',
    badge: attribution.signatureBadge(source),
    note,
  };
}

export const glanceOf = (doc: AgentDoc, attribution: Attribution): Glance[] => [
  offers(doc),
  price(doc, attribution),
  answers(doc, attribution),
  signature(doc, attribution),
];
