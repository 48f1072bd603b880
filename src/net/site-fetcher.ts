// Fetches the pages and files of an agent's site as a good guest, and within a time of their own.
import { performance } from 'node:perf_hooks';
import { getOrMake } from '../runtime/get-or-make.ts';
import { SITE_SECONDS } from '../runtime/limits.ts';
import { outOfTime } from './budget.ts';
import { NetFailure } from './failure.ts';
import { insecure, isSecureFor, startsAsHtml } from './retrieve.ts';
import { fetchRobots, type Rules, rulesOf } from './robots.ts';
import type { Fetched, Session } from './session.ts';

export interface SiteAsk {
  accept: string;
  maxBytes: number;
  /** It is a page, for which robots.txt holds. A file that is meant for programs is not. */
  isPage: boolean;
  /** A web page is not what is wanted here, so a long one need not be downloaded. */
  refusesHtml?: boolean;
}

export type SiteFetcher = (url: URL, ask: SiteAsk) => Promise<Fetched>;

const tooSlow = () => new NetFailure('no_answer', `It did not arrive in the ${SITE_SECONDS} seconds that a site gets.`);

/** A clock that stands still while this process works, so that a busy moment of ours never makes a site look slow. */
const millisecondsWaited = () => performance.nodeTiming.idleTime;
/** Looking at the clock more often than this would keep it from moving. */
const SHORTEST_WAIT_MS = 20;

/** The time starts now. `home` is where the card came from. */
export function siteFetcher(session: Session, home: URL | undefined): SiteFetcher {
  const deadline = millisecondsWaited() + SITE_SECONDS * 1000;
  const millisecondsLeft = () => Math.min(deadline - millisecondsWaited(), session.millisecondsLeft);
  const late = () => (millisecondsWaited() < deadline ? outOfTime() : tooSlow());
  const rulesByOrigin = new Map<string, Promise<Rules>>();
  const rulesFor = (url: URL) =>
    getOrMake(rulesByOrigin, url.origin, async () => rulesOf(await fetchRobots(session, url), url));

  function refuseIfLate(): void {
    if (millisecondsLeft() <= 0) throw late();
  }

  function inTime(fetching: Promise<Fetched>): Promise<Fetched> {
    const { promise: timeUp, resolve } = Promise.withResolvers<NetFailure>();
    let timer: NodeJS.Timeout | undefined;
    function watch(): void {
      const left = millisecondsLeft();
      if (left > 0) timer = setTimeout(watch, Math.max(left, SHORTEST_WAIT_MS));
      else resolve(late());
    }
    watch();
    return Promise.race([fetching, timeUp]).finally(() => clearTimeout(timer));
  }

  return (url, { accept, maxBytes, isPage, refusesHtml = false }) => {
    async function beforeVisiting(next: URL): Promise<void> {
      if (!isSecureFor(home, next)) throw insecure();
      refuseIfLate();
      const refusal = isPage ? (await rulesFor(next))(next) : undefined;
      if (refusal) throw refusal;
    }
    const fetching = session.get(url, {
      headers: { accept },
      maxBytes,
      // Unless this process is busy, the site's deadline comes first, and this only ends the request afterwards.
      seconds: SITE_SECONDS + 1,
      reuse: 'briefly',
      isForSite: true,
      isUnwanted: (status, opening) => status >= 300 || (refusesHtml && startsAsHtml(opening)),
      beforeVisiting,
      beforeSending: refuseIfLate,
    });
    return inTime(fetching);
  };
}
