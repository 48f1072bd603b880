// The four ways in which a Lake agent's owner may vouch for its key.
import { didDocumentUrl, signingKeysOf } from '../../crypto/did-web.ts';
import { thumbprintOf } from '../../crypto/jwk.ts';
import type { Verdict } from '../../crypto/verdict.ts';
import { type DomainProof, KINDS, type Observation, type Source, timestamp } from '../../document/evidence.ts';
import { asList, asObject, type Json, textsIn } from '../../json/values.ts';
import { NetFailure } from '../../net/failure.ts';
import { isMiss, isSilence, type Miss, type Retrieved } from '../../net/retrieve.ts';
import {
  combine,
  type Findings,
  follow,
  type GatherContext,
  numbered,
  sourceOf,
  unreadOf,
} from '../../pipeline/context.ts';
import { getOrMake } from '../../runtime/get-or-make.ts';
import type { LakeIdentity } from './identity.ts';
import { linkedDid, verifyJwt } from './signatures.ts';

type Kind = DomainProof['kind'];
type Owner = LakeIdentity & { domain: string };
type Sighting = Findings & { proof?: { matches: boolean; witness: Source | Observation } };
type Fetch = (link: string) => Promise<Retrieved | Miss>;

const MOST_LINKAGES = 10;
const unread = (link: string | undefined, why: string): Sighting => ({
  unread: [unreadOf(KINDS.domainProof, link, why)],
});
function listsKey(didDocument: Json, { key }: Owner): boolean {
  const wanted = thumbprintOf(key);
  return signingKeysOf(didDocument).some(({ jwk }) => jwk.x === key.x && thumbprintOf(jwk) === wanted);
}

async function dnsRecord(context: GatherContext, { domain, key }: Owner): Promise<Sighting> {
  const name = `_lake.${domain}`;
  const found = await context.session.txt(name);
  if (found instanceof NetFailure) return unread(`dns:${name}?type=TXT`, found.message);
  const records = found.filter((record) => record.startsWith('lake-key='));
  context.report?.({
    what: 'Domain proof',
    url: name,
    ok: records.length > 0,
    outcome: records.length > 0 ? 'Found.' : 'There is no such record.',
  });
  if (records.length === 0) return {};
  const what = `Looked up the TXT records of ${name}, and found ${records.map((record) => JSON.stringify(record)).join(', ')}.`;
  const matches = typeof key.kid === 'string' && records.includes(`lake-key=${key.kid}`);
  return { proof: { matches, witness: { id: 'proof-dns', at: timestamp(context.now()), what } } };
}

/** `judge` gives nothing for a file that is no proof of this kind, such as a catch-all page. */
async function wellKnown(
  fetch: Fetch,
  { domain }: Owner,
  file: string,
  judge: (value: Json) => Promise<Sighting & { matches?: boolean }> | { matches?: boolean },
): Promise<Sighting> {
  const link = `https://${domain}/.well-known/${file}.json`;
  const result = await fetch(link);
  if (isMiss(result)) return isSilence(result) ? {} : unread(link, result.why);
  const { matches, ...more } = await judge(result.parsed.value);
  if (matches === undefined) return more;
  if (result.url.hostname !== domain)
    return unread(link, `It redirects to ${result.url.hostname}, and a proof has to come from the domain itself.`);
  const witness = sourceOf(`proof-${file}`, KINDS.domainProof, result, { link });
  return { ...combine([{ sources: [witness] }, more]), proof: { matches, witness } };
}

async function linkages(
  context: GatherContext,
  fetch: Fetch,
  owner: Owner,
  configuration: Json,
): Promise<Sighting & { matches?: boolean }> {
  const jwts = asList(asObject(configuration).linked_dids)
    .slice(0, MOST_LINKAGES)
    .filter((jwt) => typeof jwt === 'string');
  const linked = jwts.flatMap((jwt) => {
    const linkage = linkedDid(jwt, owner.domain, context.now());
    const link = linkage && didDocumentUrl(linkage.did);
    return link ? [{ jwt, link, ...linkage, loading: fetch(link) }] : [];
  });
  let trouble: Sighting | undefined;
  for (const [index, { jwt, link, did, kid, loading }] of linked.entries()) {
    const result = await loading;
    if (isMiss(result)) trouble ??= unread(link, result.why);
    if (isMiss(result) || asObject(result.parsed.value).id !== did || !listsKey(result.parsed.value, owner)) continue;
    const signer = signingKeysOf(result.parsed.value).find(({ id }) => id === kid);
    if (signer && (await verifyJwt(jwt, { ...signer.jwk, kid: undefined })).state === 'verified') {
      return {
        matches: true,
        sources: [sourceOf(numbered('proof-linked-did', index), KINDS.domainProof, result, { link })],
      };
    }
  }
  return trouble ?? { matches: jwts.length > 0 ? false : undefined };
}

/** Why a proof that matches still confirms nothing. */
function doubtAbout(kind: Kind, home: URL | undefined, domain: string, card: Verdict): string | undefined {
  if (card.state !== 'verified') return "the card's signature did not verify";
  // These two name only the key's label, which any key can carry, so they vouch for a card only on that domain.
  const isLabelOnly = kind === 'dns-txt' || kind === 'lake-json';
  const isAtHome = `.${home?.hostname ?? ''}`.endsWith(`.${domain}`);
  return isLabelOnly && !isAtHome
    ? `it names only a key's label, and the card was not served from ${domain}`
    : undefined;
}

function conclude(
  kind: Kind,
  { proof, ...found }: Sighting,
  { home }: GatherContext,
  { domain }: Owner,
  card: Verdict,
): Findings {
  if (!proof) return found;
  const doubt = doubtAbout(kind, home, domain, card);
  const ifMatching = doubt ? 'declared' : 'confirmed';
  const state = proof.matches ? ifMatching : 'failed';
  const text =
    state === 'failed'
      ? `The ${kind} proof at ${domain} does not vouch for this card's key.`
      : `The ${kind} proof confirms nothing here: ${doubt ?? ''}.`;
  return {
    ...found,
    domainProofs: [{ kind, state, witness: proof.witness }],
    notes: state === 'confirmed' ? [] : [{ code: 'domain-proof', section: 'lake', text }],
  };
}

export async function findDomainProofs(
  context: GatherContext,
  identity: LakeIdentity,
  card: Promise<Verdict>,
): Promise<Findings> {
  const { domain } = identity;
  if (!domain) return {};
  const owner = { ...identity, domain };
  const fetching = new Map<string, ReturnType<Fetch>>();
  const fetch: Fetch = (link) => getOrMake(fetching, link, () => follow(context, 'Domain proof', link));

  const sightings: [Kind, Promise<Sighting>][] = [
    ['dns-txt', dnsRecord(context, owner)],
    [
      'lake-json',
      wellKnown(fetch, owner, 'lake', (value) => {
        const { keys } = asObject(value);
        return { matches: Array.isArray(keys) ? textsIn(keys).some((kid) => kid === owner.key.kid) : undefined };
      }),
    ],
    [
      'did-web',
      wellKnown(fetch, owner, 'did', (value) => {
        const { id } = asObject(value);
        if (typeof id !== 'string' || !id.startsWith('did:')) return {};
        return { matches: id.toLowerCase() === `did:web:${domain}` && listsKey(value, owner) };
      }),
    ],
    [
      'did-configuration',
      wellKnown(fetch, owner, 'did-configuration', (value) => linkages(context, fetch, owner, value)),
    ],
  ];
  return combine(
    await Promise.all(
      sightings.map(async ([kind, sighting]) => conclude(kind, await sighting, context, owner, await card)),
    ),
  );
}
