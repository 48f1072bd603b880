// The title, one-line summary and special wording of each of the format's own sections.
import { everyOffering, OFFERING_LISTS } from '../document/offerings.ts';
import { processorPlacesOutside } from '../document/places.ts';
import type { Exchange } from '../document/schema/section-parts.ts';
import type { Sections } from '../document/schema/sections.ts';
import { counted } from '../words/text.ts';
import type { Attribution } from './attribution.ts';
import { interfaceGroup } from './interfaces.ts';
import type { Group } from './line.ts';
import { offeringGroup } from './offerings.ts';
import type { Known } from './part.ts';
import { proposalGroup, termsSummary } from './proposals.ts';
import {
  accessRows,
  handlingRows,
  identityRows,
  reachesRows,
  refusesRows,
  type Rows,
  standingRows,
} from './special-rows.ts';
import { scalarInWords } from './wording.ts';

export interface SectionLayout<Name extends keyof Sections> {
  /** A layout that adds to another has none. */
  title?: string;
  summary?: (section: Sections[Name]) => (string | false | undefined)[];
  /** The items that each get a heading. Each is worded only if the page has room for it. */
  groups?: (section: Known<Sections[Name]>, attribution: Attribution) => (() => Group)[];
  rows?: Rows<Name>;
}

export type SectionLayouts = { [Name in keyof Sections]?: SectionLayout<Name> };

export const countOf = (list: unknown[] | undefined, noun: string, plural?: string): string | undefined =>
  list && (list.length > 0 ? counted(list.length, noun, plural) : `no ${plural ?? `${noun}s`}`);

export const exchangesIn = (asked: Sections['asked'] | undefined): Exchange[] =>
  (asked?.interfaces ?? []).flatMap(({ exchanges = [] }) => exchanges);

function sellsSummary(sells: Sections['sells']) {
  const offerings = everyOffering(sells);
  const priced = offerings.filter(({ price }) => price).length;
  return [
    offerings.length > 0 ? counted(offerings.length, 'offering') : sells.offerings && 'it takes no work',
    priced > 0 && `${priced} priced`,
    sells.menu && `a menu of ${counted(sells.menu.length, 'item')}`,
    sells.own_words && 'prices in fields of its own',
  ];
}

function offeringGroups(sells: Known<Sections['sells']>, attribution: Attribution) {
  // The scopes are only a list of what the offerings already show.
  const shown = new Set<unknown>(everyOffering(sells.known).map(({ scope }) => scope));
  sells.take('scopes', (scopes) => scopes.every((scope) => shown.has(scope)));
  return OFFERING_LISTS.flatMap((list) => sells.takeList(list)).map(
    (offering) => () => offeringGroup(offering, attribution),
  );
}

function handlingSummary(handling: Sections['handling']) {
  const { retention_max_days: days, processed_in, by_terms } = handling;
  const outside = processorPlacesOutside(handling);
  return [
    days !== undefined && scalarInWords('retention_max_days', days),
    processed_in &&
      (outside.length > 0 ? 'its places and its processors disagree' : `data processed in ${processed_in.join(', ')}`),
    by_terms && 'its terms differ from one another',
  ];
}

/** In a buyer's order, not the format's: what it does, and with what, before how to call it. */
export const STANDARD_LAYOUTS: SectionLayouts = {
  identity: {
    title: 'Who it is',
    rows: identityRows,
    summary: ({ name, operator, version }) => [name, operator && `by ${operator}`, version && `version ${version}`],
  },
  sells: { title: 'What it offers', summary: sellsSummary, groups: offeringGroups },
  handling: {
    title: 'How it handles your data',
    summary: handlingSummary,
    rows: handlingRows,
  },
  refuses: {
    title: 'What it will not do',
    summary: ({ statement }) => [statement].flat().slice(0, 1),
    rows: refusesRows,
  },
  terms: {
    title: 'What you would sign',
    summary: termsSummary,
    groups: (terms, attribution) => terms.takeList('proposals').map((one) => () => proposalGroup(one, attribution)),
  },
  reaches: {
    title: 'What it reaches',
    summary: ({ systems }) => [countOf(systems, 'system')],
    rows: reachesRows,
  },
  triggers: {
    title: 'What makes it act',
    summary: ({ events, schedules }) => [countOf(events, 'event'), countOf(schedules, 'schedule')],
  },
  access: {
    title: 'How to reach it',
    summary: ({ address }) => [address && `At ${address}`],
    rows: accessRows,
  },
  asked: {
    title: 'What it can be asked',
    summary: (asked) => [countOf(asked.interfaces, 'interface'), countOf(exchangesIn(asked), 'exchange')],
    groups: (asked, attribution) => asked.takeList('interfaces').map((one) => () => interfaceGroup(one, attribution)),
  },
  shape: {
    title: 'How it meets a caller',
    summary: ({ interaction }) => [interaction && scalarInWords('interaction', interaction)],
  },
  role: { title: 'Its role', summary: ({ name }) => [name] },
  leaves: {
    title: 'What a job leaves behind',
    summary: ({ records }) => [countOf(records, 'record')],
  },
  configs: {
    title: 'What a job may set',
    summary: ({ settings }) => [countOf(settings, 'setting')],
  },
  standing: {
    title: 'What others have published',
    summary: ({ entries }) => [countOf(entries, 'entry', 'entries'), 'attributed and not audited'],
    rows: standingRows,
  },
};
