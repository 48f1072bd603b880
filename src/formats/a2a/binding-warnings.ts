// Anyone can re-serve a signed card. These warnings say where nothing binds a card to its endpoint.
import { isPrivateHost, isSameSite, webUrl } from '../../addresses/web-address.ts';
import { Cursor } from '../../document/claim.ts';
import { CARD, type Evidence, type Source, usedSources } from '../../document/evidence.ts';
import type { Note } from '../../document/schema/agentdoc.ts';
import { type Endpoint, endpointsOf } from './endpoints.ts';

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

export function endpointWarnings(evidence: Evidence): Note[] {
  return usedSources(evidence, CARD).flatMap((card) => {
    const endpoints = endpointsOf(Cursor.over(card));
    return [...unsignedEndpointNotes(card, endpoints), ...elsewhereNotes(endpoints[0], evidence.home)];
  });
}
