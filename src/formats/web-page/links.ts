// Collects the web addresses that a page points to, each with the words that name it.
import { webUrl } from '../../addresses/web-address.ts';
import { type Link, purposeOfLink } from './link-purpose.ts';

/** Past this many, only links that we might follow are kept, since those often stand last, in the footer. */
const MOST_LINKS = 2000;
const LONGEST_ADDRESS = 2048;
export const LONGEST_LINK_TEXT = 200;
/** An address typed as text, or a path after a label, as in "Privacy policy: /privacy". */
const TYPED_ADDRESS = /https?:\/\/[^\s<>"'`|()[\]，。]+|(?<=: )\/[\w./-]+/g;

export class LinkList {
  readonly #links = new Map<string, Link>();
  #base: string;

  constructor(base: string) {
    this.#base = base;
  }

  get all(): Link[] {
    return [...this.#links.values()];
  }

  #resolve(address: string): URL | undefined {
    const url = address.length > LONGEST_ADDRESS ? undefined : webUrl(URL.parse(address, this.#base)?.href);
    return url && url.href.length <= LONGEST_ADDRESS ? url : undefined;
  }

  rebase(address: string): void {
    this.#base = this.#resolve(address)?.href ?? this.#base;
  }

  add(address: string, words: string): void {
    const url = this.#links.size < 2 * MOST_LINKS && !address.startsWith('#') && this.#resolve(address);
    if (!url) return;
    url.hash = '';
    const link = { url: url.href, text: words.slice(0, LONGEST_LINK_TEXT).replace(/\s+/g, ' ').trim() };
    if (this.#links.size < MOST_LINKS || purposeOfLink(link)) this.#links.set(`${link.url} ${link.text}`, link);
  }

  /** Takes the addresses that are typed out in a line. One that follows a label is named by it. */
  addTyped(line: string): void {
    if (!line.includes('/')) return;
    for (const { 0: address, index } of line.matchAll(TYPED_ADDRESS)) {
      const label = index <= 60 ? /^\[?([^:\]]+)\]?(?::| [-–—]) $/.exec(line.slice(0, index))?.[1] : undefined;
      this.add(/[.,;:!?]$/.test(address) ? address.slice(0, -1) : address, label ?? '');
    }
  }
}
