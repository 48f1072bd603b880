// Whether an answer is a way in for people, in place of the file that was asked for.
import { NetFailure } from './failure.ts';
import type { Miss } from './retrieve.ts';
import type { Fetched } from './session.ts';

export const LOGIN: Miss = { cause: 'gated', why: 'It leads to a login page, so it needs credentials.' };

/** A whole label of the host or a whole part of the path, so that "/authors" is none. */
const LOGIN_NAME =
  /^(log[-_]?(in|on)|sign[-_]?in|sso|saml2?|o?auth2?|oidc|authorize|authenticate|servicelogin|signon|idp|accounts)$/i;
/** What a login is told, so that it can send the visitor back. */
const LOGIN_PARAMETER = /^(client_id|redirect_ur[il]|samlrequest|return_?(to|url)|callback_?url|next|continue|rd)$/i;
const PASSWORD_FIELD = /<input\b[^<>]{0,300}\btype=["']?password/i;

const loginSignsIn = ({ hostname, pathname, searchParams }: URL) => [
  ...[...hostname.split('.', 1), ...pathname.split(/[/.]/)].filter((part) => LOGIN_NAME.test(part)),
  ...[...searchParams.keys()].filter((name) => LOGIN_PARAMETER.test(name)),
];

export function redirectsToLogin(asked: URL, { redirects }: Fetched): boolean {
  // A redirect that only adds a slash or changes the scheme keeps whatever names the address already had.
  const already = new Set(loginSignsIn(asked));
  return redirects.flatMap(loginSignsIn).some((sign) => !already.has(sign));
}

export function leadsToLogin(asked: URL, fetched: Fetched): boolean {
  if (redirectsToLogin(asked, fetched)) return true;
  if (fetched instanceof NetFailure || fetched.status !== 200) return false;
  return PASSWORD_FIELD.test(Buffer.from(fetched.bytes).toString('latin1'));
}
