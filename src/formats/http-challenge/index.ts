// The challenges in a WWW-Authenticate header (RFC 9110 §11.6.1). Each names a scheme that the endpoint takes.
import { observed } from '../../document/claim.ts';
import type { Challenge } from '../../document/evidence.ts';
import { recognisableSecret } from '../../json/secrets.ts';
import { distinctBy } from '../../runtime/distinct.ts';
import { schemeId } from '../../topics/auth.ts';
import type { Format } from '../format.ts';

const [MOST_CHALLENGES, MOST_SCOPES, LONGEST_HEADER] = [5, 50, 4000];

/** Commas part both challenges and their parameters, except inside quotes. */
const ELEMENT = /(?:[^,"]|"(?:[^"\\]|\\.)*")+/g;
/** An element starts a challenge when its first word is not the name of a parameter. */
const SCHEME = /^([a-z][\w.+-]{0,39})(?:$|\s+(?=[^=\s]))/i;
const PARAMETER = /([\w-]{1,40})\s{0,3}=\s{0,3}(?:"((?:[^"\\]|\\.)*)"|(\S+))/g;
/** Other words with no parameter after them are a sentence, such as "Please log in". */
const WELL_KNOWN_SCHEME = /^(?:basic|bearer|digest|dpop|negotiate|ntlm|oauth2?|api-?key)$/i;

function schemeOf(element: string): string | undefined {
  const [, scheme] = SCHEME.exec(element) ?? [];
  // Whatever a demand for credentials calls itself, it does not say that none are needed.
  if (!scheme || schemeId(scheme) === 'none') return undefined;
  return element === scheme || element.includes('=') || WELL_KNOWN_SCHEME.test(scheme) ? scheme : undefined;
}

export function readChallenges(header = ''): Challenge[] {
  const challenges: Challenge[] = [];
  for (const [element] of header.slice(0, LONGEST_HEADER).matchAll(ELEMENT)) {
    const scheme = schemeOf(element.trim());
    if (scheme) challenges.push({ scheme });
    const current = challenges.at(-1);
    for (const [, name = '', quoted, bare = ''] of element.matchAll(PARAMETER)) {
      const value = quoted?.replace(/\\(.)/g, '$1') ?? bare;
      if (!current || recognisableSecret(value)) continue;
      // RFC 6750 §3 and RFC 9728 §5.1.
      if (name.toLowerCase() === 'scope') current.scopes = value.split(' ').filter(Boolean).slice(0, MOST_SCOPES);
      if (name.toLowerCase() === 'resource_metadata') current.metadata = value;
    }
  }
  return distinctBy(challenges, ({ scheme }) => scheme.toLowerCase()).slice(0, MOST_CHALLENGES);
}

export const httpChallenge: Format = {
  observes({ challenges = [], observation }) {
    const schemes = challenges.map(({ scheme, scopes }) => ({
      scheme: observed(observation, scheme),
      scopes: scopes?.map((scope) => observed(observation, scope)),
    }));
    return schemes.length > 0 ? { access: { schemes } } : {};
  },
};
