// Turns Markdown and plain text into HTML, a piece at a time, so that one reader serves all three.
import MarkdownIt, { type Token } from 'markdown-it';
import { endOfPiece } from '../../prose/lines.ts';

const PIECE = 8192;
const FRONT_MATTER = /^---\r?\n(?=[\w-]+:)[^]{0,4000}?\n---\r?\n/;
/** Any other tag in a sentence is a placeholder, as in "Bearer <token>", and is kept as text. */
const INLINE_TAG = /^<(?:!--|\/?(?:a|b|i|u|s|em|strong|span|code|kbd|sup|sub|small|mark|del|img)[\s/>])/i;

// Indented text is more often prose than code. Tables are read from their lines, because the parser pads short rows,
// which lets a small file make millions of cells. References stay as written, since they may be defined in another piece.
const parser = new MarkdownIt({ html: true, breaks: true }).disable(['code', 'table', 'reference']);
const { escapeHtml } = parser.utils;
parser.renderer.rules['image'] = (tokens, at) => escapeHtml(tokens[at]?.content ?? '');
parser.renderer.rules['fence'] = () => '<pre><code>code</code></pre>';
parser.renderer.rules['html_inline'] = (tokens, at) => {
  const tag = tokens[at]?.content ?? '';
  if (/^<br\b/i.test(tag)) return ' ';
  return INLINE_TAG.test(tag) ? tag : escapeHtml(tag);
};

const lineCount = (text: string) => text.split('\n').length - Number(text === '' || text.endsWith('\n'));

/** The line that reopens a code sample which the end of `piece` cut short. */
function unclosedFence(piece: string, tokens: Token[]): string {
  const fence = tokens.findLast(({ type }) => type === 'fence');
  if (!fence?.map) return '';
  const [first, afterLast] = fence.map;
  const isUnclosed = afterLast >= lineCount(piece) && afterLast - first === lineCount(fence.content) + 1;
  return isUnclosed ? `${fence.markup.slice(0, 80)}\n` : '';
}

export function* markdownAsHtml(markdown: string): Generator<string> {
  let reopened = '';
  for (let start = FRONT_MATTER.exec(markdown)?.[0].length ?? 0, end; start < markdown.length; start = end) {
    end = endOfPiece(markdown, start, PIECE, ['\n\n', '\n\r\n', '\n', '. ', ' ']);
    const piece = reopened + markdown.slice(start, end);
    const tokens = parser.parse(piece, {});
    reopened = unclosedFence(piece, tokens);
    yield parser.renderer.render(tokens, parser.options, {});
  }
}
