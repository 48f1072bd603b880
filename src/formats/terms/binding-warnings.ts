// Where nothing binds signed terms to the agent that links to them.
import { isCovered } from '../../crypto/verdict.ts';
import { Cursor } from '../../document/claim.ts';
import { CARD, type Evidence, type Source, usedSources } from '../../document/evidence.ts';
import { type AgentDoc, hasNote, type Note } from '../../document/schema/agentdoc.ts';
import { valueAt } from '../../json/pointer.ts';
import { agentKeyIn, DESCRIPTOR, SIGNER_NOT_TIED, siteHoldsKeyOf } from '../descriptor/binding-warnings.ts';
import { proposalsIn, TERMS } from './links.ts';

const isUnbound = ({ value, verdict }: Source) =>
  verdict.state === 'verified' &&
  !valueAt(value, '/parties/provider/owner_key') &&
  valueAt(value, '/parties/provider/agent') !== verdict.key;

/**
 * §6: a seat names its own owner key, and only a registry can attest it. We ask none, so the most that we can show is
 * that the same key signed the agent's Descriptor, or its card at its own site. A link to the terms shows neither.
 */
export function ownerTiedBy(terms: Source, evidence: Evidence): Source | undefined {
  const [agentKey, ownerKey] = [agentKeyIn(evidence), valueAt(terms.value, '/parties/provider/owner_key')];
  if (!agentKey || !ownerKey) return undefined;
  if (ownerKey === agentKey) return usedSources(evidence, DESCRIPTOR)[0];
  return siteHoldsKeyOf(terms, evidence) ? usedSources(evidence, CARD)[0] : undefined;
}

const hasUnsignedLink = (card: Source) =>
  card.verdict.state === 'verified' &&
  proposalsIn(Cursor.over(card)).some((proposal) => !isCovered(card.verdict, proposal.get('digest').pointer));

export function termsWarnings(evidence: Evidence): Note[] {
  const terms = usedSources(evidence, TERMS);
  if (terms.length === 0) return [];
  const notTied = [
    !agentKeyIn(evidence) &&
      "The signer of these terms is not tied to this agent: there is no verified Descriptor to say which key is the agent's.",
    usedSources(evidence, CARD).some(hasUnsignedLink) &&
      'The card is signed, but its link to terms is outside the signature, and could have been added by anyone.',
    terms.some(isUnbound) &&
      'These terms name no owner key, so the key that signed them is not tied to their provider.',
  ];
  const notes = notTied.flatMap((text): Note[] => (text ? [{ code: 'terms-not-tied', section: 'sells', text }] : []));
  // Where the signer is not tied at all, a note above has said more than this one would.
  if (agentKeyIn(evidence) && terms.some((one) => !isUnbound(one) && !ownerTiedBy(one, evidence))) {
    const text =
      'Owner unconfirmed: any key can name itself the owner of terms, and nothing ties this one to the agent.';
    notes.push({ code: 'owner-unconfirmed', section: 'sells', text });
  }
  if (!evidence.unread.some(({ kind }) => kind === TERMS)) return notes;
  const text =
    'Some of its terms could not be read. What stands here holds for the terms that were, and the others may differ.';
  return [...notes, { code: 'terms-partial', section: 'handling', text }];
}

export function termsCaution(doc: AgentDoc, section: string): string | undefined {
  const cautions = [
    (hasNote(doc, 'descriptor-key-unproven') || hasNote(doc, 'terms-not-tied')) && SIGNER_NOT_TIED,
    hasNote(doc, 'owner-unconfirmed') && 'owner unconfirmed',
    doc.notes.some((note) => note.code === 'terms-unread' && note.section === section) &&
      'other terms could not be read',
    section === 'handling' && hasNote(doc, 'terms-partial') && 'it may not hold for every offering',
  ];
  return cautions.filter(Boolean).join('; ') || undefined;
}
