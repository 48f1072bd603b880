// Whose word a page is giving. Another assembler's "verified" is that assembler's claim, and gets no colour of ours.
import { type CitationIndex, indexCitations } from '../document/citations.ts';
import { signatureWord } from '../document/source-words.ts';
import { valueAt } from '../json/pointer.ts';
import { asList, asText, type Json, type JsonObject, objectsIn } from '../json/values.ts';
import { timeInWords } from '../words/text.ts';
import type { DocumentView } from './document-view.ts';
import type { Badge, Group, Part, Tone } from './line.ts';

export interface Mark {
  source: string;
  pointer?: string;
  /** Whether it is signed. */
  word?: string;
  text: string;
  tone: Tone;
}

const GRADE_WORDS = new Map<unknown, string>([
  ['enforced', 'graded enforced'],
  ['evidence', 'graded evidence'],
  ['recorded', 'graded recorded'],
]);

export const GRADES_MEAN =
  "A grade is the terms' own word on how a clause is held to: enforced by the runtime, backed by evidence afterwards, or only recorded.";

export const hasGrades = (groups: Group[]): boolean =>
  groups.some(({ rows }) =>
    rows.some(({ lines }) => lines.some(({ badges }) => badges?.some(({ text }) => text.startsWith('graded ')))),
  );

export class Attribution {
  readonly isTheirs: boolean;
  readonly #doc: JsonObject;
  readonly #sources: Map<unknown, JsonObject>;
  readonly #cite: CitationIndex;

  constructor({ doc, origin, assembler }: Pick<DocumentView, 'doc' | 'origin' | 'assembler'>) {
    this.isTheirs = origin === 'supplied' && assembler.by !== 'this-site';
    this.#doc = doc;
    this.#sources = new Map(
      objectsIn(doc.sources)
        .toReversed()
        .map((source) => [source.id, source]),
    );
    this.#cite = indexCitations(doc);
  }

  source(id: Json | undefined): JsonObject | undefined {
    return typeof id === 'string' ? this.#sources.get(id) : undefined;
  }

  /** Good news from somebody else is only hearsay; their bad news is shown as bad. */
  #said(text: string, tone: Tone): Badge {
    return this.isTheirs && tone !== 'plain'
      ? {
          text: `Its assembler says: ${text.replace(/^./, (first) => first.toLowerCase())}`,
          tone: tone === 'good' ? 'plain' : tone,
        }
      : { text, tone };
  }

  signatureBadge({ signature: state, uncovered }: JsonObject): Badge {
    if (state === 'verified' && asList(uncovered).length > 0) return this.#said('Verified in part', 'warn');
    return this.#said(
      signatureWord(state),
      state === 'verified' ? 'good' : state === 'failed' ? 'bad' : state === 'not_checked' ? 'warn' : 'plain',
    );
  }

  stateBadge(state: Json | undefined, at: string | undefined, wasAsked: boolean): Badge {
    if (state === 'declared')
      return { text: wasAsked ? 'Declared; asking settled nothing' : 'Declared, not checked', tone: 'plain' };
    return this.#said(
      `${state === 'failed' ? 'Failed' : 'Confirmed'}${at ? ` ${timeInWords(at)}` : ''}`,
      state === 'failed' ? 'bad' : 'good',
    );
  }

  /** Takes a member's state and grade, and gives what its observation saw. */
  badgesOf(part: Part, showsDeclared = true): { badges: Badge[]; seen?: string } {
    const badges: Badge[] = [];
    const state = part.take('state', (value) => value === 'declared' || value === 'confirmed' || value === 'failed')
      ?.value as string | undefined;
    const by = state && part.take(state === 'declared' ? 'observed_by' : `${state}_by`, (id) => this.source(id))?.value;
    if (state && (state !== 'declared' || showsDeclared))
      badges.push(this.stateBadge(state, part.takeText(`${state}_at`), Boolean(by)));
    const grade = GRADE_WORDS.get(part.take('grade', (value) => GRADE_WORDS.has(value))?.value);
    if (grade) badges.push({ text: grade, tone: 'plain' });
    const witness = this.source(by);
    return { badges, seen: witness && (asText(witness.what) ?? `By the source "${by as string}".`) };
  }

  markOf(at: string): Mark | undefined {
    const found = at.startsWith('/also_stated/') ? objectsIn([valueAt(this.#doc, at)]) : this.#cite(at);
    const [first] = found;
    if (!first) {
      const source = valueAt(this.#doc, `${at}_from`);
      return typeof source === 'string' && this.source(source) ? { source, text: source, tone: 'plain' } : undefined;
    }
    const { kind, signature } = this.source(first.source) ?? {};
    const source = asText(first.source) ?? '';
    const mark = (word: string, tone: Tone = 'plain') => ({
      source,
      pointer: typeof first.pointer === 'string' ? first.pointer : undefined,
      word,
      text: `${source} · ${word}`,
      tone,
    });
    if (kind === 'observation') return mark('observed');
    if (found.every(({ signed }) => signed === true)) return mark(this.isTheirs ? 'said to be signed' : 'signed');
    if (signature === 'failed') return mark('signature fails', 'bad');
    return signature === 'verified' && first.signed !== true
      ? mark('outside the signature', 'warn')
      : mark(signature === 'not_checked' ? 'not checked' : 'unsigned');
  }
}
