// Follows the links that formats declare, from one source to the next. Whatever can be fetched at once is.
import { publicAddress } from '../addresses/query.ts';
import { isSameSite, webUrl } from '../addresses/web-address.ts';
import { digestMatches } from '../crypto/canonical.ts';
import { type KeyLoader, SITE_KEYS } from '../crypto/verdict.ts';
import { Cursor } from '../document/claim.ts';
import { isObservation, isUsed, type Link, type Observation, type Probe, type Source } from '../document/evidence.ts';
import type { Format, LinkContext, SourceKind } from '../formats/format.ts';
import { FORMATS, verifySource } from '../formats/index.ts';
import { holdsKeys, keySet } from '../formats/key-set/index.ts';
import { type Parsed, parseJson } from '../json/parse.ts';
import { asObject } from '../json/values.ts';
import { NetFailure } from '../net/failure.ts';
import { isMiss, isSilence, type Miss } from '../net/retrieve.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import { ASSEMBLY_LIMIT, SOURCE_LIMIT } from '../runtime/limits.ts';
import { timestamp } from '../words/text.ts';
import { fetchLinked, type GatherContext, type SourceContent, sourceOf } from './context.ts';

/** What came of one link. Branches keep the order of their links, whichever answer arrives first. */
export interface Branch {
  kind: string;
  from: Source;
  link: Link;
  found?: Source | Observation;
  /** Why it gave nothing, unless that is mere silence. */
  why?: string;
  /** What the address answered, silence included. */
  miss?: Miss;
  /** The key sets that verified what was found, then what it links to. */
  next?: Branch[];
}

export interface FollowContext extends GatherContext, LinkContext {
  /** The query string that opened the card. */
  query: string;
  /** Hears of each source that can be used, as soon as it arrives. */
  onSource: (source: Source) => void;
}

type Linked = Format & { source: SourceKind };
type Result = Pick<Branch, 'found' | 'why' | 'miss' | 'next'>;

async function lookUp(context: GatherContext, what: string, { name: id, url = '', accepts }: Link): Promise<Result> {
  const name = new URL(url).pathname;
  const answer = await context.session.txt(name);
  if (answer instanceof NetFailure) return { why: answer.message, miss: { cause: answer.kind, why: answer.message } };
  const records = answer.filter((record) => accepts?.(record) ?? true).sort();
  const ok = records.length > 0;
  context.report?.({ what, url: name, ok, outcome: ok ? 'Found.' : 'There is no such record.' });
  const saw = `Looked up the TXT records of ${name}, and found ${records.map((record) => JSON.stringify(record)).join(', ')}.`;
  return ok ? { found: { id, at: timestamp(context.now()), what: saw, records } } : {};
}

const urlOf = ({ query }: FollowContext, { url = '', isBesideCard }: Link) => webUrl(isBesideCard ? url + query : url);

/** The files that this site publishes itself, which nearly every assembly reads. */
const ownFiles = new WeakMap<Uint8Array, Parsed>();

async function contentAt(context: FollowContext, { source }: Linked, link: Link): Promise<SourceContent | Miss> {
  const { bytes, url: given, isShared } = link;
  if (bytes)
    return { bytes, parsed: getOrMake(ownFiles, bytes, () => parseJson(bytes, SOURCE_LIMIT)), at: context.now() };
  if (given === undefined) return { cause: 'unacceptable', why: 'It is named, with no usable address.' };
  return fetchLinked(context, source.name, urlOf(context, link), isShared);
}

function missIn(
  { parsed: { value } }: SourceContent,
  format: Linked,
  { accepts = format.recognise }: Link,
): Miss | undefined {
  if (accepts?.(value) ?? true) return undefined;
  const broken = format.whyBroken?.(asObject(value));
  return {
    cause: broken ? 'broken' : 'absent',
    why: broken ?? format.source.whenUnrecognised ?? 'It is some other kind of file.',
  };
}

/** Verifies a source, and keeps each key set that this led to, so that the check can be repeated offline. */
export async function verifyWithKeys(context: FollowContext, source: Source, parsed: Parsed): Promise<Branch[]> {
  const loading = new Map<string, Promise<Branch>>();
  const loadKeys: KeyLoader = async (given) => {
    const { home } = context;
    const isGuess = given === SITE_KEYS;
    if (isGuess && !home) return { why: 'A pasted card has no site to ask.' };
    const url = isGuess ? new URL(given, home).href : given;
    const link = { name: 'keys', url, accepts: holdsKeys, isGuess };
    const { found, why = 'The site publishes no keys there.' } = await getOrMake(loading, url, () =>
      followLink(context, keySet, source, link),
    );
    if (!found || isObservation(found)) return { why };
    const served = found.entry.url ?? url;
    // Both ends count, since a site's open redirect does not make a stranger's key its own.
    const ownSite = home !== undefined && [url, served].every((address) => isSameSite(home, new URL(address)));
    return { value: found.value, place: { url: served, ownSite } };
  };
  await yieldToEventLoop();
  source.verdict = await verifySource(source.entry.kind, parsed, loadKeys, context.now());
  return Promise.all(loading.values());
}

function whyUncommitted({ via, bytes, value }: Source): string | undefined {
  const digest = via?.link.digest;
  return digest === undefined || digestMatches(digest, bytes, value)
    ? undefined
    : 'It is not what the card commits to: its digest differs.';
}

/** Decides whether a source that has arrived can be used, and if so goes on to what it links to. */
export async function admit(context: FollowContext, kind: SourceKind, source: Source, parsed: Parsed): Promise<Result> {
  const why = kind.whyUnreadable?.(source);
  if (why) return { why };
  const keys = await verifyWithKeys(context, source, parsed);
  await yieldToEventLoop();
  const uncommitted = whyUncommitted(source);
  source.isCommitted = source.via?.link.digest !== undefined && !uncommitted;
  source.entry.not_used = uncommitted ?? kind.whyUnusable?.(source, context.now());
  return { found: source, next: [...keys, ...(isUsed(source) ? await followLinksOf(context, source) : [])] };
}

async function resultOfLink(context: FollowContext, format: Linked, from: Source, link: Link): Promise<Result> {
  if (link.isGuess && link.url?.startsWith('dns:')) return lookUp(context, format.source.name, link);
  const content = await contentAt(context, format, link);
  const miss = isMiss(content) ? content : missIn(content, format, link);
  if (miss || isMiss(content)) return link.isGuess && miss && isSilence(miss) ? { miss } : { why: miss?.why, miss };
  const asked = link.isBesideCard ? urlOf(context, link) : undefined;
  const given = asked ? publicAddress(asked) : link.url;
  const source = { ...sourceOf(link.name, format.source.kind, content, given), via: { from, link } };
  return admit(context, format.source, source, content.parsed);
}

const followLink = async (context: FollowContext, format: Linked, from: Source, link: Link): Promise<Branch> => ({
  kind: format.source.kind,
  from,
  link,
  ...(await resultOfLink(context, format, from, link)),
});

const isLinked = (format: Format): format is Linked => format.source !== undefined;

export function followLinksOf(context: FollowContext, from: Source): Promise<Branch[]> {
  context.onSource(from);
  const most = ASSEMBLY_LIMIT.requests;
  const branches = FORMATS.filter(isLinked).flatMap((format) => {
    const links = format.links?.[from.entry.kind]?.(Cursor.over(from), context) ?? [];
    const followed = links.slice(0, most).map((link) => followLink(context, format, from, link));
    if (links.length <= most) return followed;
    const why = `${links.length - most} more are named than the limit of ${most} requests allows.`;
    return [...followed, Promise.resolve({ kind: format.source.kind, from, link: { name: '', url: undefined }, why })];
  });
  return Promise.all(branches);
}

export async function followLinksOfProbe(context: FollowContext, main: Source, probe: Probe): Promise<Branch[]> {
  const following = FORMATS.filter(isLinked).flatMap((format) =>
    (format.linksOfProbe?.(probe) ?? []).map((link) => followLink(context, format, main, link)),
  );
  const branches = await Promise.all(following);
  for (const { found } of branches) if (found && !isObservation(found)) found.entry.linked_by = probe.observation.id;
  return branches;
}
