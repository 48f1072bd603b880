// What every step of gathering is given, and what it hands back.
import { withoutQuery } from '../addresses/typed-address.ts';
import { webUrl } from '../addresses/web-address.ts';
import { digestOf } from '../crypto/canonical.ts';
import { UNSIGNED, type Verdict } from '../crypto/verdict.ts';
import { COULD_FILL, type Evidence, type Source, timestamp } from '../document/evidence.ts';
import type { SourceEntry, Unread } from '../document/schema/agentdoc.ts';
import type { HttpCache } from '../net/http-cache.ts';
import { isMiss, type Miss, readFetched, type Retrieved } from '../net/retrieve.ts';
import type { Ask, Session } from '../net/session.ts';
import { ASSEMBLY_LIMIT } from '../runtime/limits.ts';
import type { Progress } from '../runtime/progress.ts';

export interface GatherContext {
  session: Session;
  cache: HttpCache;
  now: () => Date;
  report?: (progress: Progress) => void;
  /** Where the card or Descriptor came from. A pasted card has no home. */
  home?: URL;
}

export type Findings = Partial<Omit<Evidence, 'subjectId'>>;

export const combine = (all: Findings[]): Required<Findings> => ({
  sources: all.flatMap(({ sources = [] }) => sources),
  interfaces: all.flatMap(({ interfaces = [] }) => interfaces),
  probes: all.flatMap(({ probes = [] }) => probes),
  domainProofs: all.flatMap(({ domainProofs = [] }) => domainProofs),
  unread: all.flatMap(({ unread = [] }) => unread),
  notes: all.flatMap(({ notes = [] }) => notes),
});

/** In the order given, whichever arrives first, so that one agent always gives one document. */
export const combineAll = async (all: (Findings | Promise<Findings>)[]) =>
  combine(await Promise.all(all.map(async (one) => one)));

export function announce<Result extends object>(
  context: GatherContext,
  what: string,
  url: URL,
  result: Result,
): Result {
  context.report?.({
    what,
    url: withoutQuery(url),
    ok: !isMiss(result),
    outcome: isMiss(result) ? result.why : 'Fetched.',
  });
  return result;
}

const INSECURE: Miss = {
  cause: 'unacceptable',
  why: 'It is not served over https, so anyone on the way could change it.',
};

/** Follows a link in a source. Plain HTTP will do only for an agent that is itself served that way. */
export async function follow(
  context: GatherContext,
  what: string,
  link: string,
  ask?: Ask & { cached?: boolean },
): Promise<Retrieved | Miss> {
  const url = webUrl(link);
  if (!url) return { cause: 'unacceptable', why: 'It is not a web address.' };
  const isSecure = ({ protocol }: URL) => protocol === 'https:' || context.home?.protocol === 'http:';
  if (!isSecure(url)) return INSECURE;
  const { fetched, at } = ask?.cached
    ? await context.cache(context.session, url)
    : { fetched: await context.session.fetch(url, ask), at: context.now() };
  const result = readFetched(fetched, at);
  return announce(context, what, url, isMiss(result) || isSecure(result.url) ? result : INSECURE);
}

/** `link` is the address as a source gave it, which is public; any other query string is left off. */
export function sourceOf(
  id: string,
  kind: string,
  { url, bytes, parsed, at }: Omit<Retrieved, 'url'> & { url?: URL },
  { link, verdict = UNSIGNED, ...more }: Partial<SourceEntry> & { link?: string; verdict?: Verdict } = {},
): Source {
  const isDirect = link !== undefined && webUrl(link)?.href === url?.href;
  const address = isDirect ? { url: link } : { url: url && withoutQuery(url), requested_url: link };
  return {
    id,
    entry: { kind, ...address, fetched_at: timestamp(at), digest: digestOf(bytes), ...more },
    bytes,
    value: parsed.value,
    verdict,
  };
}

export const unreadOf = (
  kind: string,
  url: string | undefined,
  why: string,
  affects = COULD_FILL[kind] ?? [],
): Unread => ({ kind, url, why, affects });

/** One entry for all the links that no assembly could follow. */
export function tooManyLinks(kind: string, count: number): Findings {
  const why = `${count} more are named than the limit of ${ASSEMBLY_LIMIT.requests} requests allows.`;
  return count > 0 ? { unread: [unreadOf(kind, undefined, why)] } : {};
}

/** Listed with its bytes, and stating nothing. */
export function setAside(source: Source, url: string | undefined, why: string): Findings {
  return {
    sources: [{ ...source, entry: { ...source.entry, not_used: why } }],
    unread: [unreadOf(source.entry.kind, url, why)],
  };
}

/** `terms`, `terms-2`, `terms-3`. */
export const numbered = (name: string, index: number): string => (index === 0 ? name : `${name}-${index + 1}`);
