// The only way in which a document holds a value that is not literally in its source.
import { isDeepStrictEqual } from 'node:util';
import { camelCase, isObject, type Json, memberOf, type Scalar } from '../json/values.ts';

/**
 * One row of a closed table: a place in a source that meets every condition here means this value of ours.
 * The conditions are data, so the offline check can test each restated value against the same row.
 */
export interface Restatement<Meaning extends Scalar | never[] = Scalar | never[]> {
  /** The places in a document that may hold the result. */
  at: RegExp;
  means: Meaning;
  /** The member's own name, in camelCase or snake_case. */
  key?: string;
  /** The member's value, as one of these. */
  is?: Json[];
  /** The member is an object, with or without this member in it. */
  has?: string;
  lacks?: string;
}

export function isMet({ key, is, has, lacks }: Restatement, ownKey: string, value: Json | undefined): boolean {
  const holds = (name: string) => (memberOf(value, name) ?? null) !== null;
  return (
    value !== undefined &&
    (key === undefined || camelCase(key) === camelCase(ownKey)) &&
    (is === undefined || is.some((one) => isDeepStrictEqual(one, value))) &&
    (has === undefined || holds(has)) &&
    (lacks === undefined || (isObject(value) && !holds(lacks)))
  );
}
