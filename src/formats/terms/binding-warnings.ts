// Where nothing binds signed terms to the agent that links to them.
import { isCovered } from '../../crypto/verdict.ts';
import { Cursor } from '../../document/claim.ts';
import { CARD, type Evidence, type Source, usedSources } from '../../document/evidence.ts';
import { type AgentDoc, hasNote, type Note } from '../../document/schema/agentdoc.ts';
import { valueAt } from '../../json/pointer.ts';
import { agentKeyIn, SIGNER_NOT_TIED } from '../descriptor/binding-warnings.ts';
import { proposalsIn, TERMS } from './links.ts';

const isUnbound = ({ value, verdict }: Source) =>
  verdict.state === 'verified' &&
  !valueAt(value, '/parties/provider/owner_key') &&
  valueAt(value, '/parties/provider/agent') !== verdict.key;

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
  if (!evidence.unread.some(({ kind }) => kind === TERMS)) return notes;
  const text =
    'Some of its terms could not be read. What stands here holds for the terms that were, and the others may differ.';
  return [...notes, { code: 'terms-partial', section: 'handling', text }];
}

export function termsCaution(doc: AgentDoc, section: string): string | undefined {
  const cautions = [
    (hasNote(doc, 'descriptor-key-unproven') || hasNote(doc, 'terms-not-tied')) && SIGNER_NOT_TIED,
    section === 'handling' && hasNote(doc, 'terms-partial') && 'it may not hold for every offering',
  ];
  return cautions.filter(Boolean).join('; ') || undefined;
}
