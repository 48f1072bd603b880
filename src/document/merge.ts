import { isObject, type Json } from '../json/values.ts';
import { clipped } from '../words/text.ts';
import { isClaim } from './claim.ts';
import { isFormatWord, isStated } from './draft.ts';

/** Member by member, the first draft that states it. */
export function firstStated<T extends object>(drafts: T[]): T {
  const merged: Partial<T> = {};
  for (const draft of drafts) {
    for (const key of Object.keys(draft) as (keyof T)[]) {
      if (merged[key] === undefined && isStated(draft[key])) merged[key] = draft[key];
    }
  }
  return merged as T;
}

/** What a draft would say in the document. */
export function plainOf(draft: unknown): Json | undefined {
  if (isClaim(draft) || isFormatWord(draft)) return draft.value;
  if (!isStated(draft)) return undefined;
  if (Array.isArray(draft)) return draft.map(plainOf).filter((item) => item !== undefined);
  return Object.fromEntries(Object.entries(draft as object).map(([key, part]) => [key, plainOf(part)]));
}

const asSet = (_key: string, value: unknown) =>
  Array.isArray(value) && !value.some(isObject) ? (value as Json[]).toSorted() : value;

/** For comparing two sources. Lists of plain values are compared as sets. */
export const comparableText = (draft: unknown): string =>
  isStated(draft) ? JSON.stringify(plainOf(draft), asSet) : '';

export const excerpt = (text: string): string => JSON.stringify(clipped(text, 200));
