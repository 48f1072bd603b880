// Whether a host's robots.txt lets us read a page (RFC 9309).
import robotsParser from 'robots-parser';
import { NetFailure } from './failure.ts';
import { describeStatus } from './retrieve.ts';
import type { Ask, Fetched, Session } from './session.ts';

/** The name that our User-Agent header starts with. */
export const PRODUCT_TOKEN = 'agentdoc-viewer';

/** Matching a rule with wildcards takes its length times the path's. This is far more than any honest file needs. */
const MOST_STEPS = 50_000_000;
const MOST_COPIED = 2_000_000;

const tooIntricate = () => new NetFailure('unacceptable', "Its host's robots.txt is too intricate for us to apply.");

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

/** The parser copies each rule of a group for each crawler that the group names. */
function copiesIn(lines: string[]): number {
  let [copies, crawlers, isNaming] = [0, 0, false];
  for (const line of lines.filter((one) => /^\s*[^\s#:][^#:]*:/.test(one))) {
    const isName = /^\s*user-agent\s*:/i.test(line);
    if (isName) crawlers = isNaming ? crawlers + 1 : 1;
    else copies += crawlers * line.length;
    isNaming = isName;
  }
  return copies;
}

function rulesIn(text: string, { origin }: URL): Rules {
  const lines = text.split(/[\r\n]/);
  if (copiesIn(lines) > MOST_COPIED) return tooIntricate;
  const robots = robotsParser(`${origin}/robots.txt`, text);
  const wildcardLength = lines.reduce((sum, line) => sum + (line.includes('*') ? line.length : 0), 0);
  let steps = 0;
  return ({ href, pathname, search }) => {
    if ((steps += wildcardLength * (pathname.length + search.length)) > MOST_STEPS) return tooIntricate();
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
