import { visit } from 'jsonc-parser';
import { failed, type Verdict } from './verdict.ts';

/** RFC 8785 §3.1 forbids repeated names, since two readers may each keep a different value. */
export function refuseRepeatedKey(text: string): Verdict | undefined {
  const open: Set<string>[] = [];
  let verdict: Verdict | undefined;
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(name, _offset, _length, line) {
      if (open.at(-1)?.has(name)) {
        verdict ??= failed(`The name "${name}" is repeated at line ${line + 1}, so readers may see different values.`);
      }
      open.at(-1)?.add(name);
    },
  });
  return verdict;
}
