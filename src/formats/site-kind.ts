// What a format declares for a page or a file of an agent's site. Such a source is never signed, and overrides no other.
import type { Source } from '../document/evidence.ts';
import type { SourceEntry } from '../document/schema/agentdoc.ts';
import { parseJson } from '../json/parse.ts';
import type { Json } from '../json/values.ts';
import type { Prose, Purpose } from '../prose/block.ts';
import { blocksOfJson } from '../prose/json-blocks.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { type SizeLimit, SOURCE_LIMIT } from '../runtime/limits.ts';
import { isProblem } from '../runtime/problem.ts';
import type { Topic } from '../topics/topic.ts';

/** One thing that a site may have, such as a privacy page. */
export interface SitePart {
  /** The id of its source. */
  id: string;
  /** What a page calls it. */
  name: string;
  /** Its usual addresses, from the site's folder. The best comes first. */
  paths: string[];
  /** The questions that read "could not be read" when it cannot be had. */
  mayAnswer: Topic[];
  /** A link to it is followed from the site's own pages and files, and not only from the card. */
  isFollowedFromSite?: boolean;
  /** It stands at the top of a site, where a request for anything that is missing may also end up. */
  isHome?: boolean;
}

export interface SiteLink {
  part: string;
  /** As the source gives it, which may be relative. */
  url: string;
  /** Only its address says what it is. The words of the link do not. */
  isVague?: boolean;
}

export interface SiteFile {
  bytes: Uint8Array;
  contentType?: string | undefined;
  /** The address that finally served it. */
  url: string;
}

export interface SiteContent extends Pick<Source, 'value' | 'text'> {
  /** Further members for its entry in `sources`. */
  details?: Partial<SourceEntry>;
  links?: SiteLink[];
  /** `absent`: it is not the thing at all. `unreadable`: it may well be, and nothing can be had from it. */
  fault?: { is: 'absent' | 'unreadable'; why: string };
  /** Why finding nothing in it shows nothing. What is found in it still counts. */
  whyUnsearched?: string;
}

export interface SiteKind {
  /** By the name that links and `site_part` use. Where two give the same thing, the earlier stands. */
  parts: Record<string, SitePart>;
  accept: string;
  limit: SizeLimit;
  /** It is written for people, so robots.txt holds for it. */
  isPage?: boolean;
  /** It is a list of the site's files, so its links to any part that is not a page are followed. */
  isIndex?: boolean;
  /** May throw a `Problem` for bytes that cannot be parsed. */
  read: (file: SiteFile) => SiteContent | Promise<SiteContent>;
}

/** Bytes that cannot be parsed are a broken file if they start as JSON or YAML does, and otherwise no file at all. */
export async function readSiteFile(site: SiteKind, file: SiteFile): Promise<SiteContent> {
  try {
    await yieldToEventLoop();
    const content = await site.read(file);
    await yieldToEventLoop();
    return content;
  } catch (error) {
    if (!isProblem(error)) throw error;
    const isMeantAsOne =
      error.code === 'over_limit' || /^\s*[[{]|^\w+: /.test(new TextDecoder().decode(file.bytes.subarray(0, 256)));
    return { value: null, fault: { is: isMeantAsOne ? 'unreadable' : 'absent', why: error.message } };
  }
}

/** For a JSON file of which `accepts` can tell that it is the thing expected. */
export function jsonSiteKind(parts: SiteKind['parts'], accepts: (value: Json) => boolean, otherwise: string): SiteKind {
  function read({ bytes }: SiteFile): SiteContent {
    const { value } = parseJson(bytes, SOURCE_LIMIT);
    return accepts(value) ? { value } : { value, fault: { is: 'absent', why: otherwise } };
  }
  return { parts, accept: 'application/json, */*;q=0.1', limit: SOURCE_LIMIT, read };
}

export const jsonProse =
  (purpose: Purpose) =>
  async ({ value }: Source): Promise<Prose> => ({ purpose, blocks: await blocksOfJson(value) });
