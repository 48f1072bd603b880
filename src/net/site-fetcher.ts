// Fetches the pages and files of an agent's site as a good guest, and within a time of their own.
import { getOrMake } from '../runtime/get-or-make.ts';
import { SITE_SECONDS } from '../runtime/limits.ts';
import { outOfTime } from './budget.ts';
import { NetFailure, orLate } from './failure.ts';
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

/** The time starts now. `home` is where the card came from. */
export function siteFetcher(session: Session, home: URL | undefined): SiteFetcher {
  const late = session.millisecondsLeft < SITE_SECONDS * 1000 ? outOfTime : tooSlow;
  const deadline = performance.now() + Math.min(SITE_SECONDS * 1000, session.millisecondsLeft);
  const rulesByOrigin = new Map<string, Promise<Rules>>();
  const rulesFor = (url: URL) =>
    getOrMake(rulesByOrigin, url.origin, async () => rulesOf(await fetchRobots(session, url), url));

  function refuseIfLate(): void {
    if (performance.now() >= deadline) throw late();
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
      // The deadline below comes first. This only ends the request afterwards.
      seconds: SITE_SECONDS + 1,
      reuse: 'briefly',
      isForSite: true,
      isUnwanted: (status, opening) => status >= 300 || (refusesHtml && startsAsHtml(opening)),
      beforeVisiting,
      beforeSending: refuseIfLate,
    });
    return orLate(fetching, deadline - performance.now(), late);
  };
}
