// Reads HTML as it streams past, without building a tree.
import { Parser } from 'htmlparser2';
import { tooManyValues } from '../../json/parse.ts';
import { endOfPiece } from '../../prose/lines.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { PAGE_LIMIT } from '../../runtime/limits.ts';
import { type Attributes, isLeftOut, isProse, PROGRAMS, STARTS_LINE } from './elements.ts';
import { type LineStyle, LineWriter } from './line-writer.ts';
import { type LinkList, LONGEST_LINK_TEXT } from './links.ts';

/** The parser's cost for each tag grows with the depth, so past this it starts afresh, as if all had been closed. */
const DEEPEST = 256;
const PIECE = 4096;

interface Open {
  name: string;
  style: LineStyle;
  isLeftOut: boolean;
  /** The link that this element is, or is inside. */
  link?: { address: string; text: string; label: string } | undefined;
  row?: { start: number; hasData: boolean } | undefined;
  isPreformatted?: boolean;
}

const ROOT: Open = { name: '', style: { kind: 'paragraph' }, isLeftOut: false };

function styleOf(name: string, outer: LineStyle): LineStyle {
  if (/^h[1-6]$/.test(name)) return { kind: 'heading', level: Number(name[1]) };
  if (name === 'dt' || name === 'summary') return { kind: 'heading', level: 7 };
  if (name === 'li') return { kind: 'item' };
  return name === 'p' && outer.kind === 'heading' ? ROOT.style : outer;
}

export class HtmlReader {
  readonly writer = new LineWriter();
  title = '';
  language: string | undefined;
  /** Whether the page has a script or a frame, either of which could bring in more text. */
  loadsMore = false;
  asksForPassword = false;
  readonly #links: LinkList;
  readonly #open: Open[] = [];
  #parser = this.#newParser();
  #lastEvent: 'text' | 'close' | 'adjacent' = 'text';
  /** Whether the latest `pre` holds code, as judged from its first text. */
  #isInSample: boolean | undefined;

  constructor(links: LinkList) {
    this.#links = links;
  }

  /** Throws `over_limit` for a page of too many lines. */
  async read(html: string): Promise<void> {
    for (let start = 0, end; start < html.length; start = end) {
      end = endOfPiece(html, start, PIECE, ['>']);
      this.#parser.write(html.slice(start, end));
      if (this.#open.length > DEEPEST && !PROGRAMS.has(this.#open.at(-1)?.name ?? '')) this.end();
      if (this.writer.lines.length > PAGE_LIMIT.values) throw tooManyValues(PAGE_LIMIT);
      await yieldToEventLoop();
    }
  }

  /** Closes whatever is open. */
  end(): void {
    this.#parser.end();
    this.#open.length = 0;
    this.writer.endLine(ROOT.style);
    this.#parser = this.#newParser();
  }

  #newParser(): Parser {
    return new Parser({
      onopentag: (name, attributes) => this.#onOpen(name, attributes),
      ontext: (text) => this.#onText(text),
      onclosetag: (name) => this.#onClose(name),
    });
  }

  #onOpen(name: string, attributes: Attributes): void {
    const outer = this.#open.at(-1) ?? ROOT;
    // A menu that was never closed must not take the page with it.
    const isOuterLeftOut = outer.isLeftOut && name !== 'main';
    const open = { ...outer, name, style: styleOf(name, outer.style) };
    open.isLeftOut = isOuterLeftOut || isLeftOut(name, attributes);
    this.#open.push(open);
    if (this.#lastEvent === 'close') this.#lastEvent = 'adjacent';
    if (STARTS_LINE.has(name) && !open.isLeftOut) this.writer.endLine(outer.style);

    const { href, rel = '' } = attributes;
    if (name === 'html') this.language ??= attributes['lang'];
    else if (name === 'script' || name === 'iframe' || name === 'frame') this.loadsMore = true;
    else if (name === 'input' && attributes['type'] === 'password') this.asksForPassword = true;
    else if (name === 'base' && href) this.#links.rebase(href);
    else if (name === 'link' && href && /^(privacy-policy|terms-of-service)$/.test(rel)) this.#links.add(href, rel);
    else if (name === 'a' && href) open.link = { address: href, text: '', label: attributes['aria-label'] ?? '' };
    else if (name === 'tr') open.row = { start: this.writer.lines.length, hasData: false };
    else if (name === 'td' && open.row) open.row.hasData = true;
    else if (name === 'code' && outer.isPreformatted) open.isLeftOut = true;
    else if (name === 'pre') [open.isPreformatted, this.#isInSample] = [true, undefined];
    else if (name === 'br' && !open.isLeftOut) this.writer.breakLine(open.style);
  }

  #onText(text: string): void {
    const { name, style, link, isPreformatted, isLeftOut } = this.#open.at(-1) ?? ROOT;
    if (PROGRAMS.has(name)) return;
    if (link && link.text.length < LONGEST_LINK_TEXT) link.text += text;
    if (name === 'title' && this.writer.lines.length === 0 && this.#open.at(-2)?.isLeftOut !== true) this.title += text;
    if (isLeftOut || (isPreformatted && (this.#isInSample ??= !isProse(text)))) {
      if (/\p{L}/u.test(text)) this.writer.gap(style);
    } else if (isPreformatted) this.writer.writePreformatted(text, style);
    else this.writer.write(text, { isLinked: link !== undefined, isAdjacent: this.#lastEvent === 'adjacent' });
    this.#lastEvent = 'text';
  }

  #onClose(name: string): void {
    // A tag that the input ends inside is closed without having been opened.
    const closed = this.#open.at(-1)?.name === name ? this.#open.pop() : undefined;
    if (!closed) return;
    const { style, link, row } = closed;
    this.#lastEvent = 'close';
    if (link && link !== this.#open.at(-1)?.link) this.#links.add(link.address, link.text.trim() || link.label);
    if (closed.isLeftOut) return;
    if (STARTS_LINE.has(name)) this.writer.endLine(style);
    if (name === 'tr' && row) this.writer.joinRow(row.start, !row.hasData);
  }
}
