// This folder turns a document into lines for a page, with no markup. A `Part` is one value on its way there.
import type { MemberName } from '../document/schema/agentdoc.ts';
import { childPointer } from '../json/pointer.ts';
import { asList, asObject, isObject, type Json, memberOf } from '../json/values.ts';

/** Members that only other assemblers write, and that we know how to word. */
type ForeignName = 'rates';

type ItemOf<List> = List extends (infer Item)[] ? Item : never;

/** A part that is known to have the type that our schema gives it. */
export type Known<T> = Part<T> & { known: T };

/**
 * Special wording takes the members that it says. Whatever is left is rendered generically, so nothing is lost.
 * In our own documents `known` is the value itself. In somebody else's it is as much as fits our schema.
 */
export class Part<T = unknown> {
  readonly value: Json | undefined;
  readonly at: string;
  readonly key: string;
  readonly known: T | undefined;
  #taken: Set<string> | undefined;

  constructor(value: Json | undefined, at: string, key = '', known?: T) {
    this.value = value;
    this.at = at;
    this.key = key;
    this.known = known;
  }

  #peek(key: string): Json | undefined {
    return isObject(this.value) && !this.#taken?.has(key) ? memberOf(this.value, key) : undefined;
  }

  #take<Member>(key: string, known?: Member): Part<Member> | undefined {
    const value = this.#peek(key);
    if (value === undefined) return undefined;
    (this.#taken ??= new Set()).add(key);
    return new Part(value, childPointer(this.at, key), key, known);
  }

  /** Takes a member if it has its type and `fits`. */
  take<Key extends keyof T & string>(
    key: Key,
    fits: (member: NonNullable<T[Key]>) => unknown = () => true,
  ): Known<NonNullable<T[Key]>> | undefined {
    const known = this.known?.[key] ?? undefined;
    return known !== undefined && fits(known)
      ? (this.#take(key, known) as Known<NonNullable<T[Key]>> | undefined)
      : undefined;
  }

  /** The items of a list, unless it is empty. */
  takeList<Key extends keyof T & string>(key: Key): Known<ItemOf<T[Key]>>[] {
    return (this.take(key, (list) => Array.isArray(list) && list.length > 0)?.items() ?? []) as Known<ItemOf<T[Key]>>[];
  }

  /** For wording that goes by a value's shape, wherever in a document it stands. */
  peek(key: MemberName | ForeignName): Json | undefined {
    return this.#peek(key);
  }

  takeIf(key: MemberName | ForeignName, fits: (value: Json) => unknown = () => true): Part | undefined {
    const value = this.#peek(key);
    return value !== undefined && fits(value) ? this.#take(key) : undefined;
  }

  takeText(key: MemberName): string | undefined {
    return this.takeIf(key, (value) => typeof value === 'string')?.value as string | undefined;
  }

  items(): Part[] {
    const known: unknown[] = Array.isArray(this.known) ? this.known : [];
    return asList(this.value).map((item, index) => new Part(item, `${this.at}/${index}`, this.key, known[index]));
  }

  rest(): Part[] {
    return Object.keys(asObject(this.value)).flatMap((key) => this.#take(key) ?? []);
  }
}
