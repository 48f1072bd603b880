// Decides how much to quote around a sentence, so that a negation, a condition or a promised list is not left behind.
import { recognisableSecret } from '../json/secrets.ts';
import type { Block } from './block.ts';
import { LONGEST_PASSAGE, type Sentence } from './sentences.ts';

/** A sentence, and where it stands. */
export interface Place {
  blocks: Block[];
  index: number;
  /** The part of the block's text that holds the sentence. It is the whole text unless that is very long. */
  piece: string;
  /** Where the piece starts in the block's text. */
  offset: number;
  sentence: Sentence;
  next: Sentence | undefined;
}

export interface Quotation {
  pointer?: string;
  heading?: string;
  text: string;
}

const QUALIFIES =
  /^(?:however|but|unless|except|otherwise|only if|after (?:that|this|which)|this (?:does not|doesn['’]t|excludes|applies only))\b/i;
const NEGATES = /\b(?:not|never|no|prohibited|forbidden|nicht|pas|não|non|niet)\b|n['’]t\b|cannot/i;
const INTRODUCES = /[:：]$/;
/** So short a sentence, such as "No.", says little without the one after it. */
const SHORT = 8;

function withQualification({ piece, sentence: { start, end }, next }: Place): string {
  const isWanted = next && (end - start <= SHORT || QUALIFIES.test(piece.slice(next.start, next.start + 30)));
  return piece.slice(start, isWanted && next.end - start <= LONGEST_PASSAGE ? next.end : end).trim();
}

/** A sentence that ends in a colon, with as many of its items as fit. */
function withList(text: string, { blocks, index }: Place): string {
  for (let at = index + 1, item; (item = blocks[at]); at++) {
    const isItsOwn = item.kind === 'item' || item.kind === 'row' || at === index + 1;
    if (!isItsOwn || item.kind === 'heading' || item.afterGap || text.length + item.text.length >= LONGEST_PASSAGE)
      break;
    text += `\n${item.text}`;
  }
  return text;
}

/** An item of a list such as "We will never:", from that line on. Quoted alone, it would say the opposite. */
function fromIntroduction(introduction: string, { blocks, index, piece, sentence }: Place): string | undefined {
  let text = piece.slice(0, sentence.end).trim();
  for (let at = index; text.length + introduction.length < LONGEST_PASSAGE; at--) {
    const [block, above] = [blocks[at], blocks[at - 1]];
    if (!block || !above || block.afterGap) break;
    if (above.text.endsWith(introduction)) return `${introduction}\n${text}`;
    text = `${above.text}\n${text}`;
  }
  return undefined;
}

/** Nothing, if the quotation would hold a secret. */
export function quote(place: Place): Quotation | undefined {
  const block = place.blocks[place.index];
  if (!block) return undefined;
  const { pointer, leadIn, kind } = block;
  const { offset, sentence } = place;
  const isItem = kind === 'item' && offset === 0;
  const introduction = isItem ? (leadIn ?? block.heading) : undefined;
  const introduced = introduction && NEGATES.test(introduction) && fromIntroduction(introduction, place);
  let text = introduced || withQualification(place);
  if (INTRODUCES.test(text) && block.text.endsWith(text)) text = withList(text, place);
  // A long sentence may have been cut between "Bearer" and its token.
  const withWordBefore = block.text.slice(Math.max(0, offset + sentence.start - 8), offset + sentence.end);
  if (recognisableSecret(text) ?? recognisableSecret(withWordBefore)) return undefined;

  // What could not be quoted with the sentence, and is needed to read it, stands as its heading.
  const needed = introduced || !leadIn || (kind !== 'row' && !NEGATES.test(leadIn)) ? undefined : leadIn;
  const heading = sentence.opening ?? needed ?? block.heading ?? (introduced ? undefined : leadIn);
  return {
    ...(pointer !== undefined && { pointer }),
    ...(heading && !recognisableSecret(heading) && { heading }),
    text,
  };
}
