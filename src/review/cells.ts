// The cited cells of a comparison or a directory entry.
import { indexCitations } from '../model/citations.ts';
import type { AgentDoc } from '../model/document.ts';
import { moneyInWords, priceLines } from '../model/money.ts';
import type { Cell, Column } from '../model/results.ts';
import type { Exchange, Scheme } from '../model/sections.ts';
import { silenceAt } from '../model/silence.ts';
import { signatureInWords } from '../model/source-words.ts';
import { clipped, counted, timeInWords, valueInWords } from '../model/value-words.ts';

const MOST_LINES = 6;
const MOST_CHARACTERS = 160;

const distinct = (texts: (string | undefined)[]) => [...new Set(texts.filter((text) => text !== undefined))];

export function inputTypes({ sections: { sells } }: AgentDoc): string[] {
  return distinct(
    (sells?.offerings ?? []).flatMap(({ inputs = [], inputs_by_terms = [], input_modes }) => [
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

export function cellsOf(doc: AgentDoc): Record<Column, Cell> {
  const { identity, sells, access, handling } = doc.sections;
  const cite = indexCitations(doc);
  const offerings = sells?.offerings ?? [];

  /** `places` are where its lines may stand; the cell is signed only if all that do are. */
  function cell(path: string, texts: (string | undefined)[], places: string[], order?: number): Cell {
    const lines = distinct(texts);
    if (lines.length === 0) return { state: silenceAt(doc, path) ?? 'not_stated', lines };
    const found = places.flatMap((place) =>
      cite(`/sections${place}`).map((cited) => ({ at: `/sections${place}`, ...cited })),
    );
    const more = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more`] : [];
    const cited = found[0] && { ...found[0], signed: found.every(({ signed }) => signed) };
    return {
      state: 'stated',
      lines: [...lines.slice(0, MOST_LINES).map((line) => clipped(line, MOST_CHARACTERS)), ...more],
      cited,
      order,
    };
  }
  const inOfferings = (...members: string[]) =>
    offerings.flatMap((_, index) => members.map((member) => `/sells/offerings/${index}/${member}`));
  const byTerms = (member: string) =>
    (handling?.by_terms ?? []).map((_, index) => `/handling/by_terms/${index}/${member}`);
  const terms = handling ? [handling, ...(handling.by_terms ?? [])] : [];
  const inSome = (text: string, index: number) => (index === 0 ? text : `${text}, under some terms`);
  const days = terms.flatMap(({ retention_max_days }) => retention_max_days ?? []);
  const prices = offerings.flatMap(({ price, other_terms = [] }) => [
    price,
    ...other_terms.map((other) => other.price),
  ]);
  const ownWords = (pairs: Parameters<typeof valueInWords>[0]) => (pairs ? [valueInWords(pairs)] : []);

  return {
    operator: cell('identity.operator', [identity?.operator], ['/identity/operator']),
    offerings: cell(
      'sells',
      sells?.offerings?.length === 0 ? ['Takes no work'] : offerings.map(({ name, id }) => name ?? id),
      [...inOfferings('name', 'id')],
      offerings.length,
    ),
    inputs: cell('sells.offerings.inputs', inputTypes(doc), [
      ...inOfferings('inputs', 'inputs_by_terms', 'input_modes'),
      '/sells/input_modes',
    ]),
    price: cell(
      'sells.offerings.price',
      [
        ...prices.flatMap((price) => [
          ...priceLines(price)
            .filter(({ isLimit }) => !isLimit)
            .map(({ text }) => text),
          ...ownWords(price?.own_words),
        ]),
        ...(sells?.menu ?? []).map(
          ({ label, sku, price }) =>
            `${label ?? sku ?? ''}: ${price?.value === undefined ? 'no amount' : moneyInWords(price.value, price.currency)}`,
        ),
        ...ownWords(sells?.own_words?.price),
      ],
      [...inOfferings('price', 'other_terms'), '/sells/menu', '/sells/own_words'],
      prices.find((price) => price?.per_task !== undefined)?.per_task,
    ),
    auth: cell(
      'access.schemes',
      access?.schemes?.length === 0
        ? ['none']
        : (access?.schemes ?? []).map((one) => (one.all_of ?? [one]).map(schemeName).join(' and ')),
      ['/access/schemes'],
    ),
    signature: signatureCell(doc),
    answers: answersCell(doc),
    retention: cell(
      'handling.retention_max_days',
      [
        ...terms.map(({ retention_max_days: most }, index) =>
          most === undefined ? undefined : inSome(`At most ${counted(most, 'day')}`, index),
        ),
        ...ownWords(handling?.own_words?.retention),
      ],
      ['/handling/retention_max_days', ...byTerms('retention_max_days'), '/handling/own_words/retention'],
      days.length > 0 ? Math.max(...days) : undefined,
    ),
    region: cell(
      'handling.processed_in',
      [
        ...terms.map(({ processed_in }, index) => processed_in && inSome(processed_in.join(', '), index)),
        ...ownWords(handling?.own_words?.region),
      ],
      ['/handling/processed_in', ...byTerms('processed_in'), '/handling/own_words/region'],
    ),
  };
}
