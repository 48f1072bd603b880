// A document's sections, in the order and the groups in which the page shows them.
import { childPointer } from '../../json/pointer.ts';
import { asObject, isObject, type Json, type JsonObject, textsIn } from '../../json/values.ts';
import type { Attribution } from '../../presentation/attribution.ts';
import { type Group, Part, remark, type Row } from '../../presentation/line.ts';
import { restRows, rowOf } from '../../presentation/lines.ts';
import { offeringsIn, PRESENTATIONS } from '../../presentation/section-layouts.ts';
import { labelOf } from '../../presentation/wording.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { clipped, inWords } from '../../words/text.ts';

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

function summaryOf(name: string, section: JsonObject): string {
  const phrases = PRESENTATIONS.get(name)?.summary?.(section).filter(Boolean).join(', ');
  const members = Object.keys(isObject(section.own_words) ? section.own_words : section).filter(
    (key) => key !== 'from',
  );
  const summary = clipped(phrases?.length ? phrases : members.slice(0, 6).map(labelOf).join(', '), 200);
  // These two begin with a name, whose spelling is the agent's own.
  return name === 'identity' || name === 'role' ? summary : summary.charAt(0).toUpperCase() + summary.slice(1);
}

/** What is left of a section once its headed items are taken. */
function ownRows(section: Part, attribution: Attribution): Row[] {
  // The scopes are only a list of what the offerings already show.
  const scopes = new Set(offeringsIn(section.value).map(({ scope }) => scope));
  if (section.key === 'sells')
    section.take('scopes', (listed) => Array.isArray(listed) && listed.every((scope) => scopes.has(scope)));
  const { badges, seen } = attribution.badgesOf(section);
  const state = { label: 'state', lines: [{ text: '', badges }, ...(seen ? [remark(seen)] : [])] };
  const special = PRESENTATIONS.get(section.key)?.rows?.(section, attribution) ?? [];
  return [...special, ...restRows(section, attribution), ...(badges.length > 0 ? [state] : [])];
}

async function sectionView(name: string, value: Json | undefined, attribution: Attribution): Promise<SectionView> {
  const { title = inWords(name), groups: [lists = [], groupOf] = [] } = PRESENTATIONS.get(name) ?? {};
  const section = new Part(value, childPointer('/sections', name), name);
  const from = textsIn(section.take('from', (ids) => Array.isArray(ids) && textsIn(ids).length === ids.length)?.value);

  const headed: Group[] = [];
  for (const item of lists.flatMap((list) => section.takeList(list))) {
    if (groupOf) headed.push(groupOf(item, attribution));
    await yieldToEventLoop();
  }
  const rows = isObject(value) ? ownRows(section, attribution) : [rowOf(section, attribution, 'value')];
  const heading = headed.length > 0 ? { text: name === 'sells' ? 'For all its offerings' : 'Also' } : undefined;
  const shown = headed.length > MOST_UNFOLDED + 2 ? MOST_UNFOLDED : headed.length;
  return {
    name,
    anchor: RESERVED_ANCHOR.test(name) ? `section-${encodeURIComponent(name)}` : name,
    title,
    summary: summaryOf(name, asObject(value)),
    from,
    groups: headed.slice(0, shown),
    folded: headed.slice(shown),
    closing: rows.length > 0 ? [{ heading, rows }] : [],
  };
}

/** A buyer's order, not the format's: what it does, and with what, before how to call it. */
const ORDER =
  'identity sells handling refuses lake eidos reaches triggers access asked shape role leaves configs standing'.split(
    ' ',
  );
const placeOf = (name: string) => (ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length);

export async function sectionsOf(doc: JsonObject, attribution: Attribution): Promise<SectionView[]> {
  const views: SectionView[] = [];
  const entries = Object.entries(asObject(doc.sections)).sort(([a], [b]) => placeOf(a) - placeOf(b));
  for (const [name, value] of entries) {
    views.push(await sectionView(name, value, attribution));
    await yieldToEventLoop();
  }
  return views;
}
