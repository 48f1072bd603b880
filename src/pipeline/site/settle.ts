// From all that the site answered to its sources, what could not be read, and where else we looked. The result does
// not depend on which answer came first.
import type { Evidence, Source } from '../../document/evidence.ts';
import type { Looked } from '../../document/schema/agentdoc.ts';
import { isSilence, type Miss } from '../../net/retrieve.ts';
import { distinctBy } from '../../runtime/distinct.ts';
import { lookedAt, ourLimitIn, unreadOf } from '../context.ts';
import type { Lead } from './parts.ts';

export interface Outcome extends Lead {
  from: Source;
  source?: Source;
  miss?: Miss;
  /** Equal for answers that are the same page. */
  likeness?: string;
  whyUnsearched?: string;
  next?: Outcome[];
  notFollowed?: Looked[];
}

export type SiteEvidence = Pick<Evidence, 'sources' | 'links' | 'unread' | 'looked'> & Partial<Pick<Evidence, 'notes'>>;

const MOST_NOT_FOLLOWED = 20;
/** One page may honestly be two things, such as privacy and terms. */
const PARTS_OF_A_CATCH_ALL = 3;

const absent = (why: string): Miss => ({ cause: 'absent', why });
/** Whatever it was linked as, all that it says has been read. */
const CARD_AGAIN = absent('It gives the card again.');

/** Tells an answer that the site gives in place of what it lacks. */
function standInTest(main: Source, outcomes: Outcome[], isTenant: boolean): (outcome: Outcome) => Miss | undefined {
  const guesses = outcomes.filter(({ link, likeness }) => link.isGuess && likeness);
  const homes = guesses.filter(({ part }) => part.isHome);
  return ({ part, link, likeness, source }) => {
    if (source?.entry.digest === main.entry.digest) return CARD_AGAIN;
    const parts = new Set(guesses.flatMap((other) => (other.likeness === likeness ? [other.part] : [])));
    const isCatchAll = parts.size >= PARTS_OF_A_CATCH_ALL;
    const isAtHome = homes.some((home) => home.link.url === link.url);
    // What a host gives for every address in a tenant's folder is the host's page.
    if (isCatchAll && (isTenant || !isAtHome))
      return absent('It gives the page that its site gives for every address.');
    const isHomeAgain = part.site.isPage && !isAtHome && homes.some((home) => home.likeness === likeness);
    return isHomeAgain ? absent('It gives the home page again.') : undefined;
  };
}

/** Each source once, nearest to the card first, with its id. An outcome that repeats one is given that one. */
function keepSources(main: Source, first: Outcome[], isTenant: boolean): Outcome[] {
  const asStandIn = standInTest(main, first, isTenant);
  const kept = new Map<string, Source>();
  const waiting = [...first];
  const settled: Outcome[] = [];
  for (const outcome of waiting) {
    const { part, link, from, source, next = [] } = outcome;
    const miss = source ? asStandIn(outcome) : outcome.miss;
    const key = `${part.kind} ${source?.entry.text_digest ?? source?.entry.digest ?? ''}`;
    if (miss || !source || kept.has(key)) {
      settled.push({ part, link, from, miss, source: miss ? undefined : kept.get(key) });
      continue;
    }
    const number = [...kept.values()].filter(({ entry }) => entry.site_part === part.key).length + 1;
    source.id = number === 1 ? part.id : `${part.id}-${number}`;
    kept.set(key, source);
    settled.push(outcome);
    waiting.push(...next);
  }
  return settled;
}

export function settle(main: Source, first: Outcome[], notFollowed: Looked[], isTenant: boolean): SiteEvidence {
  const outcomes = keepSources(main, first, isTenant);
  const sources = [...new Set(outcomes.flatMap(({ source }) => source ?? []))];
  const missed = outcomes.flatMap(({ miss, ...outcome }) => (miss ? [{ ...outcome, miss }] : []));

  // A part's usual addresses are alternatives. One that fails matters only if nothing else gave that part, or named it.
  const accountedFor = new Set(outcomes.flatMap(({ part, link, source }) => (source || !link.isGuess ? [part] : [])));
  const lostGuesses = missed.filter(
    ({ part, link, miss }) => link.isGuess && !isSilence(miss) && !accountedFor.has(part),
  );
  const lost = [
    ...distinctBy(
      missed.filter(({ link, miss }) => !link.isGuess && miss !== CARD_AGAIN),
      ({ part, link }) => `${part.key} ${link.url}`,
    ),
    ...distinctBy(lostGuesses, ({ part }) => part),
  ];
  const unread = [
    ...lost.map(({ part, link, miss }) => ({
      ...unreadOf(part.kind, link.url, miss.why, link.affects),
      ...ourLimitIn(miss),
    })),
    ...outcomes.flatMap(({ part, link, source, whyUnsearched }) =>
      whyUnsearched ? [{ ...unreadOf(part.kind, link.url, whyUnsearched, link.affects), source: source?.id }] : [],
    ),
  ];

  const asked = new Set([...outcomes.map(({ link }) => link.url), ...[main, ...sources].map(({ entry }) => entry.url)]);
  const told = new Set([...lost, ...outcomes.filter(({ source }) => source)].map(({ link }) => link.url));
  const tried = missed.flatMap(({ link: { url }, miss }) => (told.has(url) ? [] : [lookedAt(url, miss)]));
  const passedOver = [...notFollowed, ...outcomes.flatMap((outcome) => outcome.notFollowed ?? [])];
  const unasked = distinctBy(
    passedOver.filter(({ url }) => !asked.has(url)),
    ({ url }) => url,
  );
  return {
    sources,
    links: outcomes.map(({ part, link, from, source }) => ({ kind: part.kind, from, link, found: source })),
    unread,
    looked: [...tried, ...unasked.slice(0, MOST_NOT_FOLLOWED)],
  };
}
