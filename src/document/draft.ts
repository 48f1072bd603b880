// A section in the making: claims, and the format's own vocabulary around them.
import { camelCase, type Scalar } from '../json/values.ts';
import { type Claim, type Cursor, isClaim } from './claim.ts';
import type { Observation, Source, State } from './evidence.ts';
import type { Pair, Quoted } from './schema/section-parts.ts';
import type { Sections } from './schema/sections.ts';

type Vocabulary =
  | State
  | ('task-specific' | 'open-with-focus' | 'open-ended')
  | ('prose' | 'clause')
  | ('bureau' | 'badge' | 'reputation-report' | 'eval-record')
  | 'stated'
  | 'a2a';

/** Not a fact: a word of the format, or the id of a source. */
class FormatWord<T extends string> {
  readonly #word: T;
  readonly refersTo: Source | Observation | undefined;

  constructor(word: T, refersTo?: Source | Observation) {
    this.#word = word;
    this.refersTo = refersTo;
  }

  get value(): T {
    return this.#word;
  }
}

export type { FormatWord };
export const isFormatWord = (value: unknown): value is FormatWord<string> => value instanceof FormatWord;
export const word = <T extends Vocabulary>(value: T): FormatWord<T> => new FormatWord(value);
export const reference = (source: Source | Observation): FormatWord<string> => new FormatWord(source.id, source);

export type PairDraft = Claim<Pair> | { name: Claim<string>; value: QuotedDraft };
export type QuotedDraft = Claim<Quoted> | PairDraft | QuotedDraft[];

export type Parts<T> = { [Key in keyof T]?: Draft<NonNullable<T[Key]>> };

/** Whatever is left empty is left out of the document. */
export type Draft<T> = [Quoted] extends [T]
  ? QuotedDraft
  : [Pair[]] extends [T]
    ? [T] extends [Pair[]]
      ? PairDraft[]
      : Shaped<T>
    : Shaped<T>;

type Shaped<T> = Single<Extract<T, Scalar>> | Nested<Exclude<T, Scalar>>;
type Single<T> = [T] extends [never] ? never : Claim<T> | FormatWord<Extract<T, string>>;
type Nested<T> = T extends (infer Item)[] ? Claim<Item[]> | (Draft<Item> | undefined)[] : Parts<T>;

/** What one source says, by section. */
export type Claims = { [Name in keyof Sections]?: Parts<Sections[Name]> };

export const itemsOf = <Item>(list: Claim<unknown> | (Item | undefined)[] | undefined): Item[] =>
  Array.isArray(list) ? list.filter((item) => item !== undefined) : [];

/** Whether a draft holds anything that would reach the document. */
export function isStated(draft: unknown): boolean {
  if (isClaim(draft) || isFormatWord(draft)) return true;
  return typeof draft === 'object' && draft !== null && Object.values(draft).some(isStated);
}

/** Each level of a source takes two in the document, whose depth is limited too. Deeper values go to `also_stated`. */
const MOST_LEVELS = 9;
const everything = () => true;

/** A free-form value, with its objects as lists of name and value so that their keys never become ours. */
export function quote(at: Cursor, keeps: (at: Cursor) => boolean = everything, level = 0): QuotedDraft | undefined {
  if (typeof at.value !== 'object') return at.scalar();
  if (level >= MOST_LEVELS) return undefined;
  const parts = Array.isArray(at.value)
    ? at
        .items()
        .filter(keeps)
        .map((item) => quote(item, keeps, level + 1))
        .filter((part) => part !== undefined)
    : quoteMembers(at.members(), keeps, level + 1);
  return parts.length > 0 ? parts : undefined;
}

export const quoteMembers = (members: Cursor[], keeps: (at: Cursor) => boolean = everything, level = 0): PairDraft[] =>
  members.filter(keeps).flatMap((member): PairDraft | PairDraft[] => {
    if (typeof member.value !== 'object') return member.named() ?? [];
    const value = quote(member, keeps, level);
    return value ? { name: member.name(), value } : [];
  });

/** The members of an object that `read` has no place for. */
export function quoteRest(at: Cursor, read: Record<string, unknown>, alsoRead: string[] = []): PairDraft[] {
  const taken = new Set([...Object.keys(read).filter((key) => read[key] !== undefined), ...alsoRead].map(camelCase));
  return quoteMembers(at.members().filter(({ key }) => !taken.has(camelCase(key))));
}

/** Several text members under their own names. */
export const textsOf = <Name extends string>(at: Cursor, ...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, at.get(name).text()])) as Record<Name, Claim<string> | undefined>;
