import { LRUCache } from 'lru-cache';

const LONGEST_KEPT = 100;

/** For a pure function of a name, since a file repeats a few names thousands of times. Callers share each result. */
export function remembering<Result extends object | string>(read: (name: string) => Result): (name: string) => Result {
  const known = new LRUCache<string, Result>({ max: 1000, memoMethod: read });
  return (name) => (name.length > LONGEST_KEPT ? read(name) : known.memo(name));
}
