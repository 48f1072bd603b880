// One standing proposal: whose it is, and the clauses that a buyer reads before signing.
import { priceLines } from '../document/price-words.ts';
import type { Proposal } from '../document/schema/proposal.ts';
import type { Sections } from '../document/schema/sections.ts';
import { isObject } from '../json/values.ts';
import { counted } from '../words/text.ts';
import type { Attribution } from './attribution.ts';
import { type Group, type Line, remark, type Row } from './line.ts';
import { linesOf, restLines, restRows, rowOf } from './lines.ts';
import type { Known, Part } from './part.ts';
import { taking } from './special-rows.ts';
import { DISPUTES, labelOf } from './wording.ts';

const SUBCONTRACTING = new Map([
  ['none', 'It does the work itself'],
  ['disclosed', 'It may delegate, and names each subcontractor first'],
  ['approved', 'It may delegate, once you approve each subcontractor'],
]);

/** A clause that opens with one sentence, which carries its grade. Its other members follow. */
function clauseRows(clause: Part | undefined, attribution: Attribution, lead: () => Line | undefined): Row[] {
  if (!clause) return [];
  const first = lead();
  if (!first) return [rowOf(clause, attribution)];
  const { badges } = attribution.badgesOf(clause);
  return [{ label: labelOf(clause.key), lines: [{ ...first, badges }, ...restLines(clause, attribution, 0)] }];
}

function postureRows(clause: Part<{ posture?: string }> | undefined, words: Map<string, string>, by: Attribution) {
  return clauseRows(clause, by, () => {
    const posture = clause?.take('posture', (value) => words.has(value));
    return posture && { at: posture.at, text: words.get(posture.known) ?? '' };
  });
}

/** The cap is mutual (§5.13). An amount is in the currency's smallest unit, as a price is. */
function capInWords({ multiple_of_fees, amount, currency }: NonNullable<NonNullable<Proposal['liability']>['cap']>) {
  if (multiple_of_fees !== undefined) return `Capped at ${counted(multiple_of_fees, 'time')} the fees`;
  return priceLines({ currency, cap: { amount } })[0]?.text;
}

function liabilityRows(clause: Part<NonNullable<Proposal['liability']>> | undefined, attribution: Attribution) {
  return clauseRows(clause, attribution, () => {
    const members = Object.keys(clause?.peek('cap') ?? {}).sort();
    const isOneForm = ['multiple_of_fees', 'amount,currency'].includes(members.join());
    const cap = clause?.take('cap', (known) => isOneForm && capInWords(known));
    return cap && { at: cap.at, text: `${capInWords(cap.known) ?? ''}, for each party` };
  });
}

/** §6: a seat names its own owner, so a reader is told what stands behind the name. */
function ownerRow(proposal: Known<Proposal>, attribution: Attribution): Row {
  const owner = proposal.take('owner');
  const tie = proposal.take('owner_tied_by', (id) => attribution.source(id))?.known;
  const badges = tie ? [] : [{ text: 'owner unconfirmed', tone: 'warn' as const }];
  const says = attribution.isTheirs ? 'Its assembler says that the' : 'The';
  return {
    label: 'owner',
    lines: [
      { at: owner?.at, text: owner?.known ?? 'Not named', badges },
      remark(
        tie
          ? `${says} owner's key also signed the agent's ${tie}. The name is the signer's own word.`
          : 'Any key can name itself the owner, and nothing ties this one to the agent.',
      ),
    ],
  };
}

/** §5.16: what an NDA obliges cannot be told from its digest. */
function ndaRows(nda: Part | undefined, attribution: Attribution): Row[] {
  const unchecked = remark('These terms were not checked against that agreement.');
  return nda ? [{ label: labelOf(nda.key), lines: [...linesOf(nda, attribution), unchecked] }] : [];
}

export function proposalGroup(proposal: Known<Proposal>, attribution: Attribution): Group {
  if (!isObject(proposal.value)) return { rows: [rowOf(proposal, attribution, 'proposal')] };
  const offerings = proposal.take('offerings');
  const heading = {
    at: offerings?.at,
    text: offerings ? `For ${offerings.known.join(', ')}` : 'For none of its offerings',
    aside: proposal.take('record')?.known,
  };
  const rows = [
    ownerRow(proposal, attribution),
    ...taking(proposal, attribution, 'handle', 'organization', 'process', 'price', 'in_scope'),
    ...taking(proposal, attribution, 'term_months', 'starts_at', 'ends_at', 'termination'),
    ...liabilityRows(proposal.take('liability'), attribution),
    ...postureRows(proposal.take('disputes'), DISPUTES, attribution),
    ...postureRows(proposal.take('subcontracting'), SUBCONTRACTING, attribution),
  ];
  const nda = ndaRows(proposal.take('nda'), attribution);
  return { heading, rows: [...rows, ...restRows(proposal, attribution), ...nda] };
}

export function termsSummary({ proposals = [] }: Sections['terms']) {
  const owners = [...new Set(proposals.flatMap(({ owner }) => owner ?? []))];
  return [
    counted(proposals.length, 'standing offer') + (owners.length > 0 ? ` from ${owners.join(' and ')}` : ''),
    proposals.some(({ owner_tied_by }) => !owner_tied_by) && 'owner unconfirmed',
    // §4.3: a reader that does not hold the contract's wording says so.
    'shown field by field and not in the words of the contract',
  ];
}
