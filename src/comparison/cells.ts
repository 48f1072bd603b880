// The cited cells of a comparison or a directory entry.
import { indexCitations } from '../document/citations.ts';
import { CARD } from '../document/evidence.ts';
import { everyOffering, OFFERING_LISTS } from '../document/offerings.ts';
import { moneyInWords, priceLines } from '../document/price-words.ts';
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import type { Exchange, HandlingTerms, Scheme } from '../document/schema/section-parts.ts';
import type { Sections as AllSections } from '../document/schema/sections.ts';
import { silenceAt } from '../document/silence.ts';
import { signatureInWords } from '../document/source-words.ts';
import { ownWordsInBrief, valueInWords } from '../document/value-words.ts';
import { DESCRIPTOR } from '../formats/descriptor/binding-warnings.ts';
import { cautionFor } from '../formats/labels.ts';
import { TERMS } from '../formats/terms/links.ts';
import type { Json } from '../json/values.ts';
import { clipped, counted, timeInWords } from '../words/text.ts';
import type { Cell, Column } from './row.ts';

type Sections = Partial<AllSections>;

const MOST_LINES = 6;
const MOST_CHARACTERS = 160;

const distinct = (texts: (string | undefined)[]) => [...new Set(texts.filter((text) => text !== undefined))];

export function inputTypes({ sections: { sells }, also_stated }: AgentDoc): string[] {
  // A card with no skills has no offering for its default to belong to.
  const defaults = also_stated.filter(({ pointer }) => /\/default_?input_?modes\/\d+$/i.test(pointer));
  if (everyOffering(sells).length === 0) return distinct(defaults.map(({ value }) => String(value)));
  return distinct(
    everyOffering(sells).flatMap(({ inputs = [], inputs_by_terms = [], input_modes }) => [
      ...[...inputs, ...inputs_by_terms].map(({ media_type, kind }) => media_type ?? kind),
      ...(input_modes ?? sells?.input_modes ?? []),
    ]),
  );
}

export const taskProbe = ({ sections }: AgentDoc): Exchange | undefined =>
  sections.asked?.interfaces
    ?.find(({ name, declared_in }) => name === 'a2a' && declared_in === 'card')
    ?.exchanges?.find(({ id }) => id === 'GetTask' || id === 'tasks/get');

/** Verified by a key that the card's own site publishes, with the endpoint covered. */
export const isSigned = ({ sources, citations }: AgentDoc): boolean =>
  sources.some(({ id, key_publisher }) => id === 'card' && key_publisher === 'own-site') &&
  citations.some(({ at, signed }) => at === '/sections/access/address' && signed);

export const schemeName = ({ scheme, type, name, details }: Partial<Scheme>): string =>
  scheme ?? type ?? name ?? valueInWords(details);

function signatureCell(doc: AgentDoc): Cell {
  const index = doc.sources.findIndex(({ id }) => id === 'card');
  const card = doc.sources[index];
  if (!card) return { state: 'not_stated', lines: [] };
  const { word, whose, gap } = signatureInWords(card, doc);
  const lines = [whose ? `${word}, ${whose}` : word, ...(gap ? [gap] : [])];
  return {
    state: 'stated',
    lines,
    cited: { at: `/sources/${index}`, source: 'card' },
    alarm: card.signature === 'failed' || undefined,
  };
}

function answersCell(doc: AgentDoc): Cell {
  const { state, confirmed_at, failed_at, confirmed_by, failed_by, observed_by } = taskProbe(doc) ?? {};
  const source = confirmed_by ?? failed_by ?? observed_by;
  if (!source) return { state: 'stated', lines: ['Not asked'] };
  const cited = { at: `/sources/${doc.sources.findIndex(({ id }) => id === source)}`, source };
  const at = confirmed_at ?? failed_at;
  return {
    state: 'stated',
    lines: at ? [state === 'confirmed' ? 'Confirmed' : 'Failed', timeInWords(at)] : ['Asked, not confirmed'],
    cited,
    alarm: state === 'failed' || undefined,
  };
}

/** What a cell is drawn from. */
interface CellParts {
  /** The silence to report if there is nothing to say. */
  path: string;
  texts: (string | undefined)[];
  /** Where below `sections` its texts may stand. The cell is signed only if all that do are. */
  places: string[];
  order?: number;
  /** For what `not_stated` does not track: the kinds of source that would say it. */
  couldBeIn?: string[];
}

const ownWords = (pairs: Json | undefined) => (pairs ? ownWordsInBrief(pairs) : undefined);

const inOfferings = ({ sells }: Sections, ...members: string[]) =>
  OFFERING_LISTS.flatMap((list) =>
    (sells?.[list] ?? []).flatMap((_, index) => members.map((member) => `/sells/${list}/${index}/${member}`)),
  );

function offeringsDraft(sections: Sections): CellParts {
  const offerings = everyOffering(sections.sells);
  if (sections.sells?.offerings && offerings.length === 0)
    return { path: 'sells', texts: ['Takes no work'], places: ['/sells/offerings'], order: 0 };
  const texts = offerings.map(({ name, id }) => name ?? id);
  return { path: 'sells', texts, places: inOfferings(sections, 'name', 'id'), order: texts.length };
}

function priceDraft(sections: Sections): CellParts {
  const { menu = [], own_words } = sections.sells ?? {};
  const offerings = everyOffering(sections.sells);
  const byOffering = offerings.map(({ price, other_terms = [] }) => [
    price,
    ...other_terms.map((other) => other.price),
  ]);
  const prices = byOffering.flat().filter((price) => price !== undefined);
  const rates = prices.flatMap((price) => [
    ...priceLines(price).flatMap(({ text, isLimit }) => (isLimit ? [] : text)),
    ownWords(price.own_words),
  ]);
  const forAll = [
    ...menu.map(({ label, sku, price }) => {
      const amount = price?.value === undefined ? 'no amount' : moneyInWords(price.value, price.currency);
      return `${label ?? sku ?? ''}: ${amount}`;
    }),
    ...distinct([ownWords(own_words?.price)]),
  ];
  // One offering's price must not pass for them all.
  const unpriced = byOffering.filter((own) => !own.some(Boolean)).length;
  const isPartial = prices.length > 0 && unpriced > 0 && forAll.length === 0;
  return {
    path: 'sells.offerings.price',
    texts: [...rates, ...forAll, isPartial ? `No price read for ${counted(unpriced, 'other offering')}` : undefined],
    places: [...inOfferings(sections, 'price', 'other_terms'), '/sells/menu', '/sells/own_words'],
    order: prices.find(({ per_task }) => per_task !== undefined)?.per_task,
  };
}

function authDraft({ access }: Sections): CellParts {
  const alternatives = (access?.schemes ?? []).map((one) => (one.all_of ?? [one]).map(schemeName).join(' and '));
  return {
    path: 'access.schemes',
    texts: access?.schemes?.length === 0 ? ['none'] : alternatives,
    places: ['/access/schemes'],
  };
}

/** A member of `handling`, which may hold for the whole agent, under some terms only, or in the card's own words. */
function handlingDraft(
  { handling = {} }: Sections,
  member: keyof HandlingTerms,
  topic: 'retention' | 'region',
  inWords: (terms: HandlingTerms) => string | undefined,
): CellParts {
  const { by_terms = [], own_words } = handling;
  const partial = distinct(by_terms.map(inWords)).map((text) => `${text}, under some terms`);
  return {
    path: `handling.${member}`,
    texts: [inWords(handling), ...partial, ownWords(own_words?.[topic])],
    places: [
      `/handling/${member}`,
      ...by_terms.map((_, index) => `/handling/by_terms/${index}/${member}`),
      `/handling/own_words/${topic}`,
    ],
  };
}

function retentionDraft(sections: Sections): CellParts {
  const { handling = {} } = sections;
  const days = [handling, ...(handling.by_terms ?? [])].flatMap(({ retention_max_days }) => retention_max_days ?? []);
  const inWords = ({ retention_max_days: most }: HandlingTerms) =>
    most === undefined ? undefined : `At most ${counted(most, 'day')}`;
  return {
    ...handlingDraft(sections, 'retention_max_days', 'retention', inWords),
    order: days.length > 0 ? Math.max(...days) : undefined,
  };
}

export function cellsOf(doc: AgentDoc): Record<Column, Cell> {
  const { sections } = doc;
  const cite = indexCitations(doc);

  function cell({ path, texts, places, order, couldBeIn = [] }: CellParts): Cell {
    const all = distinct(texts);
    const isUnread = doc.unread.some(({ kind }) => couldBeIn.includes(kind));
    if (all.length === 0) return { state: isUnread ? 'unread' : (silenceAt(doc, path) ?? 'not_stated'), lines: [] };
    const lines = all.slice(0, MOST_LINES).map((line) => clipped(line, MOST_CHARACTERS));
    if (all.length > MOST_LINES) lines.push(`and ${all.length - MOST_LINES} more`);
    const found = places
      .map((place) => `/sections${place}`)
      .flatMap((at) => cite(at).map((cited) => ({ at, ...cited })));
    const weakest = found.find(({ signed }) => !signed) ?? found[0];
    const sources = distinct(found.map(({ source }) => source));
    const caution = sources.map((source) => cautionFor(doc, source, path.split('.')[0] ?? '')).find(Boolean);
    return { state: 'stated', lines, cited: weakest, caution, order };
  }

  const inputPlaces = [...inOfferings(sections, 'inputs', 'inputs_by_terms', 'input_modes'), '/sells/input_modes'];
  return {
    operator: cell({
      path: 'identity.operator',
      texts: [sections.identity?.operator],
      places: ['/identity/operator'],
      couldBeIn: [CARD],
    }),
    offerings: cell(offeringsDraft(sections)),
    inputs: cell({
      path: 'sells.offerings.inputs',
      texts: inputTypes(doc),
      places: inputPlaces,
      couldBeIn: [CARD, DESCRIPTOR, TERMS],
    }),
    price: cell(priceDraft(sections)),
    auth: cell(authDraft(sections)),
    signature: signatureCell(doc),
    answers: answersCell(doc),
    retention: cell(retentionDraft(sections)),
    region: cell(handlingDraft(sections, 'processed_in', 'region', ({ processed_in }) => processed_in?.join(', '))),
  };
}
