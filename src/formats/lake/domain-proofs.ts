// What each domain proof that was found shows about the card's key.
import { didDocumentUrl, signingKeysOf } from '../../crypto/did-web.ts';
import { thumbprintOf } from '../../crypto/jwk.ts';
import type { Verdict } from '../../crypto/verdict.ts';
import { Cursor, observed } from '../../document/claim.ts';
import { reference, word } from '../../document/draft.ts';
import { type Evidence, isObservation, type Observation, type Source } from '../../document/evidence.ts';
import type { Restatement } from '../../document/restatement.ts';
import { DOMAIN_PROOFS } from '../../document/schema/sections.ts';
import { asObject, asText, type Json, textsIn } from '../../json/values.ts';
import type { ReadContext } from '../format.ts';
import type { LakeIdentity } from './identity.ts';
import { linkageJwts, PROOF_LINKS } from './proof-links.ts';
import { linkedDid, verifyJwt } from './signatures.ts';

type Kind = (typeof DOMAIN_PROOFS)[number];
type Owner = LakeIdentity & { domain: string };

/** A file's kind of proof follows from the member that marks it. */
const KIND_OF_PROOF = /\/lake\/domain_proofs\/\d+\/kind$/;
export const PROOF_KINDS: Restatement<Kind>[] = [
  { at: KIND_OF_PROOF, has: 'keys', means: 'lake-json' },
  { at: KIND_OF_PROOF, has: 'id', means: 'did-web' },
  { at: KIND_OF_PROOF, has: 'linked_dids', means: 'did-configuration' },
];

function listsKey(didDocument: Json, { key }: Owner, now: Date): boolean {
  const wanted = thumbprintOf(key);
  return signingKeysOf(didDocument, now).some(({ jwk }) => jwk.x === key.x && thumbprintOf(jwk) === wanted);
}

/** Nothing can be said if no linkage holds and the document of some DID could not be read. */
async function linksKey(configuration: Source, owner: Owner, { links, at }: Evidence): Promise<boolean | undefined> {
  const documents = new Map(
    links.filter(({ from }) => from === configuration).map(({ link, found }) => [link.url, found]),
  );
  let isUnknown = false;
  for (const jwt of linkageJwts(configuration.value)) {
    const linkage = linkedDid(jwt, owner.domain, at);
    const url = linkage && didDocumentUrl(linkage.did);
    if (!url) continue;
    const found = documents.get(url);
    isUnknown ||= !found;
    if (!found || isObservation(found) || asObject(found.value).id !== linkage.did || !listsKey(found.value, owner, at))
      continue;
    const signer = signingKeysOf(found.value, at).find(({ id }) => id === linkage.kid);
    if (signer && (await verifyJwt(jwt, { ...signer.jwk, kid: undefined })).state === 'verified') return true;
  }
  return isUnknown ? undefined : false;
}

async function namesKey(
  kind: Kind,
  proof: Source | Observation,
  owner: Owner,
  evidence: Evidence,
): Promise<boolean | undefined> {
  const kid = asText(owner.key.kid);
  if (isObservation(proof)) return kid !== undefined && proof.records?.includes(`lake-key=${kid}`) === true;
  const { keys, id } = asObject(proof.value);
  if (kind === 'lake-json') return kid !== undefined && textsIn(keys).includes(kid);
  if (kind === 'did-web')
    return asText(id)?.toLowerCase() === `did:web:${owner.domain}` && listsKey(proof.value, owner, evidence.at);
  return linksKey(proof, owner, evidence);
}

const isWithinDomain = ({ hostname }: URL, domain: string) => `.${hostname}`.endsWith(`.${domain}`);

/** Why a proof that matches still confirms nothing. */
function doubtAbout(kind: Kind, home: URL | undefined, domain: string, card: Verdict): string | undefined {
  if (card.state !== 'verified') return "the card's signature did not verify";
  if (kind !== 'dns-txt' && kind !== 'lake-json') return undefined;
  // These two name only the key's label, which any key can carry, so they vouch only for a card that the domain chose.
  if (!home || !isWithinDomain(home, domain))
    return `it names only a key's label, and the card was not served from ${domain}`;
  // A card under a path, or one that a query selects, may be any tenant's.
  return /^\/\.well-known\/[\w.-]+$/.test(home.pathname + home.search)
    ? undefined
    : "it names only a key's label, and the card is not the host's own, in its root well-known folder";
}

export async function readDomainProofs(card: Source, identity: LakeIdentity, { evidence, note }: ReadContext) {
  const { domain } = identity;
  if (!domain) return [];
  const proofs = [];
  const states = new Set<string>();
  for (const kind of DOMAIN_PROOFS) {
    const proof = evidence.links.find(({ link }) => link.name === PROOF_LINKS[kind])?.found;
    const isNamed = proof && (await namesKey(kind, proof, { ...identity, domain }, evidence));
    if (!proof || isNamed === undefined) continue;
    const doubt = doubtAbout(kind, evidence.home, domain, card.verdict);
    const text = isNamed
      ? doubt && `The ${kind} proof confirms nothing here: ${doubt}.`
      : `The ${kind} proof at ${domain} does not vouch for this card's key.`;
    if (text) note({ code: 'domain-proof', section: 'lake', text });
    const state = !isNamed ? 'failed' : doubt ? 'declared' : 'confirmed';
    states.add(state);
    proofs.push({
      kind: isObservation(proof)
        ? observed(proof, kind)
        : Cursor.over(proof).restate(PROOF_KINDS.filter(({ means }) => means === kind)),
      state: word(state),
      record: reference(proof),
    });
  }
  if (states.has('confirmed') && !states.has('failed') && evidence.home && isWithinDomain(evidence.home, domain))
    note({ code: 'key-vouched-for', section: 'lake', text: `${domain} vouches for the key in this card.` });
  return proofs;
}
