// Asks one address for a part of the site, and reads what comes back.
import { extname } from 'node:path/posix';
import { webUrl } from '../../addresses/web-address.ts';
import { digestOf } from '../../crypto/canonical.ts';
import { readSiteFile, type SiteContent, type SiteFile, type SiteKind } from '../../formats/site-kind.ts';
import { countValues } from '../../json/values.ts';
import { NetFailure } from '../../net/failure.ts';
import { LOGIN, redirectsToLogin } from '../../net/login.ts';
import { describeStatus, isMiss, isWebPage, type Miss, missOf } from '../../net/retrieve.ts';
import type { Fetched, Reply, Session } from '../../net/session.ts';
import { type SiteAsk, siteFetcher } from '../../net/site-fetcher.ts';
import { clientNow } from '../../runtime/current-client.ts';
import { getOrMake } from '../../runtime/get-or-make.ts';
import { createTurns } from '../../runtime/turns.ts';
import type { Lead } from './parts.ts';
import { hostOf, type Scope } from './scope.ts';

export interface Visit {
  reply: Reply;
  content: SiteContent;
}

/** The top of a site, in any language. */
const TOP = /^\/(?:[a-z]{2}(?:-[a-z]{2,4})?\/?)?(?:index\.\w{2,4}|home)?$/i;
const TEXT_FILE = /\.(?:md|txt)$/;

export const siteAskFor = ({ accept, limit, isPage = false }: SiteKind): SiteAsk => ({
  accept,
  maxBytes: limit.bytes,
  isPage,
});

/** Many sites send a request for anything that they lack to their home page. */
function redirectsHome(asked: URL, { url }: Reply, { home, folder }: Scope): boolean {
  const bare = ({ hostname }: URL) => hostname.replace(/^www\./, '');
  const isKnownHost = [asked, home].some((known) => known && bare(known) === bare(url));
  const isTop = ({ pathname }: URL) => TOP.test(pathname) || `${pathname.replace(/\/$/, '')}/` === folder?.pathname;
  return isKnownHost && isTop(url) && !isTop(asked);
}

function answerOf({ part, link }: Lead, asked: URL, fetched: Fetched, scope: Scope): Reply | Miss {
  if (redirectsToLogin(asked, fetched)) return LOGIN;
  if (fetched instanceof NetFailure) return missOf(fetched);
  // A 403 is silence for a usual address, but this one says nothing of whether the page is there.
  if (fetched.headers['cf-mitigated'] === 'challenge' && part.site.isPage)
    return { cause: 'server', why: 'It is behind a check that only a browser can pass.' };
  if (fetched.status < 200 || fetched.status > 299) return describeStatus(fetched.status);
  if (fetched.isCut || (!part.site.isPage && isWebPage(fetched.bytes)))
    return { cause: 'absent', why: 'It is a web page, and not the file that was asked for.' };
  if (redirectsHome(asked, fetched, scope)) return { cause: 'absent', why: 'It redirects to the home page.' };
  if (link.isGuess && hostOf(scope, fetched.url) === 'shared-host')
    return { cause: 'absent', why: "It redirects to the host's own pages." };
  return fetched;
}

export type Visitor = (lead: Lead) => Promise<Visit | Miss>;

/** What a file is read into can be counted only afterwards, so each client's files are read one at a time. */
const readingTurns = createTurns(1);

async function readWithinBudget(session: Session, site: SiteKind, file: SiteFile): Promise<SiteContent | NetFailure> {
  const content = session.keep(0) ?? (await readSiteFile(site, file));
  if (content instanceof NetFailure) return content;
  return session.keep(countValues(content.value) + (content.text?.blocks.length ?? 0)) ?? content;
}

export function visitor(session: Session, scope: Scope): Visitor {
  const fetchSite = siteFetcher(session, scope.home);
  const contents = new Map<string, Promise<SiteContent | NetFailure>>();
  return async (lead) => {
    const { part, link } = lead;
    const asked = webUrl(link.url);
    if (!asked) return { cause: 'unacceptable', why: 'It is not a full web address.' };
    const refusesHtml = !part.site.isPage || (link.isGuess && TEXT_FILE.test(asked.pathname));
    const reply = answerOf(lead, asked, await fetchSite(asked, { ...siteAskFor(part.site), refusesHtml }), scope);
    if (isMiss(reply)) return reply;
    const { url, bytes, headers } = reply;
    const file = { bytes, url: url.href, contentType: headers['content-type']?.slice(0, 100) };
    // A site may give one page for many addresses. It reads the same wherever its links resolve the same.
    const key = [part.kind, digestOf(bytes), file.contentType, new URL('.', url).href, extname(url.pathname)].join(' ');
    const content = await getOrMake(contents, key, () =>
      readingTurns.run(clientNow(), () => readWithinBudget(session, part.site, file)),
    );
    return content instanceof NetFailure ? missOf(content) : { reply, content };
  };
}
