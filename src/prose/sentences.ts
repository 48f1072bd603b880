// Cuts a block into sentences that are short enough to quote.
import { endOfPiece } from './lines.ts';

export const LONGEST_PASSAGE = 600;

export interface Sentence {
  start: number;
  end: number;
  /** On the later parts of a sentence too long to quote whole: how it began, which is where a "not" would be. */
  opening?: string;
}

const SEGMENTER = new Intl.Segmenter('en', { granularity: 'sentence' });
/** The segmenter's cost for each sentence grows with the length of its input. */
const LONGEST_INPUT = 3000;
const LONGEST_OPENING = 160;
const MAY_BREAK = /[.!?]["'”’)*]{0,3}\s+\S|[。！？।].|^\s/;
const NEVER_ENDS =
  /(?:^|[\s(])(?:e\.g|i\.e|vs|cf|mrs?|ms|dr|st|art|approx|incl|excl|z\. ?b|z|bzw|ggf|gem|abs|ca|bijv)\.\s+$/i;
const MAY_END = /(?:^|[\s(.-])(?:[a-z]|inc|ltd|llc|corp|co|etc|no|nr|max|min|sec)\.\s+$/i;
const OPENS_SENTENCE = /^(?:We|You|Your|Our|The|This|These|It|If|In|By|For|No|All|Any|A|An|Please|However|When|Each)\b/;

function endsSentence(text: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - 12), at);
  // Such a break is inside an address, as in "/search?Query".
  if (/[.!?]$/.test(before) || NEVER_ENDS.test(before)) return false;
  return !MAY_END.test(before) || OPENS_SENTENCE.test(text.slice(at, at + 10));
}

function sentenceEnds(text: string): number[] {
  if (!MAY_BREAK.test(text)) return [text.length];
  const ends: number[] = [];
  for (const { index } of SEGMENTER.segment(text.replace(/[\r\n]/g, ' '))) {
    if (index > 0 && endsSentence(text, index)) ends.push(index);
  }
  return [...ends, text.length];
}

/** A long text in pieces that can each be searched in a moment, cut between sentences where it has any. */
export function* piecesOf(text: string): Generator<{ piece: string; offset: number }> {
  for (let offset = 0, end; offset < text.length; offset = end) {
    end = endOfPiece(text, offset, LONGEST_INPUT, ['. ', '。', '; ', ' ']);
    yield { piece: text.slice(offset, end), offset };
  }
}

/** The sentences of one of `piecesOf`'s pieces. */
export function sentencesOf(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  let from = 0;
  for (const to of sentenceEnds(text)) {
    const whole = text.slice(from, to).trimEnd();
    for (let start = 0, end; start < whole.length; start = end) {
      end = endOfPiece(whole, start, LONGEST_PASSAGE, ['; ', '；', ' | ', ', ', '，', '、', ' ']);
      const opening = start > 0 && whole.slice(0, endOfPiece(whole, 0, LONGEST_OPENING, [': ', ', ', ' '])).trim();
      sentences.push({ start: from + start, end: from + end, ...(opening && { opening }) });
    }
    from = to;
  }
  return sentences;
}

/** The last sentence of a text of any length, or as much of its end as can be quoted. */
export function lastSentenceOf(text: string): string {
  const tail = text.slice(-LONGEST_PASSAGE);
  return tail.slice(sentencesOf(tail).at(-1)?.start).trim();
}
