// What a reader should know before believing the rest.
import { kindInWords } from '../../document/source-words.ts';
import { valueAt } from '../../json/pointer.ts';
import { asObject, asText, type JsonObject, objectsIn, textsIn } from '../../json/values.ts';
import type { Attribution } from '../../presentation/attribution.ts';
import type { DocumentView } from '../../presentation/document-view.ts';
import type { Tone } from '../../presentation/line.ts';
import { clipped, counted } from '../../words/text.ts';

export interface Notice {
  lead?: string;
  text: string;
  tone: Tone;
}

/** Notes that only explain; every other is a caution. */
const PLAIN_NOTES = new Set<unknown>(['sample', 'not-probed', 'older-path']);

export const notesOf = (doc: JsonObject, attribution: Attribution): (Notice & { code?: string; section?: string })[] =>
  objectsIn(doc.notes)
    .filter(({ text }) => asText(text))
    .map(({ code, section, text }) => ({
      code: asText(code),
      section: asText(section),
      lead: attribution.isTheirs ? 'Its assembler notes:' : undefined,
      text: text as string,
      tone: PLAIN_NOTES.has(code) ? 'plain' : 'warn',
    }));

function provenanceNotices({ origin, assembler, doc }: DocumentView, attribution: Attribution): Notice[] {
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
  if (doc.package !== undefined)
    notices.push({
      lead: 'This describes a package.',
      text: 'It says what an agent installed from it would declare, and nothing of any running agent.',
      tone: 'plain',
    });
  return notices;
}

function sourceNotices(doc: JsonObject, attribution: Attribution): Notice[] {
  const says = attribution.isTheirs ? 'Its assembler says that the' : 'The';
  return objectsIn(doc.sources)
    .slice(0, 64)
    .flatMap((source): Notice[] => {
      const name = kindInWords(source.kind)[0].toLowerCase();
      if (source.signature === 'failed')
        return [{ lead: `${says} ${name}'s signature fails.`, text: asText(source.why) ?? '', tone: 'bad' }];
      const parts = textsIn(source.uncovered);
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
      const disagreements = textsIn(source.disagreements).length;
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

function proofNotices(doc: JsonObject): Notice[] {
  const failed = objectsIn(valueAt(doc, '/sections/lake/domain_proofs')).some(({ state }) => state === 'failed');
  const text = "The domain that it claims publishes a proof which does not vouch for this card's key.";
  return failed ? [{ lead: 'A domain proof fails.', text, tone: 'bad' }] : [];
}

const URGENCY = ['bad', 'warn', 'plain'];

export function noticesOf(view: DocumentView, attribution: Attribution): Notice[] {
  const sections = asObject(view.doc.sections);
  const hasPlace = (section?: string) =>
    section !== undefined && (section === 'sources' || Object.hasOwn(sections, section));
  // Why we sent no probe is already in the first screen's answer to "Does it answer?".
  const notes = notesOf(view.doc, attribution).filter(
    ({ code, section }) => !hasPlace(section) && (attribution.isTheirs || code !== 'not-probed'),
  );
  const others = [...sourceNotices(view.doc, attribution), ...proofNotices(view.doc), ...notes];
  return [
    ...provenanceNotices(view, attribution),
    ...others.sort((a, b) => URGENCY.indexOf(a.tone) - URGENCY.indexOf(b.tone)),
  ];
}
