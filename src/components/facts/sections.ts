// Each section's title, its one-line summary, and its facts.
import {
  asList,
  asObject,
  asText,
  isObject,
  type Json,
  type JsonObject,
  objectsIn,
  textsIn,
} from '../../model/json.ts';
import { pacer } from '../../model/pacer.ts';
import { childPointer, valueAt } from '../../model/pointer.ts';
import { inWords } from '../../model/silence-words.ts';
import { clipped, counted } from '../../model/value-words.ts';
import { eidosRows } from './eidos.ts';
import { interfaceGroup } from './interfaces.ts';
import { lakeRows } from './lake.ts';
import { type Group, Part, remark } from './line.ts';
import { restRows, rowOf } from './lines.ts';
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
import type { Voice } from './voice.ts';
import { labelOf, scalarInWords } from './wording.ts';

interface Presentation {
  title: string;
  summary?: (section: JsonObject) => (string | false | undefined)[];
  rows?: Rows;
  /** A list whose items each get a heading. */
  groups?: [key: string, group: (item: Part, voice: Voice) => Group];
}

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
const count = (list: Json | undefined, noun: string, plural?: string) =>
  Array.isArray(list) && counted(list.length, noun, plural);
const said = (section: JsonObject, key: string) => {
  const value = section[key];
  return value !== undefined && typeof value !== 'object' && scalarInWords(key, value);
};

export const exchangesIn = (asked: Json | undefined): JsonObject[] =>
  objectsIn(asObject(asked).interfaces).flatMap(({ exchanges }) => objectsIn(exchanges));

const PRESENTATIONS = new Map<string, Presentation>(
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
      groups: ['interfaces', interfaceGroup],
    },
    role: { title: 'Its role', summary: ({ name }) => [asText(name)] },
    sells: {
      title: 'What it offers',
      summary: ({ offerings, menu, own_words }) => [
        Array.isArray(offerings) && offerings.length === 0 ? 'It takes no work' : count(offerings, 'offering'),
        objectsIn(offerings).some(({ price }) => price) &&
          `${objectsIn(offerings).filter(({ price }) => price).length} priced`,
        Boolean(menu) && `a menu of ${count(menu, 'item') || ''}`,
        Boolean(own_words) && 'a price in its own words',
      ],
      groups: ['offerings', offeringGroup],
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

export interface SectionView {
  name: string;
  anchor: string;
  title: string;
  summary: string;
  from: string[];
  groups: Group[];
  /** The tail of a long list, which opens on request. */
  folded: Group[];
  /** The section's own members, after its list. */
  closing: Group[];
}

const MOST_UNFOLDED = 6;

/** A supplied section may not take an anchor that the page itself uses. */
const RESERVED_ANCHOR = /^(sources|checks|lint|document|trace|questions|main|)$|\W/;

async function sectionView(name: string, value: Json | undefined, voice: Voice): Promise<SectionView> {
  const { title = inWords(name), summary, rows, groups: [listKey, groupOf] = [] } = PRESENTATIONS.get(name) ?? {};
  const section = new Part(value, childPointer('/sections', name), name);
  const from = textsIn(section.take('from', (ids) => Array.isArray(ids) && textsIn(ids).length === ids.length)?.value);
  const anchor = RESERVED_ANCHOR.test(name) ? `section-${encodeURIComponent(name)}` : name;
  if (!isObject(value))
    return {
      name,
      anchor,
      title,
      summary: '',
      from,
      groups: [],
      folded: [],
      closing: [{ rows: [rowOf(section, voice, 'value')] }],
    };

  // The scopes are only a list of what the offerings already show.
  const scopes = new Set(objectsIn(value.offerings).map(({ scope }) => scope));
  if (name === 'sells') section.take('scopes', (listed) => asList(listed).every((scope) => scopes.has(scope)));
  const breathe = pacer();
  const headed: Group[] = [];
  for (const item of listKey ? section.takeList(listKey) : []) {
    if (groupOf) headed.push(groupOf(item, voice));
    await breathe();
  }
  const { badges, seen } = voice.badgesOf(section);
  const state =
    badges.length > 0 ? [{ label: 'state', lines: [{ text: '', badges }, ...(seen ? [remark(seen)] : [])] }] : [];
  const own = [...(rows?.(section, voice) ?? []), ...restRows(section, voice), ...state];
  const phrases = summary?.(value).filter(Boolean).join(', ') ?? '';
  const fallback = Object.keys(isObject(value.own_words) ? value.own_words : value)
    .filter((key) => key !== 'from')
    .slice(0, 6)
    .map(labelOf)
    .join(', ');
  const shown = headed.length > MOST_UNFOLDED + 2 ? MOST_UNFOLDED : headed.length;
  const heading = headed.length > 0 ? { text: name === 'sells' ? 'For all its offerings' : 'Also' } : undefined;
  return {
    name,
    anchor,
    title,
    summary: clipped(name === 'identity' || name === 'role' ? phrases : capitalised(phrases || fallback), 200),
    from,
    groups: headed.slice(0, shown),
    folded: headed.slice(shown),
    closing: own.length > 0 ? [{ heading, rows: own }] : [],
  };
}

/** A buyer's order, not the format's: what it does, and with what, before how to call it. */
const ORDER =
  'identity sells handling refuses lake eidos reaches triggers access asked shape role leaves configs standing'.split(
    ' ',
  );
const placeOf = (name: string) => (ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length);

export async function sectionsOf(doc: JsonObject, voice: Voice): Promise<SectionView[]> {
  const breathe = pacer();
  const views: SectionView[] = [];
  const entries = Object.entries(asObject(doc.sections)).sort(([a], [b]) => placeOf(a) - placeOf(b));
  for (const [name, value] of entries) {
    views.push(await sectionView(name, value, voice));
    await breathe();
  }
  return views;
}
