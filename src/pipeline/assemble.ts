// Evidence in, document out. No I/O and no clock.
import { Cursor } from '../document/claim.ts';
import { type Claims, isStated, itemsOf } from '../document/draft.ts';
import { CARD, type Evidence, isUsed, type Source, usedSources } from '../document/evidence.ts';
import { Ledger, MOST_CITATIONS, tooMuchToHold } from '../document/ledger.ts';
import { firstStated } from '../document/merge.ts';
import type { AgentDoc, Note } from '../document/schema/agentdoc.ts';
import { SECTION_SHAPES, type Sections } from '../document/schema/sections.ts';
import type { MergeContext, Reading, RulesBySection, SectionReading } from '../document/section-rules.ts';
import { coversPath, FORMAT_SECTIONS } from '../document/silence.ts';
import type { ReadContext } from '../formats/format.ts';
import { FORMATS, sourceKindOf } from '../formats/index.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import { timestamp } from '../words/text.ts';
import { SECTION_RULES } from './sections/index.ts';
import { observationEntries, sourceEntry } from './source-entries.ts';

const RULES: RulesBySection = Object.assign(
  {},
  SECTION_RULES,
  ...FORMATS.map(({ sections }) => sections),
) as RulesBySection;
const NAMES = Object.keys(SECTION_SHAPES) as (keyof Sections)[];
const KNOWN_EXTENSIONS = FORMATS.flatMap(({ extension }) => extension ?? []);
const ONE_PRICE = /^sells\.offerings\..+\.price$/s;
const FRESH_FOR_MS = 7 * 24 * 60 * 60 * 1000;

async function readSources(evidence: Evidence, note: ReadContext['note']): Promise<Reading[]> {
  const readings: Reading[] = [];
  let offerings = 0;
  for (const [kind, read] of FORMATS.flatMap(({ claims = {} }) => Object.entries(claims))) {
    for (const source of usedSources(evidence, kind)) {
      const parts = await read(Cursor.over(source), { evidence, note, knownExtensions: KNOWN_EXTENSIONS });
      // Each would need a citation, so the rest need not be read to know that they will not fit.
      offerings += itemsOf(parts.sells?.offerings).length;
      if (offerings > MOST_CITATIONS) throw tooMuchToHold();
      if (Object.keys(parts).length > 0) readings.push({ source, parts, role: sourceKindOf(kind)?.offerings });
    }
  }
  return readings;
}

function draftSection<Name extends keyof Sections>(name: Name, context: MergeContext) {
  const readings = context.readings.flatMap((reading) =>
    isStated(reading.parts[name]) ? [{ ...reading, parts: reading.parts[name] } as SectionReading<Name>] : [],
  );
  return RULES[name]?.merge?.(readings, context) ?? firstStated(readings.map(({ parts }) => parts));
}

function draftSections(evidence: Evidence, context: MergeContext): Claims {
  const drafts: Claims = Object.fromEntries(NAMES.map((name) => [name, draftSection(name, context)]));
  for (const { source: kind, amend } of FORMATS) {
    for (const source of kind && amend ? usedSources(evidence, kind.kind) : []) amend?.(source, drafts);
  }
  return drafts;
}

function remarksOn<Name extends keyof Sections>(
  name: Name,
  section: Sections[Name] | undefined,
  sections: Partial<Sections>,
): { silences: string[]; notes: Note[] } {
  if (!section) return { silences: FORMAT_SECTIONS.some((known) => known === name) ? [name] : [], notes: [] };
  return {
    silences: RULES[name]?.silences?.(section, sections).map((path) => `${name}.${path}`) ?? [],
    notes: RULES[name]?.notes?.(section).map((note) => ({ ...note, section: name })) ?? [],
  };
}

/** Of what an unread source could have filled, the paths that nothing else did. */
function stillSilent(couldFill: string[], notStated: string[]): string[] {
  const silentUnder = (path: string) => {
    if (notStated.some((entry) => coversPath(entry, path))) return [path];
    const isPrice = path === 'sells.offerings.price';
    return notStated.filter((entry) => coversPath(path, entry) || (isPrice && ONE_PRICE.test(entry)));
  };
  return [...new Set(couldFill.flatMap(silentUnder))];
}

export async function assemble(evidence: Evidence, assembler: { by: string; at: Date }): Promise<AgentDoc> {
  const disagreements = new Map<Source, string[]>();
  const notes = [...evidence.notes, ...FORMATS.flatMap((format) => format.notes?.(evidence) ?? [])];
  const note = (one: Note) => void notes.push(one);
  const drafts = draftSections(evidence, {
    disagree: (source, sentence) => void getOrMake(disagreements, source, () => []).push(sentence),
    note,
    readings: await readSources(evidence, note),
  });

  const ledger = new Ledger();
  const written = NAMES.map((name) => [name, ledger.section(name, drafts[name] ?? {})] as const);
  const sections = Object.fromEntries(written.filter(([, section]) => section)) as AgentDoc['sections'];
  const remarks = NAMES.map((name) => remarksOn(name, sections[name], sections));
  const not_stated = [...new Set(remarks.flatMap(({ silences }) => silences))];

  const [card] = usedSources(evidence, CARD);
  const { also = [], withheld = [] } = card ? ledger.leftovers(card) : {};
  const provenIds = evidence.sources
    .filter(isUsed)
    .flatMap((source) => sourceKindOf(source.entry.kind)?.subjectId?.(source) ?? []);

  return {
    agentdoc: 'v1',
    subject: {
      id: (evidence.home && provenIds[0]) ?? evidence.subjectId,
      handle: sections.identity?.handle,
      name: sections.identity?.name,
    },
    assembled_at: timestamp(assembler.at),
    assembled_by: assembler.by,
    stale_after: timestamp(new Date(assembler.at.getTime() + FRESH_FOR_MS)),
    sources: [
      ...evidence.sources.map((source) =>
        sourceEntry(source, evidence, {
          disagreements: disagreements.get(source),
          withheld: source === card && withheld.length > 0 ? withheld : undefined,
        }),
      ),
      ...observationEntries(evidence),
    ],
    sections,
    not_stated,
    unread: evidence.unread.map((entry) => ({ ...entry, affects: stillSilent(entry.affects, not_stated) })),
    notes: [...notes, ...remarks.flatMap((remark) => remark.notes)],
    also_stated: also,
    citations: ledger.citations,
    signatures: [],
  };
}
