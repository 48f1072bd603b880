// This folder knows what an address is, which part of it may be shown, and when two are on one site.
// This file goes from whatever a person pastes to an address.
import { Problem } from '../runtime/problem.ts';
import { publicAddress, withoutTracking } from './query.ts';
import { isPrivateHost, webUrl, withoutTrailingSlashes } from './web-address.ts';

export const FILES = {
  card: 'agent-card.json',
  olderCard: 'agent.json',
  registration: 'agent-registration.json',
  agentDoc: 'agentdoc.json',
};
export const WELL_KNOWN = '/.well-known/';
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
  return withoutTracking(url);
}

export const fileOf = (url: URL): string => url.pathname.slice(url.pathname.lastIndexOf('/') + 1);

export const isCardFile = (url: URL): boolean => [FILES.card, FILES.olderCard].includes(fileOf(url));

/** Another path on the same host. The query string goes along. */
export const atPath = (url: URL, pathname: string): URL => new URL(url.origin + pathname + url.search);

/** A file in a folder, or beside another file. */
export const beside = (url: URL, file: string): URL =>
  atPath(url, url.pathname.slice(0, url.pathname.lastIndexOf('/') + 1) + file);

/** Equal for two spellings of one address. */
export const addressKey = (url: URL): string =>
  publicAddress(withoutTrailingSlashes(url.pathname) === '' ? atPath(url, WELL_KNOWN + FILES.card) : url);
