// Evidence in, document out. No I/O and no clock.
import { Cursor } from '../document/claim.ts';
import { type Claims, isStated, itemsOf, type PairDraft } from '../document/draft.ts';
import { type Evidence, isUsed, usedSources } from '../document/evidence.ts';
import { Ledger, MOST_CITATIONS, tooMuchToHold } from '../document/ledger.ts';
import { firstStated } from '../document/merge.ts';
import type { AgentDoc, Note } from '../document/schema/agentdoc.ts';
import { SECTION_SHAPES, type Sections } from '../document/schema/sections.ts';
import type { MergeContext, Reading, RulesBySection, SectionReading } from '../document/section-rules.ts';
import { FORMAT_SECTIONS } from '../document/silence.ts';
import type { ReadContext, UnreadPart } from '../formats/format.ts';
import { FORMATS, sourceKindOf } from '../formats/index.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import { timestamp } from '../words/text.ts';
import { type FoundPassages, passagesOf, remarkAsPassage } from './passages.ts';
import { SECTION_RULES } from './sections/index.ts';
import { observationEntries, sourceEntry } from './source-entries.ts';
import { narrowedTo, unreadEntriesOf, unreadTermsNotes } from './unread.ts';

const RULES: RulesBySection = Object.assign(
  {},
  SECTION_RULES,
  ...FORMATS.map(({ sections }) => sections),
) as RulesBySection;
const NAMES = Object.keys(SECTION_SHAPES) as (keyof Sections)[];
const KNOWN_EXTENSIONS = FORMATS.flatMap(({ extension }) => extension ?? []);
const FRESH_FOR_MS = 7 * 24 * 60 * 60 * 1000;

async function readSources(context: ReadContext): Promise<Reading[]> {
  const readings: Reading[] = [];
  let offerings = 0;
  for (const [kind, read] of FORMATS.flatMap(({ claims = {} }) => Object.entries(claims))) {
    for (const source of usedSources(context.evidence, kind)) {
      await yieldToEventLoop();
      const parts = await read(Cursor.over(source, sourceKindOf(kind)?.isBinding), context);
      // Each would need a citation, so the rest need not be read to know that they will not fit.
      offerings += itemsOf(parts.sells?.offerings).length;
      if (offerings > MOST_CITATIONS) throw tooMuchToHold();
      if (Object.keys(parts).length > 0) readings.push({ source, parts, role: sourceKindOf(kind)?.offerings });
    }
  }
  // What was seen comes last, so that it stands beside a claim and never in its place.
  for (const probe of context.evidence.probes)
    for (const { observes } of FORMATS)
      readings.push({ source: probe.observation, parts: observes?.(probe, context) ?? {} });
  return readings;
}

function draftSection<Name extends keyof Sections>(name: Name, context: MergeContext) {
  const readings = context.readings.flatMap((reading) =>
    isStated(reading.parts[name]) ? [{ ...reading, parts: reading.parts[name] } as SectionReading<Name>] : [],
  );
  const merged = RULES[name]?.merge?.(readings, context) ?? firstStated(readings.map(({ parts }) => parts));
  if (readings.length === 0) return merged;
  // Where sources disagree in their own words, each is shown.
  const own = readings.flatMap(({ parts }) =>
    Object.entries((parts as { own_words?: Record<string, PairDraft[] | undefined> }).own_words ?? {}),
  );
  const byMember = [...Map.groupBy(own, ([member]) => member)].map(([member, all]) => [
    member,
    all.flatMap(([, pairs]) => itemsOf(pairs)),
  ]);
  return { ...merged, own_words: Object.fromEntries(byMember) as object };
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
  readings: Reading[],
): { silences: string[]; notes: Note[] } {
  if (!section) return { silences: FORMAT_SECTIONS.some((known) => known === name) ? [name] : [], notes: [] };
  return {
    silences: RULES[name]?.silences?.(section, sections, readings).map((path) => `${name}.${path}`) ?? [],
    notes: RULES[name]?.notes?.(section).map((note) => ({ ...note, section: name })) ?? [],
  };
}

function leftoversBySource({ sources }: Evidence, ledger: Ledger) {
  return new Map(
    sources.filter(isUsed).flatMap((source) => {
      const { alsoStated, isBinding } = sourceKindOf(source.entry.kind) ?? {};
      return alsoStated ? [[source, ledger.leftovers(source, isBinding)] as const] : [];
    }),
  );
}

export async function assemble(evidence: Evidence, assembler: { by: string; at: Date }): Promise<AgentDoc> {
  const disagreements = new Map<Reading['source'], string[]>();
  const notes = [...evidence.notes, ...FORMATS.flatMap((format) => format.notes?.(evidence) ?? [])];
  const note = (one: Note) => void notes.push(one);
  const ledger = new Ledger();
  const repeated = (draft: unknown) => ledger.takeRepeated(draft);
  const unreadParts: UnreadPart[] = [];
  const unread = (part: UnreadPart) => void unreadParts.push(part);
  const fieldsInProse: FoundPassages[] = [];
  const remark: ReadContext['remark'] = (...field) =>
    void fieldsInProse.push(remarkAsPassage(...field, fieldsInProse.length));
  const readings = await readSources({ evidence, knownExtensions: KNOWN_EXTENSIONS, note, repeated, unread, remark });
  const disagree = (source: Reading['source'], sentence: string) =>
    void getOrMake(disagreements, source, () => []).push(sentence);
  await yieldToEventLoop();
  const drafts = draftSections(evidence, { readings, note, repeated, disagree });
  for (const { source, pointer } of unreadParts.flatMap(({ at }) => at)) ledger.take(source, [pointer]);

  await yieldToEventLoop();
  const written = NAMES.map((name) => [name, ledger.section(name, drafts[name] ?? {})] as const);
  const sections = Object.fromEntries(written.filter(([, section]) => section)) as AgentDoc['sections'];
  const remarks = NAMES.map((name) => remarksOn(name, sections[name], sections, readings));
  const not_stated = [...new Set(remarks.flatMap(({ silences }) => silences))];

  await yieldToEventLoop();
  const parts = unreadEntriesOf(unreadParts);
  const leftovers = leftoversBySource(evidence, ledger);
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
      ...evidence.sources.map((source) => {
        const { withheld = [] } = leftovers.get(source) ?? {};
        return sourceEntry(source, evidence, {
          disagreements: disagreements.get(source),
          withheld: withheld.length > 0 ? withheld : undefined,
        });
      }),
      ...observationEntries(evidence),
    ],
    sections,
    not_stated,
    passages: await passagesOf(evidence, fieldsInProse, ledger.citations),
    looked: evidence.looked,
    unread: [...evidence.unread, ...parts.map(({ entry }) => entry)].map((entry) => narrowedTo(not_stated, entry)),
    notes: [
      ...notes,
      ...parts.map((part) => part.note),
      ...unreadTermsNotes(evidence.unread, sections, notes),
      ...remarks.flatMap((remark) => remark.notes),
    ],
    also_stated: [...leftovers.values()].flatMap(({ also }) => also),
    citations: ledger.citations,
    signatures: [],
  };
}
