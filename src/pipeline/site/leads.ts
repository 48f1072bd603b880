// Which addresses are asked: the card's links, the usual addresses beside it, and some of what those link to.
import { webUrl } from '../../addresses/web-address.ts';
import type { Source } from '../../document/evidence.ts';
import type { Looked } from '../../document/schema/agentdoc.ts';
import { sourceKindOf } from '../../formats/index.ts';
import type { SiteLink } from '../../formats/site-kind.ts';
import { recognisableSecret } from '../../json/secrets.ts';
import { distinctBy } from '../../runtime/distinct.ts';
import { type Lead, leadTo, type Part, PARTS } from './parts.ts';
import { hostOf, isOperators, type Scope } from './scope.ts';

export interface Leads {
  followed: Lead[];
  notFollowed: Looked[];
}

type Candidate = Lead & Pick<SiteLink, 'isVague'> & { url?: URL };

const LONGEST_ADDRESS = 2048;
/** Only this many of a source's links are considered at all. */
const MOST_LINKS = 200;
/** Sites link to these services' policies, for a captcha, a payment form or a model. They are never the agent's own. */
const SERVICES =
  /^(?:(?:www|policies|privacy|legal|aws|docs(?=\.github))\.)?(?:google|stripe|cloudflare|hcaptcha|paypal|coinbase|openai|anthropic|amazon|microsoft|apple|vercel|netlify|facebook|x|twitter|discord|youtube|(?<=docs\.)github)\.com$/;

/** A source's links, each once, as full addresses where they can be. */
function candidatesIn(from: Source, links = sourceKindOf(from.entry.kind)?.siteLinks?.(from) ?? []): Candidate[] {
  const candidates = links.slice(0, MOST_LINKS).flatMap(({ part: key, url: given, isVague }) => {
    const [part, url] = [PARTS.get(key), webUrl(URL.parse(given, from.entry.url)?.href)];
    if (url) url.hash = '';
    const isUnfit = given.length > LONGEST_ADDRESS || recognisableSecret(given) !== undefined;
    return part && !isUnfit ? [{ ...leadTo(part, url?.href ?? given), url, isVague }] : [];
  });
  const named = candidates.toSorted((a, b) => Number(a.isVague ?? false) - Number(b.isVague ?? false));
  return distinctBy(named, ({ part, link }) => `${part.key} ${link.url}`);
}

function choose(candidates: Candidate[], mostOfEach: number, whyNot?: (one: Candidate) => string | undefined): Leads {
  const leads: Leads = { followed: [], notFollowed: [] };
  for (const candidate of candidates) {
    const { part, link } = candidate;
    const isPastLimit = leads.followed.filter((other) => other.part === part).length >= mostOfEach;
    const why = whyNot?.(candidate) ?? (isPastLimit && `Only ${mostOfEach} such links are followed from one source.`);
    if (why) leads.notFollowed.push({ url: link.url, answer: why, not_followed: true });
    else leads.followed.push({ part, link });
  }
  return leads;
}

/** The card is the agent's own word on where its pages are, so its links are followed to any host. */
export const leadsOfCard = (main: Source): Leads => choose(candidatesIn(main), 3);

export const usualLeads = ({ folder }: Scope): Lead[] =>
  [...PARTS.values()].flatMap((part) =>
    folder ? part.paths.map((path) => leadTo(part, folder.href + path, true)) : [],
  );

export function hostPassedOver({ home, folder, isTenant }: Scope): Looked[] {
  const answer =
    "The card does not stand for its whole host, so the host's own pages are read only where it links to them.";
  return home && (isTenant || !folder) ? [{ url: `${home.origin}/`, answer, not_followed: true }] : [];
}

/** `isLast` says that this source was itself reached by such a link. */
export function leadsOfSite(
  scope: Scope,
  from: Source,
  at: Part,
  links: SiteLink[] | undefined,
  isLast: boolean,
): Leads {
  // On a privacy page, a link that only has "privacy" in its address is most often a translation.
  const candidates = candidatesIn(from, links).filter(({ part, isVague }) => !(isVague && part === at));
  const isOwn = (url: URL | undefined) => url !== undefined && isOperators(scope, url);
  const withOwnLink = new Set(candidates.flatMap(({ part, url }) => (isOwn(url) ? [part] : [])));
  // A policy names the policies of everyone that it works with, and a page on another host has that host's footer.
  const maySendAway = isOwn(webUrl(from.entry.url)) && !at.isFollowedFromSite;

  return choose(candidates, 2, ({ part, url, isVague }) => {
    if (!url) return 'It is not a web address.';
    if (!part.isFollowedFromSite && !(at.site.isIndex && !part.site.isPage && isOwn(url)))
      return 'Only links to privacy, terms and pricing are followed from a site.';
    if (hostOf(scope, url) === 'shared-host')
      return "It is the host's own page, and the agent's card does not link to it.";
    const mayBeAnothers = !maySendAway || isVague === true || withOwnLink.has(part) || SERVICES.test(url.hostname);
    if (!isOwn(url) && mayBeAnothers) return "It is on another site, and may be somebody else's.";
    return isLast ? 'It is further from the card than links are followed.' : undefined;
  });
}
