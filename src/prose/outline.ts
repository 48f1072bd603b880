// Gives each line the heading and the lead-in that it stands under. Many pages mark neither, so they are also told by their look.
import type { Block } from './block.ts';
import { lastSentenceOf } from './sentences.ts';

export interface Line extends Pick<Block, 'kind' | 'text' | 'afterGap'> {
  /** A heading's level, from 1. */
  level?: number;
  isTableHeader?: boolean;
}

const LONGEST_HEADING = 200;
const UNMARKED_LEVEL = 7;
const BULLET = /^(?:[-*+]\s+|[•·▪◦●]\s*)/;
const ENUMERATED = /^\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]\s/;
const TABLE_RULE = /^[\s|:-]*$/;
/** A few words after an optional number, with no figure in them and no full stop. */
const TITLE = /^(?:[\d.]{1,8}\s*)?[^\p{Ll}\d][^\d.!,;|。，]*[^\d.!,;:|。，：]$/u;
const QUESTION = /^[^.!。]*[?？]$/;

/** Reads the bullets and table bars that were typed as text. */
function withTypedMarks(line: Line, next: Line | undefined): Line {
  const { kind, text } = line;
  if (kind !== 'paragraph') return line;
  if (text.startsWith('|')) {
    const isTableHeader = next !== undefined && TABLE_RULE.test(next.text);
    return { ...line, kind: 'row', text: text.slice(1, text.endsWith('|') ? -1 : undefined).trim(), isTableHeader };
  }
  if (BULLET.test(text)) return { ...line, kind: 'item', text: text.replace(BULLET, '') };
  return ENUMERATED.test(text) ? { ...line, kind: 'item' } : line;
}

function headingLevel({ kind, text, level }: Line, next: Line | undefined, isInList: boolean): number | undefined {
  if (text.length > LONGEST_HEADING) return undefined;
  if (kind === 'heading') return level;
  if (kind === 'row' || kind === 'link' || !next || isInList) return undefined;
  if (QUESTION.test(text)) return UNMARKED_LEVEL;
  const isAboveProse = next.kind === 'paragraph' ? next.text.length > 60 : kind === 'paragraph' && next.kind !== 'link';
  return isAboveProse && text.length <= 70 && TITLE.test(text) ? UNMARKED_LEVEL : undefined;
}

function* withNext(lines: Iterable<Line>): Generator<[Line, Line | undefined]> {
  let previous: Line | undefined;
  for (const line of lines) {
    if (previous) yield [previous, line];
    previous = line;
  }
  if (previous) yield [previous, undefined];
}

export function* outline(lines: Iterable<Line>): Generator<Block> {
  let headings: { level: number; text: string }[] = [];
  let leadIn: { text: string; of: Block['kind'] } | undefined;
  let previous: Line | undefined;
  for (const [typed, next] of withNext(lines)) {
    if (TABLE_RULE.test(typed.text)) continue;
    const line = withTypedMarks(typed, next);
    const { text, afterGap } = line;
    if (!text) continue;
    const level = headingLevel(line, next, line.kind === 'item' && previous?.kind === 'item');
    const kind = level ? 'heading' : line.kind === 'heading' ? 'paragraph' : line.kind;
    if (level) headings = headings.filter((above) => above.level < level);
    if (kind !== leadIn?.of && kind !== 'link') leadIn = undefined;

    const [inner, outer] = [headings.at(-1), headings.at(-2)];
    yield {
      kind,
      text,
      ...(inner && { heading: inner.text }),
      ...(outer && outer.level > 1 && { outerHeading: outer.text }),
      ...(leadIn && { leadIn: leadIn.text }),
      ...(afterGap && { afterGap }),
    };

    if (level) headings.push({ level, text });
    if (line.isTableHeader && text.length <= LONGEST_HEADING) leadIn = { text, of: 'row' };
    else if (/[:：]\**$/.test(text.slice(-3))) leadIn = { text: lastSentenceOf(text), of: 'item' };
    previous = line;
  }
}
