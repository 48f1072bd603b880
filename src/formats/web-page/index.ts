// A page of the agent's site, in HTML, Markdown or plain text. Its sentences are quoted, and never become values.
import type { Source } from '../../document/evidence.ts';
import { parseIfJson } from '../../json/parse.ts';
import type { Prose } from '../../prose/block.ts';
import { PAGE_LIMIT } from '../../runtime/limits.ts';
import type { Format } from '../format.ts';
import { readSiteFields } from '../own-fields/site-file.ts';
import { jsonProse } from '../site-kind.ts';
import { readPageFile } from './content.ts';
import { isPagePart, PAGE_PARTS } from './parts.ts';

const WEB_PAGE = 'agentdoc:web-page';

function proseOf(source: Source, part = ''): Prose | Promise<Prose> {
  const purpose = isPagePart(part) ? part : 'documentation';
  return source.text ? { ...source.text, purpose } : jsonProse(purpose)(source);
}

/** Some sites answer with JSON where a pricing page would stand. A very long one is a catalogue of other prices. */
const isPriceList = ({ entry, bytes, text }: Source) =>
  entry.site_part === 'pricing' && !text && parseIfJson(bytes) !== undefined;

export const webPage: Format = {
  source: {
    kind: WEB_PAGE,
    name: 'Web page',
    proves:
      'Its host published these words at that moment. Nobody signed them, and they may cover more than this agent.',
    couldFill: [],
    site: {
      parts: PAGE_PARTS,
      accept: 'text/html, text/markdown;q=0.9, text/plain;q=0.8, */*;q=0.1',
      limit: PAGE_LIMIT,
      isPage: true,
      read: readPageFile,
    },
    prose: proseOf,
  },
  claims: {
    [WEB_PAGE]: (root, context) => (isPriceList(root.source) ? readSiteFields(root, context) : {}),
  },
};
