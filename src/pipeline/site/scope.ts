// Which addresses are the agent's own.
import { publicQuery } from '../../addresses/query.ts';
import { isCardFile, WELL_KNOWN } from '../../addresses/typed-address.ts';
import { isSameSite, webUrl } from '../../addresses/web-address.ts';
import { Cursor } from '../../document/claim.ts';
import type { Source } from '../../document/evidence.ts';
import type { SourceEntry } from '../../document/schema/agentdoc.ts';

export interface Scope {
  /** Where the card came from. A pasted card has no home. */
  home?: URL;
  /** The folder in which the usual addresses are tried, if the agent has one to itself. */
  folder?: URL;
  /** It shares its host with other agents, so the host's own pages are not its own. */
  isTenant: boolean;
  /** The site that the card names as its operator's. */
  operator?: URL;
}

function folderOf(place: URL): URL | undefined {
  const known = place.pathname.indexOf(WELL_KNOWN);
  if (known >= 0) return new URL(place.origin + place.pathname.slice(0, known + 1));
  return isCardFile(place) ? new URL('.', place) : undefined;
}

/** `place` is where the card stands, which differs from `home` if the host redirects its own well-known path. */
export function scopeOf(main: Source, home: URL | undefined, place = home): Scope {
  // Where a query string chooses the agent, all the host's agents have the same folder.
  const isChosen = place !== undefined && publicQuery(place.searchParams) !== '';
  const folder = place && !isChosen ? folderOf(place) : undefined;
  const operator = webUrl(Cursor.over(main).get('provider').get('url').value);
  return {
    home,
    folder,
    isTenant: isChosen || (folder !== undefined && folder.pathname !== '/'),
    // An address with a path is a profile on somebody else's site.
    operator: operator?.pathname === '/' ? operator : undefined,
  };
}

export function hostOf({ home, folder, isTenant }: Scope, url: URL): NonNullable<SourceEntry['host']> {
  if (!home || !isSameSite(home, url)) return 'other-host';
  const isInFolder = folder !== undefined && `${url.origin}${url.pathname}/`.startsWith(folder.href);
  return isTenant && !isInFolder ? 'shared-host' : 'own-site';
}

/** Whether the agent's operator speaks at this address. */
export function isOperators(scope: Scope, url: URL): boolean {
  const host = hostOf(scope, url);
  return host === 'other-host' ? scope.operator !== undefined && isSameSite(scope.operator, url) : host === 'own-site';
}
