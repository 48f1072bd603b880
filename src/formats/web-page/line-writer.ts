// Collects a page's visible text, a line for each heading, paragraph, list item and table row.
import { linesOf } from '../../prose/lines.ts';
import type { Line } from '../../prose/outline.ts';
import { LONGEST_PASSAGE } from '../../prose/sentences.ts';

export type LineStyle = Pick<Line, 'kind' | 'level'>;

const HAS_WORD = /[\p{L}\p{N}]/u;
const UNIT = /^(?:\/ ?\p{L}|per |a (?:month|year))/iu;
/** A line is ended at the first break past this length, so that no one step has much to do. */
const LONG_LINE = 16_000;

export class LineWriter {
  readonly lines: Line[] = [];
  #text = '';
  #last = '';
  #hasUnlinkedWords = false;
  #afterGap = false;

  /** `isAdjacent` says that the text opens an element straight after another closed, which styles often set apart. */
  write(text: string, { isLinked = false, isAdjacent = false } = {}): void {
    let spaced = text.replace(/[\u00ad\u200b\ufeff]/g, '').replace(/\s{2,}|[^\S ]/g, ' ');
    if (spaced.startsWith(' ') && this.#last.trim() === '') spaced = spaced.slice(1);
    if (!spaced) return;
    if (isAdjacent && /[\p{Ll}\d:]/u.test(this.#last) && /^[\p{Lu}$€£]/u.test(spaced)) this.#text += ' ';
    this.#hasUnlinkedWords ||= !isLinked && HAS_WORD.test(spaced);
    this.#text += spaced;
    this.#last = spaced.slice(-1);
  }

  writePreformatted(text: string, style: LineStyle): void {
    for (const [index, line] of text.split('\n').entries()) {
      if (index > 0) this.breakLine(style);
      this.write(line);
    }
  }

  breakLine(style: LineStyle): void {
    if (this.#text.length > LONG_LINE) return this.endLine(style);
    this.#text += style.kind === 'heading' ? ' ' : '\n';
    this.#last = ' ';
  }

  endLine(style: LineStyle): void {
    if (!this.#text) return;
    for (const line of linesOf(this.#text)) {
      const text = line.replace(/ ?\n| {2,}/g, ' ');
      const isLink = !this.#hasUnlinkedWords && style.kind !== 'heading' && text.length < 100 && !/\p{Sc}/u.test(text);
      this.#add({ ...style, ...(isLink && { kind: 'link' }), text });
    }
    [this.#text, this.#last, this.#hasUnlinkedWords] = ['', '', false];
  }

  /** Notes that words of the source were left out here. */
  gap(style: LineStyle): void {
    this.endLine(style);
    this.#afterGap = true;
  }

  /** Makes one row of the lines from `start` on, unless the table only lays out the page. */
  joinRow(start: number, isTableHeader: boolean): void {
    if (this.lines.length - start > 40) return;
    const cells = this.lines.slice(start);
    const isLayout = cells.some(({ kind, afterGap }, index) => /heading|row/.test(kind) || (index > 0 && afterGap));
    const length = cells.reduce((sum, { text }) => sum + text.length + 3, 0);
    if (cells.length < 2 || isLayout || length > 2 * LONGEST_PASSAGE) return;
    const text = cells.map((cell) => cell.text).join(' | ');
    this.lines.splice(start, cells.length, { ...cells[0], kind: 'row', text, isTableHeader });
  }

  #add(line: Line): void {
    const previous = this.lines.at(-1);
    const isFigure = previous && previous.text.length < 20 && /\d/.test(previous.text);
    // Price lists set "$29" and "/month" in boxes of their own, and a number must not be parted from its unit.
    if (isFigure && !this.#afterGap && line.text.length < 40 && UNIT.test(line.text)) previous.text += ` ${line.text}`;
    else this.lines.push(this.#afterGap ? { ...line, afterGap: true } : line);
    this.#afterGap = false;
  }
}
