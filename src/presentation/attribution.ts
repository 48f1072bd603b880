// Whose word a page is giving. Another assembler's "verified" is that assembler's claim, and gets no colour of ours.
import { type CitationIndex, citationsOf } from '../document/citations.ts';
import { OBSERVATION, type State } from '../document/evidence.ts';
import type { AssemblySignature, Origin } from '../document/record.ts';
import type { AgentDoc, SourceEntry } from '../document/schema/agentdoc.ts';
import { GRADES, STATES } from '../document/schema/section-parts.ts';
import { signatureWord } from '../document/source-words.ts';
import { valueAt } from '../json/pointer.ts';
import type { Json, JsonObject } from '../json/values.ts';
import { timeInWords } from '../words/text.ts';
import type { Badge, Group, Tone } from './line.ts';
import type { Part } from './part.ts';

export interface ShownDocument {
  doc: AgentDoc;
  /** The same document with every member that it has, whether we know it or not. */
  original: JsonObject;
  /** The members of the signed wrapper that it came in, if any. */
  wrapper?: JsonObject;
  origin: Origin | 'example';
  assembler: AssemblySignature;
}

export interface Mark {
  source: string;
  pointer?: string;
  /** Whether it is signed. */
  word?: string;
  text: string;
  tone: Tone;
}

export const GRADES_MEAN =
  "A grade is the terms' own word on how a clause is held to: enforced by the runtime, backed by evidence afterwards, or only recorded.";

export const hasGrades = (groups: Group[]): boolean =>
  groups.some(({ rows }) =>
    rows.some(({ lines }) => lines.some(({ badges }) => badges?.some(({ isGrade }) => isGrade))),
  );

export class Attribution {
  readonly isTheirs: boolean;
  readonly doc: AgentDoc;
  /** Where nothing is signed, the first screen says so once, and no mark repeats it. */
  readonly #isAnySigned: boolean;
  readonly #original: JsonObject;
  readonly #sources: Map<string, SourceEntry>;
  readonly #cite: CitationIndex;

  constructor({ doc, original, origin, assembler }: ShownDocument) {
    this.isTheirs = origin === 'supplied' && assembler.by !== 'this-site';
    this.doc = doc;
    this.#original = original;
    this.#isAnySigned = doc.sources.some(({ signature }) => signature === 'verified');
    this.#sources = new Map(doc.sources.toReversed().map((source) => [source.id, source]));
    this.#cite = citationsOf(doc);
  }

  source(id: Json | undefined): SourceEntry | undefined {
    return typeof id === 'string' ? this.#sources.get(id) : undefined;
  }

  /** Good news from somebody else is only hearsay; their bad news is shown as bad. */
  said(text: string, tone: Tone): Badge {
    return this.isTheirs && tone !== 'plain'
      ? {
          text: `Its assembler says: ${text.replace(/^./, (first) => first.toLowerCase())}`,
          tone: tone === 'good' ? 'plain' : tone,
        }
      : { text, tone };
  }

  signatureBadge({ signature: state, uncovered = [], key_publisher = 'own-site', same_key_as }: SourceEntry): Badge {
    if (state === 'verified' && uncovered.length > 0) return this.said('Verified in part', 'warn');
    // Anyone can sign with a key of their own, so only a key that is tied to the site earns the green.
    if (state === 'verified' && key_publisher !== 'own-site' && !same_key_as)
      return this.said(signatureWord(state), 'warn');
    return this.said(
      signatureWord(state),
      state === 'verified' ? 'good' : state === 'failed' ? 'bad' : state === 'not_checked' ? 'warn' : 'plain',
    );
  }

  stateBadge(state: State, at: string | undefined, witness: SourceEntry | undefined): Badge {
    const seen = witness?.demanded ? `it asked for ${witness.demanded}` : 'asking settled nothing';
    if (state === 'declared') return { text: witness ? `Declared; ${seen}` : 'Declared', tone: 'plain' };
    return this.said(
      `${state === 'failed' ? 'Failed' : 'Confirmed'}${at ? ` ${timeInWords(at)}` : ''}`,
      state === 'failed' ? 'bad' : 'good',
    );
  }

  /** Takes a member's state and grade, and gives what its observation saw. */
  badgesOf(part: Part, showsDeclared = true): { badges: Badge[]; seen?: string } {
    const badges: Badge[] = [];
    const state = STATES.find((one) => part.takeIf('state', (value) => value === one));
    const by =
      state && part.takeIf(state === 'declared' ? 'observed_by' : `${state}_by`, (id) => this.source(id))?.value;
    const at = state && state !== 'declared' ? part.takeText(`${state}_at`) : undefined;
    const witness = this.source(by);
    if (state && (state !== 'declared' || showsDeclared)) badges.push(this.stateBadge(state, at, witness));
    const grade = GRADES.find((one) => part.takeIf('grade', (value) => value === one));
    if (grade) badges.push({ text: `graded ${grade}`, tone: 'plain', isGrade: true });
    return { badges, seen: witness && (witness.what ?? `By the source "${witness.id}".`) };
  }

  /** `isSigned` is whether the very value is covered. Without it, the mark is for the source as a whole. */
  markFor(source: string, isSigned?: boolean, pointer?: string): Mark {
    const { kind, signature } = this.source(source) ?? {};
    const mark = (word: string, tone: Tone = 'plain', isSaid = true) => ({
      source,
      pointer,
      word,
      tone,
      text: isSaid ? `${source} · ${word}` : source,
    });
    if (kind === OBSERVATION) return mark('observed');
    if (isSigned ?? this.source(source)?.signature === 'verified')
      return mark(this.isTheirs ? 'said to be signed' : 'signed');
    if (signature === 'failed') return mark('signature fails', 'bad');
    if (signature === 'verified') return mark('outside the signature', 'warn');
    return signature === 'not_checked' ? mark('not checked') : mark('unsigned', 'plain', this.#isAnySigned);
  }

  markOf(at: string): Mark | undefined {
    const [, position] = /^\/also_stated\/(\d+)$/.exec(at) ?? [];
    const found = position ? this.doc.also_stated.slice(Number(position), Number(position) + 1) : this.#cite(at);
    const weakest = found.find(({ signed }) => !signed) ?? found[0];
    if (weakest) return this.markFor(weakest.source, weakest.signed, weakest.pointer);
    const source = valueAt(this.#original, `${at}_from`);
    return typeof source === 'string' && this.source(source) ? { source, text: source, tone: 'plain' } : undefined;
  }
}
