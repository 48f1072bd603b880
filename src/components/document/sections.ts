// A document's sections, in the order and the groups in which the page shows them.
import type { Sections } from '../../document/schema/sections.ts';
import { FORMATS } from '../../formats/index.ts';
import { childPointer } from '../../json/pointer.ts';
import { asObject, isObject, type Json, memberOf, textsIn } from '../../json/values.ts';
import type { Attribution, Mark } from '../../presentation/attribution.ts';
import { type Group, remark, type Row } from '../../presentation/line.ts';
import { restRows, rowOf } from '../../presentation/lines.ts';
import { type Known, Part } from '../../presentation/part.ts';
import { type SectionLayouts, STANDARD_LAYOUTS } from '../../presentation/section-layouts.ts';
import { labelOf } from '../../presentation/wording.ts';
import { clipped, inWords } from '../../words/text.ts';
import type { DocumentView } from './view.ts';

export interface SectionView {
  name: string;
  anchor: string;
  title: string;

  summary: string;
  from: string[];
  /** The one mark that all its facts share, unless a line says otherwise. */
  mark?: Mark;
  groups: (() => Group)[];
}

const LAYOUTS: SectionLayouts[] = [STANDARD_LAYOUTS, ...FORMATS.flatMap(({ layouts }) => layouts ?? [])];
const ORDER = [...new Set(LAYOUTS.flatMap((layouts) => Object.keys(layouts)))];
const placeOf = (name: string) => (ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length);

/** A supplied section may not take an anchor that the page itself uses. */
const RESERVED_ANCHOR = /^(sources|checks|lint|document|trace|questions|main|answers|json|)$|\W/;

function summaryOf({ key, value }: Part, phrases: (string | false | undefined)[] = []): string {
  const members = Object.keys(asObject(asObject(value).own_words ?? value)).filter((member) => member !== 'from');
  const summary = clipped(phrases.filter(Boolean).join(', ') || members.slice(0, 6).map(labelOf).join(', '), 200);
  // These two begin with a name, whose spelling is the agent's own.
  return key === 'identity' || key === 'role' ? summary : summary.charAt(0).toUpperCase() + summary.slice(1);
}

/** What is left of a section once its special wording has taken its share. */
function restOfSection(section: Part, special: () => Row[], attribution: Attribution): Row[] {
  if (!isObject(section.value)) return [rowOf(section, attribution, 'value')];
  const { badges, seen } = attribution.badgesOf(section);
  const state = { label: 'state', lines: [{ text: '', badges }, ...(seen ? [remark(seen)] : [])] };
  return [...special(), ...restRows(section, attribution), ...(badges.length > 0 ? [state] : [])];
}

function sectionView<Name extends keyof Sections>(
  name: Name,
  value: Json | undefined,
  sections: Partial<Pick<Sections, Name>>,
  attribution: Attribution,
): SectionView {
  const layouts = ORDER.includes(name) ? LAYOUTS.flatMap((some) => some[name] ?? []) : [];
  const known = layouts.length > 0 ? sections[name] : undefined;
  const section = new Part(value, childPointer('/sections', name), name, known);
  const typed = known && (section as Known<Sections[Name]>);
  const from = textsIn(
    section.takeIf('from', (ids) => Array.isArray(ids) && textsIn(ids).length === ids.length)?.value,
  );
  const [only, ...others] = from;
  const headed = layouts.flatMap(({ groups }) => (typed && groups?.(typed, attribution)) ?? []);
  function rest(): Group {
    const rows = restOfSection(
      section,
      () => layouts.flatMap((layout) => (typed && layout.rows?.(typed, attribution)) ?? []),
      attribution,
    );
    const text = name === 'sells' ? 'For all its offerings' : 'Also';
    return { heading: headed.length > 0 && rows.length > 0 ? { text } : undefined, rows };
  }
  return {
    name,
    anchor: RESERVED_ANCHOR.test(name) ? `section-${encodeURIComponent(name)}` : name,
    title: layouts[0]?.title ?? inWords(name),
    summary: summaryOf(section, known && layouts.flatMap(({ summary }) => summary?.(known) ?? [])),
    from,
    mark: only !== undefined && others.length === 0 ? attribution.markFor(only) : undefined,
    groups: [...headed, rest],
  };
}

export const sectionNamesOf = ({ original }: DocumentView): string[] =>
  Object.keys(asObject(original.sections)).sort((a, b) => placeOf(a) - placeOf(b));

/** A name that we do not know gets no layout, and is rendered generically. */
export const sectionOf = ({ doc, original }: DocumentView, name: string, attribution: Attribution): SectionView =>
  sectionView(name as keyof Sections, memberOf(original.sections, name), doc.sections, attribution);
