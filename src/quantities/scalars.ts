// Every scalar of a tree, with the names around it that say what it means.
import type { Scalar } from '../json/values.ts';
import { clipped } from '../words/text.ts';
import { type Field, isList } from './fields.ts';
import { asWords, isRoute } from './names.ts';

export interface NamedScalar {
  field: Field;
  value: Scalar;
  /** Its name in snake_case. A list's item goes by the name of the list. */
  name: string;
  /** The names of what holds it, outermost first, in snake_case. */
  above: string[];
  /** The same names as written, and the labels of the list items among them. */
  headings: string[];
  /** The other members of its object, by their names in snake_case. */
  beside: Map<string, Field>;
  /** The innermost list that holds it. */
  list?: Field;
  /** Whether it only says which item of a list this is. */
  isLabel: boolean;
}

type Around = Pick<NamedScalar, 'above' | 'headings' | 'list'>;
const LABELS = ['id', 'name', 'path', 'uri'];

export function scalarsOf(fields: Field[]): NamedScalar[] {
  const found: NamedScalar[] = [];

  function visit(field: Field, name: string, beside: Map<string, Field>, around: Around, isItem: boolean): void {
    if (field.value !== undefined) {
      const isLabel = isItem && beside.size > 1 && LABELS.includes(name);
      found.push({ field, value: field.value, name: asWords(name), beside, isLabel, ...around });
    } else if (isList(field)) {
      for (const item of field.children) visit(item, name, beside, { ...around, list: field }, false);
    } else {
      // The words of a path name what is asked there, and say nothing about the fields below it.
      const above = isRoute(name) ? around.above : [...around.above, asWords(name)];
      const headings = [...around.headings, clipped(name, 80)];
      visitMembers(field.children, { ...around, above, headings }, field.name === undefined);
    }
  }

  function visitMembers(members: Field[], around: Around, isItem: boolean): void {
    const beside = new Map(members.map((member) => [asWords(member.name ?? ''), member]));
    const label = ['id', 'name', 'path'].map((name) => beside.get(name)?.value).find((one) => typeof one === 'string');
    const within = isItem && label ? { ...around, headings: [...around.headings, clipped(label, 80)] } : around;
    for (const member of members) visit(member, member.name ?? '', beside, within, isItem);
  }

  visitMembers(fields, { above: [], headings: [] }, false);
  return found;
}

/** Whether its own name, or the name of anything that holds it, matches. */
export const standsUnder = ({ name, above }: NamedScalar, pattern: RegExp): boolean =>
  pattern.test(name) || above.some((outer) => pattern.test(outer));
