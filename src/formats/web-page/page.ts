// A web page as text that can be searched and quoted, whether it came as HTML, Markdown, plain text or llms.txt.
import { decodeBuffer } from 'encoding-sniffer';
import { type Block, textOfBlocks } from '../../prose/block.ts';
import { outline } from '../../prose/outline.ts';
import { piecesOf } from '../../prose/sentences.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { HtmlReader } from './html.ts';
import type { Link } from './link-purpose.ts';
import { LinkList } from './links.ts';
import { markdownAsHtml } from './markdown.ts';

export interface PageSource {
  bytes: Uint8Array;
  contentType?: string | undefined;
  /** The address that finally served it, against which its links are resolved. */
  url: string;
}

export interface Page {
  title?: string;
  /** The language that the page declares. */
  language?: string;
  blocks: Block[];
  links: Link[];
  /** The page is a shell, and a script or a frame would bring its text. */
  needsScript: boolean;
  asksForPassword: boolean;
}

const LONGEST_TITLE = 200;
const STARTS_AS_HTML = /^\s*<(?:!doctype html|html|head|body)\b/i;
const ASKS_FOR_SCRIPT = /javascript|\bloading\b/i;

function isHtml(text: string, { contentType = '', url }: PageSource): boolean {
  if (STARTS_AS_HTML.test(text)) return true;
  // Many servers call every file HTML.
  const isNamedAsText = /\.(?:md|txt)$/i.test(URL.parse(url)?.pathname ?? '');
  return /html/i.test(contentType) && !isNamedAsText;
}

function isShell(blocks: Block[]): boolean {
  let length = 0;
  for (const { kind, text } of blocks) {
    if (kind === 'link' || kind === 'heading' || (text.length < 200 && ASKS_FOR_SCRIPT.test(text))) continue;
    length += text.length;
    if (length >= 120 || (text.length >= 30 && /[.。]$/.test(text))) return false;
  }
  return true;
}

export async function readPage(source: PageSource): Promise<Page> {
  const charset = /charset="?([\w:.-]+)/i.exec(source.contentType ?? '')?.[1];
  const text = decodeBuffer(Buffer.from(source.bytes), {
    transportLayerEncodingLabel: charset,
    defaultEncoding: 'utf-8',
  });
  const links = new LinkList(source.url);
  const reader = new HtmlReader(links);
  const isFromHtml = isHtml(text, source);
  for (const html of isFromHtml ? [text] : markdownAsHtml(text)) await reader.read(html);
  reader.end();

  const blocks: Block[] = [];
  for (const block of outline(reader.writer.lines)) {
    blocks.push(block);
    for (const { piece } of piecesOf(block.text)) {
      if (block.kind !== 'link') links.addTyped(piece);
      await yieldToEventLoop();
    }
  }
  const title =
    reader.title.slice(0, LONGEST_TITLE).replace(/\s+/g, ' ').trim() ||
    blocks.find(({ kind }) => kind === 'heading')?.text;
  return {
    ...(title && { title }),
    ...(reader.language && { language: reader.language.slice(0, 35) }),
    blocks,
    links: links.all,
    needsScript: isFromHtml && reader.loadsMore && isShell(blocks),
    asksForPassword: reader.asksForPassword,
  };
}

/** The page as the source pane shows it, a line for each block. Every passage from the page is a substring of this. */
export const pageAsText = ({ blocks }: Pick<Page, 'blocks'>): string => textOfBlocks(blocks);
