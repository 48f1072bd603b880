// An operator keeps an agent out of the directory from their own site, by a rule in robots.txt.
import robotsParser from 'robots-parser';
import { NetFailure } from '../../net/failure.ts';
import { fetchRobots } from '../../net/robots.ts';
import type { App } from '../app.ts';
import { gatherContextFor } from '../documents/assemble.ts';

export const DIRECTORY_AGENT = 'agentdoc-directory';

/** A rule for `*` is about crawling, and many sites that want to be listed have one. So only a group that names us counts. */
const OUR_GROUP = new RegExp(String.raw`^[ \t\ufeff]*user-agent[ \t]*:[ \t]*${DIRECTORY_AGENT}(?![\w-])`, 'im');
/** The parser gives every rule to every agent of its group, so a file with many of both would multiply. */
const MOST_LINES = 500;

export async function robotsVerdict(app: App, agentUrl: string): Promise<'allowed' | 'disallowed' | 'unread'> {
  const url = new URL('/robots.txt', agentUrl);
  const reply = await fetchRobots(gatherContextFor(app, { fresh: true }).session, url);
  if (reply instanceof NetFailure) return reply.kind === 'over_limit' ? 'allowed' : 'unread';
  if (reply.status >= 500 || reply.status === 429) return 'unread';
  const text = reply.status === 200 ? new TextDecoder().decode(reply.bytes) : '';
  const start = text.search(OUR_GROUP);
  const rules =
    start < 0
      ? ''
      : text
          .slice(start)
          .split(/\r\n?|\n/, MOST_LINES)
          .join('\n');
  return robotsParser(url.href, rules).isDisallowed(agentUrl, DIRECTORY_AGENT) ? 'disallowed' : 'allowed';
}
