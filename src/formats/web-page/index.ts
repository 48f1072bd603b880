// A page of the agent's site, in HTML, Markdown or plain text. Its sentences are quoted, and never become values.
import type { Source } from '../../document/evidence.ts';
import type { SourceEntry } from '../../document/schema/agentdoc.ts';
import { PAGE_LIMIT } from '../../runtime/limits.ts';
import type { Prose } from '../../prose/block.ts';
import type { Format } from '../format.ts';
import { readSiteFields } from '../own-fields/site-file.ts';
import { jsonProse } from '../site-kind.ts';
import { readPageFile } from './content.ts';
import { pageAsText } from './page.ts';
import { isPagePart, PAGE_PARTS } from './parts.ts';

const WEB_PAGE = 'agentdoc:web-page';

function proseOf(source: Source, part = ''): Prose | Promise<Prose> {
  const purpose = isPagePart(part) ? part : 'documentation';
  return source.text ? { ...source.text, purpose } : jsonProse(purpose)(source);
}

export const webPage: Format = {
  source: {
    kind: WEB_PAGE,
    name: 'Web page',
    proves:
      'Its host published these words at that moment. Nobody signed them, and they may cover more than this agent.',
    couldFill: [],
    isNeverQuoted: true,
    site: {
      parts: PAGE_PARTS,
      accept: 'text/html, text/markdown;q=0.9, text/plain;q=0.8, */*;q=0.1',
      limit: PAGE_LIMIT,
      isPage: true,
      read: readPageFile,
    },
    prose: proseOf,
  },
  // Some sites answer with JSON where a pricing page would stand.
  claims: {
    [WEB_PAGE]: (root, context) => (root.source.entry.site_part === 'pricing' ? readSiteFields(root, context) : {}),
  },
};

/**
 * A stored page as a reader sees it, a line for each block. Every passage from the page stands in this text.
 * It gives nothing for any other source, or for a page that is JSON.
 */
export async function storedPageText(
  { kind, url = '', content_type }: Pick<SourceEntry, 'kind' | 'url' | 'content_type'>,
  bytes: Uint8Array,
): Promise<string | undefined> {
  const text = kind === WEB_PAGE ? (await readPageFile({ bytes, url, contentType: content_type })).text : undefined;
  return text && pageAsText(text);
}
