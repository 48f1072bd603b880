// The cited cells of a comparison or a directory entry.
import { citationsOf } from '../document/citations.ts';
import { CARD } from '../document/evidence.ts';
import { everyOffering, OFFERING_LISTS } from '../document/offerings.ts';
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import type { CitedAt } from '../document/schema/cited-at.ts';
import type { Offering } from '../document/schema/section-parts.ts';
import { sourceKindOf } from '../formats/index.ts';
import { cautionFor } from '../formats/labels.ts';
import { answerOf, summaryOf } from '../topics/answer.ts';
import { CHECKS, QUESTIONS } from '../topics/index.ts';
import { type Checked, inBrief, type Topic } from '../topics/topic.ts';
import { clipped, timeInWords } from '../words/text.ts';
import { type AgentRow, type Cell, columnOf } from './row.ts';

const MOST_LINES = 6;
const MOST_CHARACTERS = 160;

/** Each offering's place in the document. */
const offeringPlaces = ({ sections: { sells } }: AgentDoc) =>
  OFFERING_LISTS.flatMap((list) => (sells?.[list] ?? []).map((_, index) => `/sections/sells/${list}/${index}`));

export function inputTypes({ sections: { sells }, also_stated }: AgentDoc): string[] {
  const offerings = everyOffering(sells);
  const own = offerings.flatMap(({ inputs = [], inputs_by_terms = [], input_modes = [] }) => [
    ...[...inputs, ...inputs_by_terms].flatMap(({ media_type, kind }) => media_type ?? kind ?? []),
    ...input_modes,
  ]);
  const defaults = offerings.some(({ input_modes }) => !input_modes) ? (sells?.input_modes ?? []) : [];
  // A card with no skills has no offering for its default to belong to.
  const leftOver =
    offerings.length > 0 ? [] : also_stated.filter(({ pointer }) => /\/default_?input_?modes\/\d+$/i.test(pointer));
  return [...new Set([...own, ...defaults, ...leftOver.map(({ value }) => String(value))])];
}

/** A cell is signed only if everything in it is. */
function weakestOf(cited: CitedAt[]): CitedAt | undefined {
  const found = cited.find(({ signed }) => signed === false) ?? cited[0];
  return found && { at: found.at, source: found.source, pointer: found.pointer, signed: found.signed };
}

export function cautionsOn(doc: AgentDoc, topic: Topic): string | undefined {
  const { values, doubts } = answerOf(doc, topic);
  const section = topic.silence?.path.split('.')[0] ?? '';
  const ofSources = [...new Set(values.map(({ source }) => source))].flatMap(
    (source) => cautionFor(doc, source, section)?.split('; ') ?? [],
  );
  return [...new Set([...ofSources, ...doubts])].join('; ') || undefined;
}

function questionCell(doc: AgentDoc, topic: Topic): Cell {
  const { state, values, passages } = answerOf(doc, topic);
  const [passage] = passages;
  if (state === 'in_prose' && passage)
    return { state, lines: [passage.text], heading: passage.heading, cited: weakestOf([passage]) };
  if (state !== 'stated') return { state, lines: [] };
  const { rank, group } = topic.order?.(values) ?? {};
  const lines = [...new Set(values.map(({ text }) => text))];
  return {
    state,
    summary: summaryOf(topic, values),
    lines,
    cited: weakestOf(values),
    caution: cautionsOn(doc, topic),
    order: rank,
    group,
  };
}

function checkCell(doc: AgentDoc, topic: Topic<Checked>): Cell {
  const { state, values } = answerOf(doc, topic);
  const [value] = values;
  if (!value) return { state, lines: [] };
  const { text, detail, observed_at, tone, at, source } = value;
  const particulars = observed_at ? timeInWords(observed_at) : tone === 'plain' ? undefined : detail;
  const lines = [text, ...(particulars ? [particulars] : [])];
  const cited = at.startsWith('/sources/') || observed_at ? { at, source } : undefined;
  return {
    state,
    summary: text,
    lines,
    cited,
    tone,
    alarm: tone === 'bad' || undefined,
    order: topic.order?.(values).rank,
  };
}

/** Every cell, with every line whole. */
export function cellsOf(doc: AgentDoc): Record<string, Cell> {
  const { identity, sells } = doc.sections;
  const cite = citationsOf(doc);
  function plainCell(lines: string[], places: string[], isUnread: boolean): Cell {
    if (lines.length === 0) return { state: isUnread ? 'unread' : 'not_stated', lines };
    const cited = weakestOf(places.flatMap((at) => cite(at).map((found) => ({ at, ...found }))));
    return {
      state: 'stated',
      summary: inBrief(
        lines.slice(0, 20).map((text) => ({ text: clipped(text, 100) })),
        ', ',
        lines.length,
      ),
      lines,
      cited,
    };
  }

  const isCardUnread = doc.unread.some(({ kind }) => kind === CARD);
  const mayOfferMore = doc.unread.some(
    ({ kind, affects }) => sourceKindOf(kind)?.offerings ?? (kind === CARD || affects.includes('sells.tools')),
  );
  const listed = everyOffering(sells).flatMap(({ name, id }) => name ?? id ?? []);
  const names = [...new Set(listed.length > 0 ? listed : (sells?.tools ?? []).flatMap(({ name }) => name ?? []))];
  const within = (...members: (keyof Offering)[]) =>
    offeringPlaces(doc).flatMap((at) => members.map((member) => `${at}/${member}`));
  const offerings = sells?.offerings?.length === 0 && names.length === 0 ? ['Takes no work'] : names;
  return {
    operator: plainCell(identity?.operator ? [identity.operator] : [], ['/sections/identity/operator'], isCardUnread),
    offerings: {
      ...plainCell(
        offerings,
        listed.length > 0 ? within('name', 'id') : ['/sections/sells/offerings', '/sections/sells/tools'],
        mayOfferMore,
      ),
      order: names.length,
    },
    inputs: plainCell(
      inputTypes(doc),
      [...within('inputs', 'inputs_by_terms', 'input_modes'), '/sections/sells/input_modes'],
      mayOfferMore,
    ),
    ...Object.fromEntries(CHECKS.map((topic) => [columnOf(topic), checkCell(doc, topic)])),
    ...Object.fromEntries(QUESTIONS.map((topic) => [columnOf(topic), questionCell(doc, topic)])),
  };
}

/** For a table or a stored listing. A line is cut only at its end, after any amount and its cap. */
export function shortened({ lines, summary, ...cell }: Cell): Cell {
  const most = cell.state === 'in_prose' ? 600 : cell.group === undefined ? MOST_CHARACTERS : 2 * MOST_CHARACTERS;
  const more = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more`] : [];
  return {
    ...cell,
    summary: summary && clipped(summary, 2 * MOST_CHARACTERS),
    lines: [...lines.slice(0, MOST_LINES).map((line) => clipped(line, most)), ...more],
  };
}

export function rowOfDocument(
  doc: AgentDoc,
  id: string,
  url: string,
  cellOf: (cell: Cell) => Cell = shortened,
): AgentRow {
  const { name, description } = doc.sections.identity ?? {};
  const cells = Object.fromEntries(Object.entries(cellsOf(doc)).map(([column, cell]) => [column, cellOf(cell)]));
  return {
    url,
    id,
    name: name && clipped(name, 300),
    description: description && clipped(description, 240),
    assembled_at: doc.assembled_at,
    cells,
  };
}
