// Tells a line break that only wraps a sentence from one that starts something new.

const STARTS_ANEW =
  /^(?:[-*+•·▪◦●|>#]|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]\s|\[?\p{L}[^\s:]{0,24}(?: [^\s:]{1,24}){0,2}: )/u;
const CONTINUES = /^\(?\p{Ll}/u;
const ENDS = /[.!?:|。！？：]$/;
const AWAITS_MORE = /(?:,|\b(?:a|an|and|at|by|for|from|in|is|no|not|of|on|or|our|the|to|with|your))$/i;
/** Nobody wraps text narrower than this, so a shorter line was ended on purpose. */
const WRAPPED_WIDTH = 56;

function isWrap(line: string, next: string): boolean {
  if (!line || !next || line.startsWith('#') || STARTS_ANEW.test(next)) return false;
  const end = line.slice(-8);
  if (CONTINUES.test(next) || AWAITS_MORE.test(end)) return true;
  return line.length >= WRAPPED_WIDTH && !ENDS.test(end);
}

/** The lines of a text, with wrapped ones left together. Each is an exact stretch of the text. */
export function* linesOf(text: string): Generator<string> {
  let [start, at, previous] = [0, 0, ''];
  while (at <= text.length) {
    const newline = text.indexOf('\n', at);
    const end = newline < 0 ? text.length : newline;
    const line = text.slice(at, end).trim();
    if (!isWrap(previous, line)) {
      if (previous) yield text.slice(start, at).trim();
      start = at;
    }
    [previous, at] = [line, end + 1];
  }
  if (previous) yield text.slice(start).trim();
}

/** Where to end a piece of `text` that begins at `start`: after the best of `marks` in its second half, else at `most`. */
export function endOfPiece(text: string, start: number, most: number, marks: string[]): number {
  if (text.length - start <= most) return text.length;
  const piece = text.slice(start, start + most);
  for (const mark of marks) {
    const at = piece.lastIndexOf(mark);
    if (at >= most / 2) return start + at + mark.length;
  }
  const splitsPair = (text.codePointAt(start + most - 1) ?? 0) > 0xffff;
  return start + most - Number(splitsPair);
}
