// The pipeline takes an address to a document: discover what it publishes, follow each format's links, and assemble
// the evidence without I/O. It names no format but the card. This file goes from the first source to all the evidence.
import { publicAddress } from '../addresses/query.ts';
import { isCardFile } from '../addresses/typed-address.ts';
import { CARD, type Evidence, type Source } from '../document/evidence.ts';
import { rootOfCard } from '../formats/a2a/recognise.ts';
import type { LinkContext } from '../formats/format.ts';
import { sourceKindOf } from '../formats/index.ts';
import { recognise } from '../formats/recognise.ts';
import { type Parsed, parseJson } from '../json/parse.ts';
import type { ProbeContext } from '../probes/probe.ts';
import { SOURCE_LIMIT } from '../runtime/limits.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { Problem } from '../runtime/problem.ts';
import { collect } from './collect.ts';
import { type GatherContext, type SourceContent, sourceOf, unreadFor } from './context.ts';
import type { Discovery } from './discover.ts';
import { admit, type Branch, type FollowContext, followLinksOf, verifyWithKeys } from './follow.ts';
import { A2A_VERSION, type Hit } from './look.ts';
import { type Asked, startProbing } from './probing.ts';
import { readSite, unreadSite } from './site/index.ts';
import { scopeOf } from './site/scope.ts';

export interface Plan extends Pick<ProbeContext, 'probing' | 'cooldown'>, Pick<LinkContext, 'publicUrl'> {
  /** Files that nothing links to, given by whoever runs the command. */
  records?: Uint8Array[];
  readSite: boolean;
}

async function admitSupplied(context: FollowContext, from: Source, bytes: Uint8Array): Promise<Branch> {
  const parsed = parseJson(bytes, SOURCE_LIMIT);
  const is = recognise(parsed.value);
  const kind = is.kind === 'other' ? is.format.source : undefined;
  if (!kind?.suppliedAs)
    throw new Problem('unrecognised', 'That is neither an evaluation record nor a reputation report.');
  const source = sourceOf(kind.suppliedAs, kind.kind, { bytes, parsed, at: context.now() });
  return {
    kind: kind.kind,
    from,
    link: { name: source.id, url: undefined },
    ...(await admit(context, kind, source, parsed)),
  };
}

/** A card is shown whatever its signature says. Anything else that stands in its place has to be usable. */
function refuseUnusable(main: Source, now: Date): void {
  const { kind, url = '' } = main.entry;
  const { name = '', whyUnusable } = sourceKindOf(kind) ?? {};
  const why = whyUnusable?.(main, now);
  if (!why) return;
  const detail = `There is no card there, only a ${name} that cannot be used. ${why} Its operator needs to publish it again.`;
  throw new Problem('no_card', detail, { tried: [{ url, answer: why }] });
}

async function setAsideOtherAgents(evidence: Evidence): Promise<void> {
  for (const source of evidence.sources) {
    await yieldToEventLoop();
    source.entry.not_used ??= sourceKindOf(source.entry.kind)?.whyAnotherAgents?.(source, evidence);
    if (source.entry.not_used) evidence.unread.push(unreadFor(source, source.entry.not_used));
  }
}

async function gather(
  base: GatherContext & Pick<FollowContext, 'cardFolder' | 'query'> & { place?: URL },
  main: Source,
  parsed: Parsed,
  plan: Plan,
  asked?: Asked,
): Promise<Evidence> {
  const probing = startProbing({ ...base, ...plan, main }, asked);
  const context = { ...base, publicUrl: plan.publicUrl, onSource: probing.onSource };

  // The keys are asked for first, so that they are served first should the request budget run out.
  const keys = verifyWithKeys(context, main, parsed);
  if (main.entry.kind !== CARD) await keys.then(() => refuseUnusable(main, base.now()));
  const following = Promise.all([
    followLinksOf(context, main),
    keys,
    ...(plan.records ?? []).map((bytes) => admitSupplied(context, main, bytes)),
  ]);
  const [branches, site] = await Promise.all([
    following,
    plan.readSite ? readSite(base, main, scopeOf(main, base.home, base.place), following) : unreadSite(main),
  ]);
  // Only now is it known which of the site's answers are sources, and in what order.
  const ofSite = await Promise.all(site.sources.map((source) => followLinksOf(context, source)));
  const probed = await probing.finish(context, [main, ...site.sources]);
  const own = collect(main, [...branches.flat(), ...ofSite.flat(), ...probed.branches]);
  const evidence = {
    sources: [...own.sources, ...site.sources, ...probed.sources],
    links: [...own.links, ...site.links],
    unread: [...own.unread, ...site.unread, ...probed.unread],
    looked: [...own.looked, ...site.looked],
    subjectId: main.entry.url ?? main.entry.digest,
    home: base.home,
    at: base.now(),
    probes: probed.probes,
    notes: [...probed.notes, ...(site.notes ?? [])],
  };
  await setAsideOtherAgents(evidence);
  return evidence;
}

/** A host may also redirect its own well-known path to any other of its paths. */
function placeOfCard({ url, asked }: Hit): URL | undefined {
  if (isCardFile(url)) return url;
  const isHostsOwn = asked.origin === url.origin && isCardFile(asked) && /^\/\.well-known\/[^/]+$/.test(asked.pathname);
  return isHostsOwn ? asked : undefined;
}

export async function gatherDiscovered(
  context: GatherContext,
  { hit, notes, unread, probed }: Omit<Discovery, 'isFallback'>,
  plan: Plan,
): Promise<Evidence> {
  const { is, asked, url, parsed } = hit;
  const kind = (is.kind === 'other' && is.format.source) || undefined;
  const main = sourceOf(kind?.standsAlone?.id ?? 'card', kind?.kind ?? CARD, hit, publicAddress(asked));
  if (is.kind === 'card') Object.assign(main, { root: is.root, entry: { ...main.entry, a2a_version: A2A_VERSION } });
  const place = placeOfCard(hit);
  const atHome = {
    ...context,
    home: url,
    place: place ?? kind?.standsAlone?.wellKnownFolder?.(url),
    cardFolder: place && new URL('.', place),
    query: place?.search ?? '',
  };
  const evidence = await gather(atHome, main, parsed, plan, probed);
  return { ...evidence, notes: [...notes, ...evidence.notes], unread: [...unread, ...evidence.unread] };
}

export function gatherPasted(
  context: GatherContext,
  { bytes, parsed }: Pick<SourceContent, 'bytes' | 'parsed'>,
  plan: Plan,
): Promise<Evidence> {
  const card = { ...sourceOf('card', CARD, { bytes, parsed, at: context.now() }), root: rootOfCard(parsed.value) };
  return gather({ ...context, query: '' }, card, parsed, plan);
}
