import { isClaim } from '../model/claim.ts';
import { isTerm } from '../model/draft.ts';
import { isObject, type Json } from '../model/json.ts';
import { clipped } from '../model/value-words.ts';

/** Whether a draft holds anything that would reach the document. */
export function isStated(draft: unknown): boolean {
  if (isClaim(draft) || isTerm(draft)) return true;
  return typeof draft === 'object' && draft !== null && Object.values(draft).some(isStated);
}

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

/** A draft's values, for comparing two sources. Lists of plain values are compared as sets. */
export function meaningOf(draft: unknown): string {
  const plain = (_key: string, part: unknown): unknown => {
    const value = isClaim(part) || isTerm(part) ? part.value : part;
    return Array.isArray(value) && !value.some(isObject) ? (value as Json[]).toSorted() : value;
  };
  return isStated(draft) ? JSON.stringify(draft, plain) : '';
}

export const excerpt = (text: string): string => JSON.stringify(clipped(text, 200));
