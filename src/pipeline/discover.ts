// Finds what an address publishes: a card, else a file that can stand in for one, else somebody's AgentDoc.
import { publicAddress } from '../addresses/query.ts';
import { fileOf, FILES, isCardFile, WELL_KNOWN } from '../addresses/typed-address.ts';
import { CARD } from '../document/evidence.ts';
import type { Note, Unread } from '../document/schema/agentdoc.ts';
import { NetFailure } from '../net/failure.ts';
import { isMiss, type Miss } from '../net/retrieve.ts';
import { fetchRobots } from '../net/robots.ts';
import { PROBERS } from '../probes/index.ts';
import { Problem, type ProblemCode } from '../runtime/problem.ts';
import { askAddress } from './ask-address.ts';
import { type GatherContext, ourLimitIn, unreadOf } from './context.ts';
import type { Plan } from './gather.ts';
import type { Hit, LookContext } from './look.ts';
import type { Place } from './places.ts';
import type { Asked } from './probing.ts';
import { followRecord, isRecord } from './records.ts';
import { isConclusive, search, type Searched, tellingMiss } from './search.ts';

export interface Discovery {
  hit: Hit;
  /**
   * False where this is the agent at the address typed. True where that address gave nothing, and this is only what
   * the host's root or the folder above publishes. The document then has the note `card-from-root`.
   */
  isFallback: boolean;
  notes: Note[];
  unread: Unread[];
  /** The probe whose answer stands in for a card, if one does. */
  probed?: Asked;
}

const MOST_REQUESTS = 12;

/** Redirects count too, or a host that redirects every address would be asked twice as often. */
function countRequests(): LookContext['beforeSending'] {
  const sent = new Map<string, number>();
  return ({ origin }) => {
    const count = (sent.get(origin) ?? 0) + 1;
    if (count > MOST_REQUESTS)
      throw new NetFailure('not_asked', `It was not asked: the search for a card stops at ${MOST_REQUESTS} requests.`);
    sent.set(origin, count);
  };
}

const REFUSALS: Partial<Record<Miss['cause'], ProblemCode>> = {
  private: 'private_address',
  throttled: 'rate_limited',
  over_limit: 'over_limit',
  echo: 'holds_secret',
};

const REMEDIES: Partial<Record<Miss['cause'], string>> = {
  gated: 'If the card is behind a login and you have it, paste it instead.',
  no_answer:
    'If the address is right, its server is down or out of reach. Try again later, or paste the card if you have it.',
  server: 'The address may well be right. Try again in a few minutes, or paste the card if you have it.',
  broken: 'Its operator has to mend the file. To see every fault in it, paste it on the home page.',
  over_limit:
    'Its operator can shorten the card, by moving schemas and examples to files of their own. You can paste a shortened copy.',
};

function remedyFor(code: ProblemCode, miss: Miss | undefined): string {
  if (code === 'holds_secret') return 'Leave that parameter out, or paste the card without the value.';
  return (miss && REMEDIES[miss.cause]) ?? (code === 'no_card' ? 'Check the address, or paste the card itself.' : '');
}

function nothingFound(misses: Searched['misses'], hints: string[] = []): Problem {
  const tried = misses.flatMap(([{ url }, { cause, why }]) =>
    cause === 'not_asked' ? [] : [{ url: publicAddress(url), answer: why }],
  );
  const [place, miss] = tellingMiss(misses) ?? [];
  const code = (miss && REFUSALS[miss.cause]) ?? 'no_card';
  const detail = `No agent card could be read from ${place ? publicAddress(place.url) : 'there'}. ${miss?.why ?? ''} ${[...hints, remedyFor(code, miss)].join(' ')}`;
  return new Problem(code, detail.trim(), { tried, retry_after: code === 'rate_limited' ? 60 : undefined });
}

function notesOn({ asked, url, is }: Hit, typed: URL, isFallback: boolean): Note[] {
  const notes: Note[] = [];
  if (isFallback) {
    const where = asked.pathname.startsWith(WELL_KNOWN) ? "the host's root" : 'the folder above it';
    const text = `Nothing was found at ${publicAddress(typed)}, so this comes from ${where}. It may describe another agent than the one you meant.`;
    notes.push({ code: 'card-from-root', text });
  }
  if (is.kind === 'card' && fileOf(asked) === FILES.olderCard && asked.href !== typed.href) {
    notes.push({
      code: 'older-path',
      section: 'sources',
      text: `The card was found at the older path, ${asked.pathname}.`,
    });
  }
  if (url.protocol === 'http:')
    notes.push({
      code: 'plain-http',
      text: 'It was served over plain HTTP, so anyone on the way could have changed it.',
    });
  return notes;
}

export async function discover(
  gathering: GatherContext,
  address: URL,
  { readSite, probing }: Pick<Plan, 'readSite' | 'probing'>,
): Promise<Discovery> {
  const context = { ...gathering, beforeSending: countRequests() };
  // Having the host's rules when its card arrives saves a round trip. Other addresses may need every request to find it.
  if (readSite && (address.pathname === '/' || isCardFile(address)))
    void fetchRobots(context.session, address, context.beforeSending);
  const searched = await search(context, address, (one) => isConclusive(one) || isRecord(one));
  const { hit: first, isFallback, misses } = searched;
  const asked =
    probing === 'none' || (first && isRecord(first)) ? undefined : await askAddress(gathering, address, searched);
  if (asked && !isMiss(asked))
    return { ...asked, isFallback: false, notes: notesOn(asked.hit, address, false), unread: [] };
  if (asked) misses.unshift([{ url: address }, asked]);
  const hints = probing === 'none' ? PROBERS.flatMap((prober) => prober.ifAddressNotAsked?.(address) ?? []) : [];
  if (!first) throw nothingFound(misses, hints);
  const followed = await followRecord(context, first, address);
  const hit = followed.card ?? first;
  if (hit.is.kind === 'unknown')
    throw nothingFound([...followed.misses, [{ url: hit.asked }, { cause: 'absent', why: hit.is.why }]]);

  const isLost = ([{ url, isShared, isUnlikely }, { cause }]: [Place, Miss]) =>
    isCardFile(url) && !isUnlikely && (isFallback || !isShared) && cause !== 'absent' && cause !== 'not_asked';
  const lostCards = isConclusive(hit) ? [] : misses.filter(isLost);
  const unread = [
    ...followed.unread,
    ...lostCards.map(([{ url }, miss]) => ({
      ...unreadOf(CARD, publicAddress(url), miss.why),
      ...ourLimitIn(miss),
    })),
  ];
  return { hit, isFallback, notes: notesOn(hit, address, isFallback), unread };
}
