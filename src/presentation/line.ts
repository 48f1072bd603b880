// A section as it is read: groups of labelled rows of lines. One line is one fact.
import { childPointer } from '../json/pointer.ts';
import { isObject, type Json, memberOf } from '../json/values.ts';

export type Tone = 'good' | 'bad' | 'warn' | 'plain';

export interface Badge {
  text: string;
  tone: Tone;
}

export interface Line {
  /** The pointer of the value in its document. A line without one is our own remark. */
  at?: string;
  label?: string;
  text: string;
  /** Short particulars that follow the text. */
  aside?: string;
  style?: 'code' | 'strong' | 'quiet';
  href?: string;
  badges?: Badge[];
  /** From 0 to 1, drawn as a bar. */
  weight?: number;
  depth?: number;
}

export interface Row {
  label: string;
  isCode?: boolean;
  lines: Line[];
}

export interface Group {
  heading?: Line;
  rows: Row[];
}

/** A value on its way to the page. Whatever no special wording takes is rendered generically, so nothing is lost. */
export class Part {
  readonly value: Json | undefined;
  readonly at: string;
  readonly key: string;
  #taken: Set<string> | undefined;

  constructor(value: Json | undefined, at: string, key = '') {
    this.value = value;
    this.at = at;
    this.key = key;
  }

  peek(key: string): Json | undefined {
    return isObject(this.value) && !this.#taken?.has(key) ? memberOf(this.value, key) : undefined;
  }

  /** Takes a member if it is there and `fits`. */
  take(key: string, fits: (value: Json) => unknown = () => true): Part | undefined {
    const value = this.peek(key);
    if (value === undefined || !fits(value)) return undefined;
    (this.#taken ??= new Set()).add(key);
    return new Part(value, childPointer(this.at, key), key);
  }

  takeText(key: string): string | undefined {
    return this.take(key, (value) => typeof value === 'string')?.value as string | undefined;
  }

  takeList(key: string): Part[] {
    return this.take(key, (value) => Array.isArray(value) && value.length > 0)?.items() ?? [];
  }

  items(): Part[] {
    return Array.isArray(this.value)
      ? this.value.map((item, index) => new Part(item, `${this.at}/${index}`, this.key))
      : [];
  }

  rest(): Part[] {
    return Object.keys(isObject(this.value) ? this.value : {}).flatMap((key) => this.take(key) ?? []);
  }
}

export const remark = (text: string, depth = 0): Line => ({ text, style: 'quiet', depth });
