// What every step of gathering is given, and the few things that they all do.
import { publicAddress } from '../addresses/query.ts';
import { webUrl } from '../addresses/web-address.ts';
import { digestOf } from '../crypto/canonical.ts';
import { UNSIGNED } from '../crypto/verdict.ts';
import type { Source } from '../document/evidence.ts';
import type { Looked, Unread } from '../document/schema/agentdoc.ts';
import { sourceKindOf } from '../formats/index.ts';
import type { Json } from '../json/values.ts';
import { findEcho, type Secret } from '../net/echo.ts';
import {
  insecure,
  isMiss,
  isOurLimit,
  isSecureFor,
  type Miss,
  missOf,
  readFetched,
  type Retrieved,
  withinBudget,
} from '../net/retrieve.ts';
import type { Session } from '../net/session.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import type { Progress } from '../runtime/progress.ts';
import { timestamp } from '../words/text.ts';

export interface GatherContext {
  session: Session;
  now: () => Date;
  report?: (progress: Progress) => void;
  /** Where the card came from. A pasted card has no home. */
  home?: URL;
  /** The typed parameters that no source may repeat. */
  secrets?: Secret[];
}

export function announce<Result extends object>(
  { report }: GatherContext,
  what: string,
  url: URL,
  result: Result,
): Result {
  report?.({ what, url: publicAddress(url), ok: !isMiss(result), outcome: isMiss(result) ? result.why : 'Fetched.' });
  return result;
}

/** Fetches JSON that a source links to. */
export async function fetchLinked(
  context: GatherContext,
  what: string,
  url: URL | undefined,
  isShared = false,
): Promise<Retrieved | Miss> {
  if (!url) return { cause: 'unacceptable', why: 'It is not a web address.' };
  if (!isSecureFor(context.home, url)) return missOf(insecure());
  const fetched = await context.session.get(url, isShared ? { reuse: 'by-headers' } : {});
  await yieldToEventLoop();
  const read = withinBudget(context.session, readFetched(fetched, context.now()));
  const result = isMiss(read) ? read : ((await findEcho(context, url, read)) ?? read);
  return announce(
    context,
    what,
    url,
    isMiss(result) || isSecureFor(context.home, result.url) ? result : missOf(insecure()),
  );
}

export type SourceContent = Omit<Retrieved, 'url'> & { url?: URL };

/** `given` is the address as a source gave it, which is public. Of any other, only the public part is kept. */
export function sourceOf(
  id: string,
  kind: string,
  { url, bytes, parsed, at }: Omit<SourceContent, 'parsed'> & { parsed: { value: Json } },
  given?: string,
): Source {
  const served = url && webUrl(given)?.href !== url.href ? publicAddress(url) : given;
  return {
    id,
    entry: {
      kind,
      url: served,
      requested_url: served === given ? undefined : given,
      fetched_at: timestamp(at),
      digest: digestOf(bytes),
      ...sourceKindOf(kind)?.details?.(parsed.value),
    },
    bytes,
    value: parsed.value,
    verdict: UNSIGNED,
  };
}

export const unreadOf = (
  kind: string,
  url: string | undefined,
  why: string,
  affects = sourceKindOf(kind)?.couldFill ?? [],
): Unread => ({ kind, url, why, affects, ...(sourceKindOf(kind)?.site && { is_prose: true }) });

/** The entry in `unread` for a source that is listed with its bytes and states nothing. */
export const unreadFor = ({ entry, via }: Source, why: string): Unread =>
  unreadOf(entry.kind, via?.link.url, why, via?.link.affects);

export const ourLimitIn = (miss: Miss | undefined): Pick<Unread, 'is_our_limit'> =>
  miss && isOurLimit(miss) ? { is_our_limit: true } : {};

/** The entry in `looked` for a usual address that gave no source. */
export const lookedAt = (url: string, miss: Miss): Looked => ({
  url,
  answer: miss.why,
  ...(!miss.isNotFound && { is_inconclusive: true }),
  ...ourLimitIn(miss),
});
