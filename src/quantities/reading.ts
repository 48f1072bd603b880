// What every reader gives back, and how the fields that gave no value are sorted.
import type { Scalar } from '../json/values.ts';
import type { Field } from './fields.ts';
import { isRoute } from './names.ts';
import { isPlaceholder } from './placeholders.ts';

export interface FieldReading<Value> {
  values: Value[];
  /**
   * Scalars that speak to the question and gave no value. While there are any, the values may not be the whole
   * answer.
   */
  unread: Field[];
  /** Scalars worth quoting as prose, best first. None is a placeholder or an address. */
  remarks: Field[];
}

/** A `remark` is worth quoting and cannot hide a value. What is `ignored` is not worth quoting either. */
export type Outcome<Value> = Value[] | 'unread' | 'remark' | 'ignored';
export interface Judged<Value> {
  field: Field;
  outcome: Outcome<Value>;
}

export const valuesIn = <Value>({ outcome }: Judged<Value>): Value[] => (Array.isArray(outcome) ? outcome : []);

/** Takes back a value that the rest of its block puts in doubt. */
export const withdrawn = <Value>(judged: Judged<Value>): Judged<Value> =>
  Array.isArray(judged.outcome) ? { field: judged.field, outcome: 'unread' } : judged;

const isAddress = (value: Scalar | undefined): boolean =>
  typeof value === 'string' &&
  (isRoute(value) || /^(?:[a-z]+:\/\/\S+|mailto:\S+|[^\s@]+@[^\s@]+|0x[\da-f]{20,})$/i.test(value));

const isQuotable = ({ value }: Field) => !isPlaceholder(value) && !isAddress(value);

/** A sentence with a figure tells a buyer most, and a bare flag least. */
function rankOf({ value }: Field): number {
  if (typeof value !== 'string') return typeof value === 'number' ? 3 : 4;
  if (!value.includes(' ')) return 2;
  return /\d/.test(value) ? 0 : 1;
}

export function readingOf<Value>(judged: Judged<Value>[]): FieldReading<Value> {
  const fieldsThatAre = (wanted: Outcome<Value>) =>
    judged.filter(({ outcome }) => outcome === wanted).map(({ field }) => field);
  const values = judged.flatMap(valuesIn);
  const unread = fieldsThatAre('unread');
  const quotable = [...unread, ...fieldsThatAre('remark')].filter(isQuotable);
  const ranked = Object.values(Object.groupBy(quotable, rankOf)).flatMap((fields) => fields ?? []);
  // "TBD" alone says nothing, but beside a value it says that there is more to come.
  return { values, unread: values.length > 0 ? unread : unread.filter(isQuotable), remarks: ranked };
}

/** A short text in lower case, with single spaces and no full stop. A longer text is prose, and gives "". */
export const asPhrase = (value: Scalar | undefined): string => shortText(value).toLowerCase();

/** As `asPhrase`, for where capitals matter. */
export const shortText = (value: Scalar | undefined): string =>
  typeof value === 'string' && value.length <= 160 ? value.replace(/\s+/g, ' ').trim().replace(/[.!]$/, '') : '';
