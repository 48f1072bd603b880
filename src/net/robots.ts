// Whether a host's robots.txt lets us read a page (RFC 9309).
import robotsParser from 'robots-parser';
import { NetFailure } from './failure.ts';
import { describeStatus } from './retrieve.ts';
import type { Ask, Fetched, Session } from './session.ts';

/** The name that our User-Agent header starts with. */
export const PRODUCT_TOKEN = 'agentdoc-viewer';

/** Matching a rule with wildcards takes its length times the path's. This is far more than any honest file needs. */
const MOST_STEPS = 50_000_000;

/** Gives the reason why an address may not be read, if there is one. */
export type Rules = (url: URL) => NetFailure | undefined;

export const fetchRobots = (
  session: Session,
  { origin }: URL,
  beforeSending?: Ask['beforeSending'],
): Promise<Fetched> =>
  session.get(new URL('/robots.txt', origin), {
    headers: { accept: 'text/plain, */*;q=0.1' },
    reuse: 'briefly',
    isForSite: true,
    isUnwanted: (status) => status >= 300,
    beforeSending,
  });

function rulesIn(text: string, { origin }: URL): Rules {
  const robots = robotsParser(`${origin}/robots.txt`, text);
  const wildcardLength = text.split(/[\r\n]/).reduce((sum, line) => sum + (line.includes('*') ? line.length : 0), 0);
  let steps = 0;
  return ({ href, pathname, search }) => {
    if ((steps += wildcardLength * (pathname.length + search.length)) > MOST_STEPS)
      return new NetFailure('unacceptable', "Its host's robots.txt has too many wildcards for us to apply.");
    return robots.isDisallowed(href, PRODUCT_TOKEN)
      ? new NetFailure('unacceptable', "Its host's robots.txt forbids us to read it.")
      : undefined;
  };
}

/** A 4xx means that there are no rules. A server's failure, or no answer, means that nothing may be read (§2.3.1). */
export function rulesOf(fetched: Fetched, host: URL): Rules {
  const unknown = "Its host's robots.txt could not be read, so we may not ask for it.";
  if (fetched instanceof NetFailure) {
    const isOfTheFile = ['no_answer', 'over_limit', 'unacceptable'].includes(fetched.kind);
    return () => (isOfTheFile ? new NetFailure('unacceptable', `${unknown} ${fetched.message}`) : fetched);
  }
  if (fetched.status < 300) return rulesIn(new TextDecoder().decode(fetched.bytes), host);
  const { cause, why } = describeStatus(fetched.status);
  return () => (cause === 'server' ? new NetFailure('unacceptable', `${unknown} ${why}`) : undefined);
}
