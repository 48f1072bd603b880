// The tree that every reader takes, whichever kind of source its fields were quoted from.
import { asList, isObject, type Json, type Scalar } from '../json/values.ts';

export interface Field {
  /** A list's items have no name. */
  name?: string;
  /** The JSON Pointer of this field's value in the document. */
  at: string;
  value?: Scalar;
  children: Field[];
}

function fieldOf(value: Json | undefined, at: string): Field {
  const isScalar = value !== undefined && typeof value !== 'object';
  return isScalar ? { at, value, children: [] } : { at, children: fieldsOf(isObject(value) ? [] : value, at) };
}

/** The fields of a list of `{name, value}` pairs that stands at `at`. Anything else in its place holds no fields. */
export const fieldsOf = (pairs: unknown, at: string): Field[] =>
  asList(pairs).map((item, index) =>
    isObject(item) && typeof item.name === 'string'
      ? { name: item.name, ...fieldOf(item.value, `${at}/${index}/value`) }
      : fieldOf(item, `${at}/${index}`),
  );

export const isList = ({ children }: Field): boolean => children.length > 0 && children[0]?.name === undefined;

/** A field's own text, or the texts of its list. */
export const textsOf = (field: Field): string[] =>
  (isList(field) ? field.children : [field]).flatMap(({ value }) => (typeof value === 'string' ? value : []));
