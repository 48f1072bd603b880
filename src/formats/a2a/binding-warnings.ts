// Anyone can re-serve a signed file. These notes say where nothing ties one source to another.
import { isPrivateHost, isSameSite, webUrl } from '../../addresses/web-address.ts';
import { isCovered } from '../../crypto/verdict.ts';
import { Cursor } from '../../document/claim.ts';
import { type Evidence, KINDS, type Source, usedSources } from '../../document/evidence.ts';
import type { Note } from '../../document/schema/agentdoc.ts';
import { valueAt } from '../../json/pointer.ts';
import { termsLinks } from '../terms/claims.ts';
import type { Endpoint } from './endpoints.ts';

type Gathered = Pick<Evidence, 'sources' | 'unread'>;

export const shareKey = ({ verdict: a }: Source, { verdict: b }: Source): boolean =>
  a.state === 'verified' && b.state === 'verified' && a.thumbprints.some((key) => b.thumbprints.includes(key));

/** Older clients go to `url` and newer ones to `supportedInterfaces`, so every address has to be signed somewhere. */
function unsignedEndpointNotes({ verdict }: Source, endpoints: Endpoint[]): Note[] {
  if (verdict.state !== 'verified') return [];
  const addresses = endpoints.filter(({ a2a }, index) => a2a ?? index === 0).map(({ address }) => address);
  const signed = new Set(addresses.filter(({ pointer = '' }) => verdict.covers(pointer)).map(({ value }) => value));
  if (addresses.every(({ value }) => signed.has(value))) return [];
  const which = signed.size === 0 ? 'its endpoint' : 'one of its endpoints';
  const text = `The card is signed, but ${which} is outside the signature. Anyone who re-serves this card could change where your requests go.`;
  return [{ code: 'endpoint-unsigned', text }];
}

function elsewhereNotes(endpoint: Endpoint | undefined, home: URL | undefined): Note[] {
  const url = webUrl(endpoint?.address.value);
  if (!url || !home || isSameSite(url, home)) return [];
  const text = isPrivateHost(url)
    ? `Its endpoint is on ${url.host}, a private address that nobody else can reach.`
    : `The card was served by ${home.hostname}, and sends requests to ${url.hostname}, another site. Nothing here shows that one speaks for the other.`;
  return [{ code: 'endpoint-elsewhere', text }];
}

/**
 * A whole card can be copied, and signed again beside its first signature. So the Descriptor's key counts only where
 * its own signature names this site: in the endpoint that it covers, or in the header that says where the key is.
 */
function siteHoldsKey(
  card: Source | undefined,
  descriptor: Source,
  endpoint: Endpoint | undefined,
  home: URL | undefined,
): boolean {
  if (!home || card?.verdict.state !== 'verified' || descriptor.verdict.state !== 'verified') return false;
  const { thumbprints } = descriptor.verdict;
  const url = webUrl(endpoint?.address.value);
  const leadsHome = url !== undefined && isSameSite(url, home);
  return (card.verdict.signatures ?? [])
    .filter(({ key }) => thumbprints.includes(key))
    .some(
      ({ keyPlace, covers }) => keyPlace?.ownSite === true || (leadsHome && covers(endpoint?.address.pointer ?? '')),
    );
}

const isUnbound = ({ value, verdict }: Source) =>
  verdict.state === 'verified' &&
  !valueAt(value, '/parties/provider/owner_key') &&
  valueAt(value, '/parties/provider/agent') !== verdict.key;

const hasUnsignedLink = (card: Source | undefined) =>
  card?.verdict.state === 'verified' &&
  termsLinks(Cursor.over(card)).some(({ digestAt = '' }) => !isCovered(card.verdict, digestAt));

function termsNotes(gathered: Gathered, card: Source | undefined, descriptor: Source | undefined): Note[] {
  const terms = usedSources(gathered, KINDS.terms);
  if (terms.length === 0) return [];
  const notes: Note[] = [];
  if (!descriptor) {
    const text =
      "The signer of these terms is not tied to this agent: there is no verified Descriptor to say which key is the agent's.";
    notes.push({ code: 'terms-not-tied', section: 'sells', text });
  }
  if (hasUnsignedLink(card)) {
    const text =
      'The card is signed, but its link to terms is outside the signature, and could have been added by anyone.';
    notes.push({ code: 'terms-not-tied', section: 'sells', text });
  }
  if (terms.some(isUnbound)) {
    const text = 'These terms name no owner key, so the key that signed them is not tied to their provider.';
    notes.push({ code: 'terms-not-tied', section: 'sells', text });
  }
  if (gathered.unread.some(({ kind }) => kind === KINDS.terms)) {
    const text =
      'Some of its terms could not be read. What stands here holds for the terms that were, and the others may differ.';
    notes.push({ code: 'terms-partial', section: 'handling', text });
  }
  return notes;
}

export function bindingWarnings(gathered: Gathered, endpoints: Endpoint[], home: URL | undefined): Note[] {
  const [card] = usedSources(gathered, KINDS.card);
  const descriptor = usedSources(gathered, KINDS.descriptor).find(({ verdict }) => verdict.state === 'verified');
  const notes = [...(card ? unsignedEndpointNotes(card, endpoints) : []), ...elsewhereNotes(endpoints[0], home)];
  if (descriptor && !siteHoldsKey(card, descriptor, endpoints[0], home)) {
    const text = `Nothing proves that ${home?.hostname ?? 'whoever pasted this card'} holds the key that signed the Descriptor. Anyone can re-serve another agent's signed Descriptor and terms.`;
    notes.push({ code: 'descriptor-key-unproven', text });
  }
  return [...notes, ...termsNotes(gathered, card, descriptor)];
}
