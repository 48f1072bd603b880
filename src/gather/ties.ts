// Anyone can re-serve a signed file. These notes say where nothing ties one source to another.
import type { Endpoint } from '../dialects/a2a/endpoints.ts';
import { isPrivateHost, isSameSite, webUrl } from '../model/address.ts';
import type { Note } from '../model/document.ts';
import { type Evidence, KINDS, type Source, usedSources } from '../model/evidence.ts';
import { valueAt } from '../model/pointer.ts';
import { isCovered } from '../model/verdict.ts';

type Gathered = Pick<Evidence, 'sources' | 'unread'>;

export const shareKey = ({ verdict: a }: Source, { verdict: b }: Source): boolean =>
  a.state === 'verified' && b.state === 'verified' && a.thumbprints.some((key) => b.thumbprints.includes(key));

function endpointNotes(card: Source, { address }: Endpoint, home: URL | undefined): Note[] {
  const url = webUrl(address.value);
  const notes: Note[] = [];
  if (card.verdict.state === 'verified' && !isCovered(card.verdict, address.pointer ?? '')) {
    const text =
      'The card is signed, but its endpoint is outside the signature. Anyone who re-serves this card could change where your requests go.';
    notes.push({ code: 'endpoint-unsigned', text });
  }
  if (url && home && !isSameSite(url, home) && !(isPrivateHost(url) && isPrivateHost(home))) {
    const text = isPrivateHost(url)
      ? `Its endpoint is on ${url.host}, a private address that nobody else can reach.`
      : `The card was served by ${home.hostname}, and sends requests to ${url.hostname}, another site. Nothing here shows that one speaks for the other.`;
    notes.push({ code: 'endpoint-elsewhere', text });
  }
  return notes;
}

/** A whole card can be copied too, so the shared key counts only where the signed endpoint leads back to this site. */
function siteHoldsKey(
  card: Source | undefined,
  descriptor: Source,
  endpoint: Endpoint | undefined,
  home: URL | undefined,
): boolean {
  if (!card || !home || card.verdict.state !== 'verified' || !shareKey(card, descriptor)) return false;
  const url = webUrl(endpoint?.address.value);
  const leadsHome = url !== undefined && isSameSite(url, home) && card.verdict.covers(endpoint?.address.pointer ?? '');
  // The key's address is in the signed header, so only the key's holder can name this site there.
  return leadsHome || (card.verdict.keyPlace?.ownSite === true && new Set(card.verdict.thumbprints).size === 1);
}

function termsNotes(gathered: Gathered, descriptor: Source | undefined): Note[] {
  const terms = usedSources(gathered, KINDS.terms);
  const note = (code: Note['code'], section: string, text: string) => ({ code, section, text });
  const isUnbound = ({ value, verdict }: Source) =>
    verdict.state === 'verified' &&
    !valueAt(value, '/parties/provider/owner_key') &&
    valueAt(value, '/parties/provider/agent') !== verdict.key;
  if (terms.length === 0) return [];
  return [
    ...(descriptor
      ? []
      : [
          note(
            'terms-not-tied',
            'sells',
            "The signer of these terms is not tied to this agent: there is no verified Descriptor to say which key is the agent's.",
          ),
        ]),
    ...(terms.some(isUnbound)
      ? [
          note(
            'terms-not-tied',
            'sells',
            'These terms name no owner key, so the key that signed them is not tied to their provider.',
          ),
        ]
      : []),
    ...(gathered.unread.some(({ kind }) => kind === KINDS.terms)
      ? [
          note(
            'terms-partial',
            'handling',
            'Some of its terms could not be read. What stands here holds for the terms that were, and the others may differ.',
          ),
        ]
      : []),
  ];
}

export function tieNotes(gathered: Gathered, endpoint: Endpoint | undefined, home: URL | undefined): Note[] {
  const [card] = usedSources(gathered, KINDS.card);
  const descriptor = usedSources(gathered, KINDS.descriptor).find(({ verdict }) => verdict.state === 'verified');
  const unproven = `Nothing proves that ${home?.hostname ?? 'whoever pasted this card'} holds the key that signed the Descriptor. Anyone can re-serve another agent's signed Descriptor and terms.`;
  return [
    ...(card && endpoint ? endpointNotes(card, endpoint, home) : []),
    ...(descriptor && !siteHoldsKey(card, descriptor, endpoint, home)
      ? [{ code: 'descriptor-key-unproven' as const, text: unproven }]
      : []),
    ...termsNotes(gathered, descriptor),
  ];
}
