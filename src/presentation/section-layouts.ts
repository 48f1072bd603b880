// Each known section's title, one-line summary and special wording.
import { OFFERING_LISTS } from '../document/offerings.ts';
import { eidosRows } from '../formats/eidos/rows.ts';
import { lakeRows } from '../formats/lake/rows.ts';
import { valueAt } from '../json/pointer.ts';
import { asObject, asText, type Json, type JsonObject, objectsIn, textsIn } from '../json/values.ts';
import { counted } from '../words/text.ts';
import type { Attribution } from './attribution.ts';
import { interfaceGroup } from './interfaces.ts';
import type { Group, Part } from './line.ts';
import { offeringGroup } from './offerings.ts';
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

interface Presentation {
  title: string;
  summary?: (section: JsonObject) => (string | false | undefined)[];
  rows?: Rows;
  /** Lists whose items each get a heading. */
  groups?: [lists: readonly string[], group: (item: Part, attribution: Attribution) => Group];
}

const count = (list: Json | undefined, noun: string, plural?: string) =>
  Array.isArray(list) && counted(list.length, noun, plural);
const said = (section: JsonObject, key: string) => {
  const value = section[key];
  return value !== undefined && typeof value !== 'object' && scalarInWords(key, value);
};

export const exchangesIn = (asked: Json | undefined): JsonObject[] =>
  objectsIn(asObject(asked).interfaces).flatMap(({ exchanges }) => objectsIn(exchanges));

export const offeringsIn = (sells: Json | undefined): JsonObject[] =>
  OFFERING_LISTS.flatMap((list) => objectsIn(asObject(sells)[list]));

function sellsSummary(sells: JsonObject): (string | false)[] {
  const offerings = offeringsIn(sells);
  const priced = offerings.filter(({ price }) => price).length;
  return [
    offerings.length > 0 ? counted(offerings.length, 'offering') : Array.isArray(sells.offerings) && 'it takes no work',
    priced > 0 && `${priced} priced`,
    Array.isArray(sells.menu) && `a menu of ${counted(sells.menu.length, 'item')}`,
    Boolean(sells.own_words) && 'a price in its own words',
  ];
}

export const PRESENTATIONS = new Map<string, Presentation>(
  Object.entries({
    identity: {
      title: 'Who it is',
      rows: identityRows,
      summary: ({ name, operator }) => [asText(name), asText(operator) && `by ${operator as string}`],
    },
    shape: { title: 'How it meets a caller', summary: (section) => [said(section, 'interaction')] },
    asked: {
      title: 'What it can be asked',
      summary: (section) => [count(section.interfaces, 'interface'), count(exchangesIn(section), 'exchange')],
      groups: [['interfaces'], interfaceGroup],
    },
    role: { title: 'Its role', summary: ({ name }) => [asText(name)] },
    sells: {
      title: 'What it offers',
      summary: sellsSummary,
      groups: [OFFERING_LISTS, offeringGroup],
    },
    access: {
      title: 'How to reach it',
      summary: ({ address }) => [asText(address) && `At ${address as string}`],
      rows: accessRows,
    },
    refuses: {
      title: 'What it will not do',
      summary: ({ statement }) => [asText(statement) ?? textsIn(statement)[0]],
      rows: refusesRows,
    },
    reaches: { title: 'What it reaches', summary: ({ systems }) => [count(systems, 'system')], rows: reachesRows },
    leaves: { title: 'What a job leaves behind', summary: ({ records }) => [count(records, 'record')] },
    configs: { title: 'What a job may set', summary: ({ settings }) => [count(settings, 'setting')] },
    triggers: {
      title: 'What makes it act',
      summary: ({ events, schedules }) => [count(events, 'event'), count(schedules, 'schedule')],
    },
    handling: {
      title: 'How it handles your data',
      summary: (section) => [
        said(section, 'retention_max_days'),
        Boolean(section.processed_in) && `data processed in ${textsIn(section.processed_in).join(', ')}`,
        Boolean(section.by_terms) && 'its terms differ from one another',
      ],
      rows: handlingRows,
    },
    standing: {
      title: 'What others have published',
      summary: ({ entries }) => [count(entries, 'entry', 'entries'), 'attributed and not audited'],
      rows: standingRows,
    },
    lake: {
      title: 'In the Lake',
      summary: ({ role, owner_domain }) => [asText(role), asText(owner_domain) && `claiming ${owner_domain as string}`],
      rows: lakeRows,
    },
    eidos: {
      title: 'Its eidos profile',
      summary: (section) => [
        asText(valueAt(section, '/slot/label') ?? valueAt(section, '/slot/value')),
        count(section.frameworks, 'framework'),
      ],
      rows: eidosRows,
    },
  } satisfies Record<string, Presentation>),
);
