const SLICE_MS = 12;

/** When the work now running last let go of the event loop, as far as is known. */
let sliceBegan: number | undefined;

function beginSlice(): void {
  sliceBegan = performance.now();
  setImmediate(() => (sliceBegan = undefined));
}

/** Await this between the steps of a job that may be long. It costs nothing until other requests are owed a turn. */
export function yieldToEventLoop(): Promise<void> | undefined {
  if (sliceBegan === undefined) beginSlice();
  else if (performance.now() - sliceBegan > SLICE_MS)
    return new Promise((resume) => setImmediate(resume)).then(beginSlice);
  return undefined;
}
