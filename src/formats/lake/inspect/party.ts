// Whoever signed a Lake document, as their card describes them.
import type { Verdict } from '../../../crypto/verdict.ts';
import { cursorOver } from '../../../document/claim.ts';
import { asText, type Json, type JsonObject } from '../../../json/values.ts';
import { cardName } from '../../a2a/claims.ts';
import { verifyCard } from '../../a2a/signature/verify.ts';
import { type Remark, signatureRemark } from '../../inspection.ts';
import { lakeIdentity } from '../identity.ts';

export interface Party {
  name: string;
  key: JsonObject;
  webId?: string;
  domain?: string;
  verdict: Verdict;
}

export async function partyOf(card: Json | undefined): Promise<Party | undefined> {
  const root = cursorOver(card ?? null);
  const identity = lakeIdentity(root);
  if (!identity) return undefined;
  const { key, webId, domain } = identity;
  const loadKeys = () => Promise.resolve({ why: 'A Lake card carries its own key.' });
  const verdict = await verifyCard({ value: card ?? null, text: '' }, { at: '', loadKeys, onlyKey: key });
  return { name: cardName(root)?.value ?? webId ?? 'An unnamed agent', key, webId, domain, verdict };
}

/** The card's signature, and whether the document's issuer is that card's owner. */
export function partyRemarks(party: Party | undefined, issuer: Json | undefined, member: string): Remark[] {
  if (!party) return [{ what: 'Card signature', holds: null, text: "The signer's Lake card is not here." }];
  const unproven = `The key comes from the card itself, so this shows that the card is intact, not that ${party.domain ?? 'anyone'} stands behind it. Assemble the agent by its address to check its domain proofs.`;
  const isOwner = asText(issuer) !== undefined && issuer === party.webId;
  const text = isOwner
    ? `"${member}" is the card's webId, ${party.webId ?? ''}.`
    : `"${member}" is ${asText(issuer) ?? 'missing'}, and the card's webId is ${party.webId ?? 'missing'}.`;
  return [signatureRemark('Card signature', party.verdict, unproven), { what: 'Issuer', holds: isOwner, text }];
}
