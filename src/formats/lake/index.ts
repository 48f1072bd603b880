import { Cursor, observed } from '../../document/claim.ts';
import { reference, word } from '../../document/draft.ts';
import type { DomainProof } from '../../document/evidence.ts';
import { lacking, type Section } from '../../document/section-rules.ts';

function readProof({ kind, state, witness }: DomainProof) {
  const found = 'what' in witness ? observed(witness, kind) : Cursor.over(witness).restate(kind);
  return { kind: found, state: word(state), record: reference(witness) };
}

export const lake: Section<'lake'> = {
  merge: ([profile], { evidence }) =>
    profile ? { ...profile.parts, domain_proofs: evidence.domainProofs.map(readProof) } : {},
  silences: (section) => lacking(section, 'domain_proofs'),
};
