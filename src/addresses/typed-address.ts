// From whatever a person pastes to the places where its card may be.
import { Problem } from '../runtime/problem.ts';
import { isPrivateHost, webUrl, withoutTrailingSlashes } from './web-address.ts';

export const FILES = {
  card: 'agent-card.json',
  olderCard: 'agent.json',

  agentDoc: 'agentdoc.json',
};
const WELL_KNOWN = '/.well-known/';
const MOST_CHARACTERS = 2000;

const refuse = (why: string) =>
  new Problem('bad_address', `${why} Give a host such as agent.example, or the https:// address of a card.`);

export function parseAddress(typed: string): URL {
  // Chat and mail wrap addresses in quotes or brackets, and leave invisible characters around them.
  const text = typed
    .replace(/\p{Cf}/gu, '')
    .trim()
    .replace(/^[<"'`“](.*)[>"'`”]$/, '$1');
  if (text === '') throw refuse('The address is empty.');
  if (text.length > MOST_CHARACTERS) throw refuse(`The address is past the limit of ${MOST_CHARACTERS} characters.`);
  const scheme = /^([a-z][a-z\d+-]*):(?!\d+(?:[/?#]|$))/i.exec(text)?.[1];
  const url = webUrl(scheme ? text : `https://${text.replace(/^\/\//, '')}`);
  if (url?.username || url?.password || (!url && /^[^/\s]+:[^/\s]+@/.test(text))) {
    throw refuse('The address holds a user name or password, which this site will not send. Paste the card instead.');
  }
  if (!url)
    throw refuse(
      scheme && !/^https?$/i.test(scheme)
        ? `Only http and https are fetched, not "${scheme}:".`
        : 'That is not a web address.',
    );
  if (!scheme && !/[.:]|^localhost$/.test(url.host)) throw refuse('That is not a full host name.');
  // A developer's own server rarely has a certificate.
  if (!scheme && isPrivateHost(url)) url.protocol = 'http:';
  url.hash = '';
  return url;
}

/** The query string may hold a token, so this is all of an address that is ever stored or shown. */
export const withoutQuery = (url: URL): string => url.origin + url.pathname;

export interface Places {
  /** The address itself, unless it is only a host or the usual card path. */
  typed?: URL;
  /** Well-known folders that belong to what was typed, most specific first. */
  folders: URL[];
  /** The host's own folder, where that may be another agent's. */
  root?: URL;
}

/** A file in a folder, or beside another file. The query string goes along. */
export function beside(url: URL, file: string): URL {
  const next = new URL(url);
  next.pathname = url.pathname.slice(0, url.pathname.lastIndexOf('/') + 1) + file;
  return next;
}

/** The paths below which this one's well-known folder may stand. */
function prefixesOf(path: string): string[] {
  const known = `${path}/`.indexOf(WELL_KNOWN);
  if (known >= 0) return [path.slice(0, known)];
  if (path.endsWith('.json')) return [];
  // A Lake agent's card stands next to its endpoint, not below it.
  return [...new Set([path, path.replace(/\/a2a$/, '')])];
}

export function placesFor(url: URL): Places {
  const path = url.pathname;
  const folder = (prefix: string) => Object.assign(new URL(url), { pathname: prefix + WELL_KNOWN });
  const trimmed = withoutTrailingSlashes(path);
  const prefixes = prefixesOf(trimmed);
  return {
    typed: trimmed === '' || path.endsWith(WELL_KNOWN + FILES.card) ? undefined : url,
    folders: prefixes.map(folder),
    root: prefixes.includes('') ? undefined : folder(''),
  };
}

/** Equal for two spellings of one address. */
export function addressKey(url: URL): string {
  const { typed, folders } = placesFor(url);
  return withoutQuery(typed ?? beside(folders[0] ?? url, FILES.card));
}
