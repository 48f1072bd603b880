import { visit } from 'jsonc-parser';
import { childPointer } from '../json/pointer.ts';
import { failed, type Verdict } from './verdict.ts';

const MOST_REPORTED = 20;

/** The names that an object in this JSON gives more than once. */
export function repeatedKeys(text: string): { name: string; pointer: string; line: number }[] {
  const open: Set<string>[] = [];
  const found: ReturnType<typeof repeatedKeys> = [];
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(name, _offset, _length, line, _column, path) {
      if (open.at(-1)?.has(name) && found.length < MOST_REPORTED)
        found.push({ name, pointer: [...path(), name].reduce<string>(childPointer, ''), line: line + 1 });
      open.at(-1)?.add(name);
    },
  });
  return found;
}

/** RFC 8785 §3.1 forbids repeated names, since two readers may each keep a different value. */
export function refuseRepeatedKey(text: string): Verdict | undefined {
  const [first] = repeatedKeys(text);
  return (
    first && failed(`The name "${first.name}" is repeated at line ${first.line}, so readers may see different values.`)
  );
}
