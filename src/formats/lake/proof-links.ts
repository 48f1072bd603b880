// The four places where a Lake agent's owner may vouch for its key.
import { webUrl } from '../../addresses/web-address.ts';
import { didDocumentUrl } from '../../crypto/did-web.ts';
import type { Cursor } from '../../document/claim.ts';
import type { Link, Source } from '../../document/evidence.ts';
import { asObject, asText, isObject, type Json, textsIn } from '../../json/values.ts';
import { lakeIdentity } from './identity.ts';
import { decodeJwt } from './signatures.ts';

export const DOMAIN_PROOF = 'agentdoc:domain-proof';
const MOST_LINKAGES = 10;

/** The name of the link for each kind of proof. */
export const PROOF_LINKS = {
  'dns-txt': 'proof-dns',
  'lake-json': 'proof-lake',
  'did-web': 'proof-did',
  'did-configuration': 'proof-did-configuration',
};

export const linkageJwts = (configuration: Json): string[] =>
  textsIn(asObject(configuration).linked_dids).slice(0, MOST_LINKAGES);

export function proofLinks(card: Cursor): Link[] {
  const domain = lakeIdentity(card)?.domain;
  if (!domain) return [];
  const file = (name: string) => `https://${domain}/.well-known/${name}.json`;
  const guess = (name: string, url: string, accepts: Link['accepts']) => ({ name, url, accepts, isGuess: true });
  return [
    guess(PROOF_LINKS['dns-txt'], `dns:_lake.${domain}?type=TXT`, (record) =>
      Boolean(asText(record)?.startsWith('lake-key=')),
    ),
    guess(PROOF_LINKS['lake-json'], file('lake'), (value) => Array.isArray(asObject(value).keys)),
    guess(PROOF_LINKS['did-web'], file('did'), (value) => Boolean(asText(asObject(value).id)?.startsWith('did:'))),
    guess(PROOF_LINKS['did-configuration'], file('did-configuration'), (value) => linkageJwts(value).length > 0),
  ];
}

/** A DID configuration leads on to the document of each DID that it names. */
export function linkedDidLinks({ source }: Cursor): Link[] {
  if (source.via?.link.name !== PROOF_LINKS['did-configuration']) return [];
  return linkageJwts(source.value).flatMap((jwt) => {
    const url = didDocumentUrl(asText(decodeJwt(jwt)?.claims.iss) ?? '');
    return url ? [{ name: 'proof-linked-did', url, accepts: isObject }] : [];
  });
}

export function whyNotFromDomain({ entry, via }: Source): string | undefined {
  const [asked, served] = [webUrl(via?.link.url)?.hostname, webUrl(entry.url)?.hostname];
  if (!via?.link.isGuess || asked === served) return undefined;
  return `It redirects to ${served ?? ''}, and a proof has to come from the domain itself.`;
}
