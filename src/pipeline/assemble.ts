// Evidence in, document out. No I/O and no clock.
import { Cursor } from '../document/claim.ts';
import { type Claims, isStated, itemsOf } from '../document/draft.ts';
import { type Evidence, KINDS, type Source, timestamp, usedSources } from '../document/evidence.ts';
import { Ledger, MOST_CITATIONS, tooMuchToHold } from '../document/ledger.ts';
import { firstStated } from '../document/merge.ts';
import type { AgentDoc, Note } from '../document/schema/agentdoc.ts';
import type { Sections } from '../document/schema/sections.ts';
import type { Context, Reading } from '../document/section-rules.ts';
import { coversPath, FORMAT_SECTIONS } from '../document/silence.ts';
import { applyEvaluation } from '../formats/evaluation/cases.ts';
import { DIALECTS } from '../formats/index.ts';
import { valueAt } from '../json/pointer.ts';
import { asText } from '../json/values.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import { SECTIONS } from './sections/index.ts';
import { observationEntries, sourceEntry } from './source-entries.ts';

const NAMES = Object.keys(SECTIONS) as (keyof Sections)[];
const ONE_PRICE = /^sells\.offerings\..+\.price$/s;
const FRESH_FOR_MS = 7 * 24 * 60 * 60 * 1000;

function readSources(evidence: Evidence): { source: Source; claims: Claims }[] {
  let offerings = 0;
  return DIALECTS.flatMap((dialect) =>
    usedSources(evidence, dialect.reads).map((source) => {
      const claims = dialect.claims(Cursor.over(source));
      // Each would need a citation, so the rest need not be read to know that they will not fit.
      offerings += itemsOf(claims.sells?.offerings).length;
      if (offerings > MOST_CITATIONS) throw tooMuchToHold();
      return { source, claims };
    }),
  );
}

function draftSections(evidence: Evidence, listeners: Pick<Context, 'disagree' | 'note'>): Claims {
  const read = readSources(evidence);
  const readingsOf = <Name extends keyof Sections>(name: Name) =>
    read.flatMap(({ source, claims }) =>
      isStated(claims[name]) ? [{ source, parts: claims[name] } as Reading<Name>] : [],
    );
  const offeringIds = () =>
    readingsOf('sells').flatMap(({ source, parts }) =>
      itemsOf(parts.offerings).flatMap(({ id }) => (id ? [{ id, source }] : [])),
    );
  const draftOf = <Name extends keyof Sections>(name: Name, readings: Reading<Name>[]) =>
    SECTIONS[name].merge?.(readings, { evidence, offeringIds, ...listeners }) ??
    firstStated(readings.map(({ parts }) => parts));

  const drafts: Claims = Object.fromEntries(NAMES.map((name) => [name, draftOf(name, readingsOf(name))]));
  for (const record of usedSources(evidence, KINDS.evaluation)) applyEvaluation(record, drafts);
  return drafts;
}

function remarksOn<Name extends keyof Sections>(
  name: Name,
  section: Sections[Name] | undefined,
  sections: Partial<Sections>,
): { silences: string[]; notes: Note[] } {
  if (!section) return { silences: FORMAT_SECTIONS.some((known) => known === name) ? [name] : [], notes: [] };
  return {
    silences: SECTIONS[name].silences?.(section, sections).map((path) => `${name}.${path}`) ?? [],
    notes: SECTIONS[name].notes?.(section).map((note) => ({ ...note, section: name })) ?? [],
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

export function assemble(evidence: Evidence, assembler: { by: string; at: Date }): AgentDoc {
  const disagreements = new Map<Source, string[]>();
  const notes = [...evidence.notes];
  const drafts = draftSections(evidence, {
    disagree: (source, sentence) => void getOrMake(disagreements, source, () => []).push(sentence),
    note: (note) => void notes.push(note),
  });

  const ledger = new Ledger();
  const written = NAMES.map((name) => [name, ledger.section(name, drafts[name] ?? {})] as const);
  const sections = Object.fromEntries(written.filter(([, section]) => section)) as AgentDoc['sections'];
  const remarks = NAMES.map((name) => remarksOn(name, sections[name], sections));
  const not_stated = [...new Set(remarks.flatMap(({ silences }) => silences))];

  const [card] = usedSources(evidence, KINDS.card);
  const { also = [], withheld = [] } = card ? ledger.leftovers(card) : {};
  const descriptor = usedSources(evidence, KINDS.descriptor).find(({ verdict }) => verdict.state === 'verified');
  const isPasted = card && !card.entry.url;

  return {
    agentdoc: 'v1',
    subject: {
      id: (isPasted ? undefined : asText(valueAt(descriptor?.value, '/subject/id'))) ?? evidence.subjectId,
      handle: sections.identity?.handle,
      name: sections.identity?.name,
    },
    assembled_at: timestamp(assembler.at),
    assembled_by: assembler.by,
    stale_after: timestamp(new Date(assembler.at.getTime() + FRESH_FOR_MS)),
    sources: [
      ...evidence.sources.map((source) =>
        sourceEntry(source, {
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
