// JSON Pointers, RFC 6901.
import { type Json, memberOf, type Scalar } from './values.ts';

export const childPointer = (pointer: string, key: string | number): string =>
  `${pointer}/${typeof key === 'string' && /[~/]/.test(key) ? key.replaceAll('~', '~0').replaceAll('/', '~1') : key}`;

export const keysOf = (pointer: string): string[] =>
  pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));

export const valueAt = (root: Json | undefined, pointer: string): Json | undefined =>
  keysOf(pointer).reduce(memberOf, root);

export const isWithin = (pointer: string, ancestor: string): boolean =>
  pointer.startsWith(ancestor) && (pointer.length === ancestor.length || pointer[ancestor.length] === '/');

export type Leaf = [pointer: string, value: Scalar | null];

export function leavesOf(value: Json | undefined, pointer = '', found: Leaf[] = []): Leaf[] {
  if (typeof value === 'object' && value !== null) {
    for (const [key, child] of Object.entries(value)) leavesOf(child, childPointer(pointer, key), found);
  } else if (value !== undefined) {
    found.push([pointer, value]);
  }
  return found;
}

export const parentOf = (pointer: string): string => pointer.slice(0, Math.max(0, pointer.lastIndexOf('/')));
