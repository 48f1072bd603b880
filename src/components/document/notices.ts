// What a reader should know before believing the rest.
import type { AgentDoc } from '../../document/schema/agentdoc.ts';
import { FORMATS } from '../../formats/index.ts';
import { kindInWords } from '../../formats/labels.ts';
import { asObject } from '../../json/values.ts';
import type { Attribution } from '../../presentation/attribution.ts';
import { MOST_LISTED } from '../../presentation/excerpt.ts';
import type { Tone } from '../../presentation/line.ts';
import { answerOf } from '../../topics/answer.ts';
import { answering } from '../../topics/answering.ts';
import { clipped, counted } from '../../words/text.ts';
import type { DocumentView } from './view.ts';

export interface Notice {
  lead?: string;
  text: string;
  tone: Tone;
}

/** Notes that only explain; every other is a caution. */
const PLAIN_NOTES = new Set<unknown>(['sample', 'not-probed', 'older-path', 'site-not-read', 'key-vouched-for']);

export const notesOf = (doc: AgentDoc, attribution: Attribution): (Notice & { code?: string; section?: string })[] =>
  doc.notes
    .filter(({ text }) => text)
    .slice(0, MOST_LISTED)
    .map(({ code, section, text }) => ({
      code,
      section,
      lead: attribution.isTheirs ? 'Its assembler notes:' : undefined,
      text,
      tone: PLAIN_NOTES.has(code) ? 'plain' : 'warn',
    }));

function provenanceNotices({ origin, assembler, original }: DocumentView, attribution: Attribution): Notice[] {
  const notices: Notice[] = [];
  if (assembler.by === 'unproven')
    notices.push({
      lead: 'The assembly signature proves nothing.',
      text: assembler.why,
      tone: assembler.signature === 'failed' ? 'bad' : 'warn',
    });
  if (attribution.isTheirs) {
    const signer = assembler.by === 'another-key' ? ` It is signed by the key ${assembler.key}.` : '';
    notices.push({
      lead: "This is somebody else's document, shown as supplied.",
      text: `Where it says verified or confirmed, that is its assembler's claim.${signer}`,
      tone: 'warn',
    });
  }
  if (origin === 'pasted')
    notices.push({
      lead: 'This card was pasted, not fetched.',
      text: 'Nothing shows that any agent serves it.',
      tone: 'warn',
    });
  if (original.package !== undefined)
    notices.push({
      lead: 'This describes a package.',
      text: 'It says what an agent installed from it would declare, and nothing of any running agent.',
      tone: 'plain',
    });
  return notices;
}

function sourceNotices(doc: AgentDoc, attribution: Attribution): Notice[] {
  const says = attribution.isTheirs ? 'Its assembler says that the' : 'The';
  return doc.sources.slice(0, 64).flatMap((source): Notice[] => {
    const name = kindInWords(source.kind).name.toLowerCase();
    if (source.signature === 'failed')
      return [{ lead: `${says} ${name}'s signature fails.`, text: source.why ?? '', tone: 'bad' }];
    const parts = source.uncovered ?? [];
    const listed = `${parts
      .slice(0, 5)
      .map((part) => clipped(part, 60))
      .join(', ')}${parts.length > 5 ? ' and more' : ''}`;
    const gaps =
      parts.length > 0
        ? [
            {
              lead: `${says} ${name} is signed only in part.`,
              text: `These can be added or changed without breaking the signature: ${listed}.`,
              tone: 'warn' as const,
            },
          ]
        : [];
    const disagreements = source.disagreements?.length ?? 0;
    const drift =
      disagreements > 0
        ? [
            {
              lead: 'Its sources disagree.',
              text: `The ${name} differs from another source in ${counted(disagreements, 'place')}, listed under Sources.`,
              tone: 'warn' as const,
            },
          ]
        : [];
    return [...gaps, ...drift];
  });
}

const formatAlerts = (doc: AgentDoc): Notice[] =>
  FORMATS.flatMap(({ alerts }) => alerts?.(doc) ?? []).map((alert) => ({ ...alert, tone: 'bad' }));

function deadEndpoint({ doc, isTheirs }: Attribution): Notice[] {
  const [asked] = answerOf(doc, answering).values;
  const lead = isTheirs ? 'Its assembler says that it did not answer.' : 'It did not answer.';
  return asked?.result === 'not_met' ? [{ lead, text: asked.detail ?? '', tone: 'bad' }] : [];
}

/** The lead is ours, so that it stands whatever a supplied document puts in the note. */
export function localCopyNotices(doc: AgentDoc): Notice[] {
  const note = doc.notes.find(({ code }) => code === 'local-copy');
  return note
    ? [{ lead: 'This is a local copy, not the published agent.', text: clipped(note.text, 600), tone: 'warn' }]
    : [];
}

const URGENCY = ['bad', 'warn', 'plain'];

export function noticesOf(view: DocumentView, attribution: Attribution): Notice[] {
  const sections = asObject(view.original.sections);
  const hasPlace = (section?: string) =>
    section !== undefined && (section === 'sources' || Object.hasOwn(sections, section));
  // Why we sent no probe is already in the first screen's answer to "Does it answer?".
  const notes = notesOf(view.doc, attribution).filter(
    ({ code, section }) =>
      code !== 'local-copy' && !hasPlace(section) && (attribution.isTheirs || code !== 'not-probed'),
  );
  const others = [
    ...sourceNotices(view.doc, attribution),
    ...deadEndpoint(attribution),
    ...formatAlerts(view.doc),
    ...notes,
  ];
  return [
    ...provenanceNotices(view, attribution),
    ...others.sort((a, b) => URGENCY.indexOf(a.tone) - URGENCY.indexOf(b.tone)),
  ];
}
