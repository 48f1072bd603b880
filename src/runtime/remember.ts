const [MOST_KEPT, LONGEST_KEPT] = [2000, 100];

/** For a pure function of a name, since a file repeats a few names thousands of times. Callers share each result. */
export function remembering<Result>(read: (name: string) => Result): (name: string) => Result {
  const known = new Map<string, Result>();
  return (name) => {
    if (known.has(name)) return known.get(name) as Result;
    const result = read(name);
    // Starting afresh costs less than keeping track of which name was used last.
    if (known.size >= MOST_KEPT) known.clear();
    if (name.length <= LONGEST_KEPT) known.set(name, result);
    return result;
  };
}
