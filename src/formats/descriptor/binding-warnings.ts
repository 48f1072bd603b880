// A Descriptor names no site, so anyone can re-serve another agent's.
import { isSameSite, webUrl } from '../../addresses/web-address.ts';
import { Cursor } from '../../document/claim.ts';
import { CARD, type Evidence, type Source, usedSources } from '../../document/evidence.ts';
import type { Note } from '../../document/schema/agentdoc.ts';
import { endpointsOf } from '../a2a/endpoints.ts';

export const DESCRIPTOR = 'agent-descriptor';

/** The agent's own key, as its Descriptor proves it. */
export function agentKeyIn(evidence: Evidence): string | undefined {
  const verdict = usedSources(evidence, DESCRIPTOR)[0]?.verdict;
  return verdict?.state === 'verified' ? verdict.key : undefined;
}

/**
 * A whole card can be copied, and signed again beside its first signature. So the key of another source counts only where
 * its own signature on the card names this site: in the endpoint that it covers, or in the header that says where the key is.
 */
export function siteHoldsKeyOf({ verdict }: Source, evidence: Evidence): boolean {
  const [{ home }, [card]] = [evidence, usedSources(evidence, CARD)];
  if (!home || card?.verdict.state !== 'verified' || verdict.state !== 'verified') return false;
  const { thumbprints } = verdict;
  const [endpoint] = endpointsOf(Cursor.over(card));
  const url = webUrl(endpoint?.address.value);
  const leadsHome = url !== undefined && isSameSite(url, home);
  return (card.verdict.signatures ?? [])
    .filter(({ key }) => thumbprints.includes(key))
    .some(
      ({ keyPlace, covers }) => keyPlace?.ownSite === true || (leadsHome && covers(endpoint?.address.pointer ?? '')),
    );
}

export function descriptorWarnings(evidence: Evidence): Note[] {
  const { home } = evidence;
  const [descriptor] = usedSources(evidence, DESCRIPTOR);
  if (descriptor?.verdict.state !== 'verified') return [];
  if (siteHoldsKeyOf(descriptor, evidence)) return [];
  const text = `Nothing proves that ${home?.hostname ?? 'whoever pasted this card'} holds the key that signed the Descriptor. Anyone can re-serve another agent's signed Descriptor and terms.`;
  return [{ code: 'descriptor-key-unproven', text }];
}

export const SIGNER_NOT_TIED = 'its signer is not tied to this agent';
