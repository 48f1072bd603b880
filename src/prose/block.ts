// The shape in which every source's prose reaches the finder.

export interface Block {
  /** A `link` is a line that holds nothing but links, such as an entry in a table of contents. */
  kind: 'heading' | 'paragraph' | 'item' | 'row' | 'link';
  text: string;
  /** The nearest heading above it. In JSON, the name of its field or of the thing that it describes. */
  heading?: string;
  /** The heading above that one, unless it is the title of the whole page. */
  outerHeading?: string;
  /** The sentence that introduces an item's list, or the header of a row's table. */
  leadIn?: string;
  /** Where its string stands, in a JSON source. */
  pointer?: string;
  /** Set where the source has other words between the previous block and this one, so no quotation may span both. */
  afterGap?: true;
}

export type Purpose = 'card' | 'privacy' | 'terms' | 'pricing' | 'auth' | 'documentation' | 'llms' | 'home' | 'api';

/** The prose of one source. */
export interface Prose {
  purpose: Purpose;
  /** The language that the source declares, which may be untrue. */
  language?: string | undefined;
  blocks: Block[];
}

export const textOfBlocks = (blocks: Pick<Block, 'text'>[]): string => blocks.map(({ text }) => text).join('\n');
