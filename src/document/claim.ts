// This folder is the AgentDoc itself: its schema, and how claims become its sections and citations.
// A claim can only be made by reading a source at a pointer, so an uncited fact does not compile.
import { UNSIGNED } from '../crypto/verdict.ts';
import { childPointer, valueAt } from '../json/pointer.ts';
import { looksLikeCredential } from '../json/secrets.ts';
import { isObject, type Json, memberOf, type Scalar } from '../json/values.ts';
import { distinctBy } from '../runtime/distinct.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import { remembering } from '../runtime/remember.ts';
import { CARD, type Observation, type Source } from './evidence.ts';
import { isMet, type Restatement } from './restatement.ts';

class Claim<T> {
  readonly #value: T;
  readonly source: Source | Observation;
  readonly pointer: string | undefined;
  /** The scalars of the source that this claim carries, which `also_stated` then leaves out. */
  readonly takes: string[];
  /** The row of a closed table that gave the value, where it is not literally in the source. */
  readonly restated: Restatement | undefined;

  constructor(value: T, source: Source | Observation, pointer?: string, takes: string[] = [], restated?: Restatement) {
    this.#value = value;
    this.source = source;
    this.pointer = pointer;
    this.takes = takes;
    this.restated = restated;
  }

  get value(): T {
    return this.#value;
  }
}

export type { Claim };
export const isClaim = (value: unknown): value is Claim<Json> => value instanceof Claim;

/** Something that we saw ourselves. */
export const observed = <T extends string>(observation: Observation, value: T): Claim<T> =>
  new Claim(value, observation);

const spellingsOf = remembering((name) => [
  ...new Set([name, name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)]),
]);

/** Whether a value of a source must stay out of a public document. */
export type IsBinding = (pointer: string, value: Scalar) => boolean;

/** A place in a source. Every reader gives nothing for a value of the wrong type, so one bad member costs only itself. */
export class Cursor {
  readonly source: Source;
  readonly pointer: string;
  readonly key: string;
  readonly value: Json | undefined;
  readonly #isBinding: IsBinding | undefined;

  private constructor(source: Source, pointer: string, key: string, value: Json | undefined, isBinding?: IsBinding) {
    this.source = source;
    this.pointer = pointer;
    this.key = key;
    const isHidden = value !== undefined && typeof value !== 'object' && isBinding?.(pointer, value);
    this.value = isHidden ? undefined : (value ?? undefined);
    this.#isBinding = isBinding;
  }

  /** A binding reads as absent, so that no reader can make a claim of one. */
  static over(source: Source, isBinding?: IsBinding): Cursor {
    return new Cursor(source, source.root ?? '', '', valueAt(source.value, source.root ?? ''), isBinding);
  }

  get exists(): boolean {
    return this.value !== undefined;
  }

  #child(key: string): Cursor {
    return new Cursor(this.source, childPointer(this.pointer, key), key, memberOf(this.value, key), this.#isBinding);
  }

  /** The first of these members that is there and not null, in camelCase or snake_case. */
  get(...names: [string, ...string[]]): Cursor {
    if (!isObject(this.value))
      return new Cursor(this.source, childPointer(this.pointer, names[0]), names[0], undefined);
    for (const name of names) {
      for (const key of spellingsOf(name)) if ((memberOf(this.value, key) ?? null) !== null) return this.#child(key);
    }
    return this.#child(names[0]);
  }

  items(): Cursor[] {
    return Array.isArray(this.value) ? this.value.map((_, index) => this.#child(String(index))) : [];
  }

  members(): Cursor[] {
    return isObject(this.value) ? Object.keys(this.value).map((key) => this.#child(key)) : [];
  }

  /** A list's items; anything else as a list of one. */
  each(): Cursor[] {
    if (Array.isArray(this.value)) return this.items();
    return this.exists ? [this] : [];
  }

  #claim<T>(value: T): Claim<T> {
    return new Claim(value, this.source, this.pointer, [this.pointer]);
  }

  /** Blank text says nothing, and a credential is never copied. */
  scalar(): Claim<Scalar> | undefined {
    const { value } = this;
    if (value === undefined || typeof value === 'object') return undefined;
    const isUnfit = typeof value === 'string' && (value.trim() === '' || looksLikeCredential(this.pointer, value));
    return isUnfit ? undefined : this.#claim(value);
  }

  text(): Claim<string> | undefined {
    return typeof this.value === 'string' ? (this.scalar() as Claim<string> | undefined) : undefined;
  }

  /** Text, or a number where people write one: a version, an id. */
  label(): Claim<string> | undefined {
    return typeof this.value === 'number' ? this.#claim(String(this.value)) : this.text();
  }

  /** A count, an amount or a weight: never negative. */
  number(): Claim<number> | undefined {
    return typeof this.value === 'number' && this.value >= 0 ? this.#claim(this.value) : undefined;
  }

  boolean(): Claim<boolean> | undefined {
    return typeof this.value === 'boolean' ? this.#claim(this.value) : undefined;
  }

  oneOf<const T extends Scalar>(allowed: readonly T[]): Claim<T> | undefined {
    return allowed.includes(this.value as T) ? this.#claim(this.value as T) : undefined;
  }

  /** The texts of a list, or a lone text as a list of one. */
  texts(): Claim<string[]> | undefined {
    const found = this.each().flatMap((item) => item.text() ?? []);
    if (found.length === 0) return undefined;
    return new Claim(
      found.map(({ value }) => value),
      this.source,
      this.pointer,
      found.flatMap(({ takes }) => takes),
    );
  }

  /** A list that would understate if it were read in part: one item that is not such a text voids it. */
  wholeList(allowed?: readonly string[]): Claim<string[]> | undefined {
    const fits = (item: Cursor) => (allowed ? item.oneOf(allowed) : item.text());
    return Array.isArray(this.value) && this.items().every(fits) ? this.texts() : undefined;
  }

  /** For a list whose emptiness is a statement: "none". */
  none(): Claim<never[]> | undefined {
    return Array.isArray(this.value) && this.value.length === 0 ? this.#claim([]) : undefined;
  }

  /** This member's own name. */
  name(): Claim<string> {
    return new Claim(this.key, this.source, this.pointer);
  }

  /** This member's name with its scalar value. */
  named(): Claim<{ name: string; value: Scalar }> | undefined {
    const scalar = this.scalar();
    return scalar && this.#claim({ name: this.key, value: scalar.value });
  }

  /** What this means by the first row of a closed table that it meets. Its own wording stays in `also_stated`. */
  restate<T extends Scalar | never[]>(table: readonly Restatement<T>[]): Claim<T> | undefined {
    const row = table.find((one) => isMet(one, this.key, this.value));
    return row && new Claim(row.means, this.source, this.pointer, [], row);
  }
}

/** For a reading that many steps of one assembly need. A source never changes, so it is made once for each place. */
export function readOnce<Result>(read: (at: Cursor) => Result): (at: Cursor) => Result {
  const known = new WeakMap<Source, Map<string, Result>>();
  return (at) =>
    getOrMake(
      getOrMake(known, at.source, () => new Map<string, Result>()),
      at.pointer,
      () => read(at),
    );
}

/** Each value once, cited where it first stands. */
export const firstOfEach = <T>(claims: Claim<T>[]): Claim<T>[] => distinctBy(claims, ({ value }) => value);

/** For reading JSON that is no source of any document. */
export const cursorOver = (value: Json, root = ''): Cursor => {
  const source: Source = {
    id: '',
    entry: { kind: CARD, digest: '' },
    bytes: new Uint8Array(),
    value,
    root,
    verdict: UNSIGNED,
  };
  return Cursor.over(source);
};
