// The clauses of each standing proposal, set beside those of the same proposal in the other document.
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import { type Statement, statementTree } from './meaning.ts';
import { type ProposalSource, proposalSourcesOf } from './proposals.ts';

const PROPOSALS = '/sections/terms/proposals';
/** A change of scope shows on the offerings that gain or lose the terms. */
const SHOWN_ON_OFFERINGS = 'offerings';
/** A proposal that comes or goes with no more than this is reported by its offerings alone. */
const SEAT = new Set(['owner', 'handle', 'organization', 'owner_tied_by']);

const entryOf = (doc: AgentDoc, id: string) => {
  const entries = doc.sections.terms?.proposals ?? [];
  const index = entries.findIndex(({ record }) => record === id);
  return { index, entry: entries[index] };
};

/** A new edition may stand at a new address, so proposals are paired by address, then by scope, and then in order. */
function pairUp(doc: AgentDoc, other: AgentDoc): Map<ProposalSource, ProposalSource | undefined> {
  const pairs = new Map<ProposalSource, ProposalSource | undefined>();
  for (const own of proposalSourcesOf(doc, other)) pairs.set(own, undefined);
  const unpaired = new Set(proposalSourcesOf(other, doc));
  const likenesses: ((of: AgentDoc, source: ProposalSource) => string)[] = [
    (_, { link }) => link,
    (of, { id }) => entryOf(of, id).entry?.offerings?.toSorted().join() ?? '',
    () => '',
  ];
  for (const likeness of likenesses) {
    const waiting = Map.groupBy(unpaired, (source) => likeness(other, source));
    for (const [own, paired] of pairs) {
      const twin = paired ? undefined : waiting.get(likeness(doc, own))?.shift();
      if (twin && unpaired.delete(twin)) pairs.set(own, twin);
    }
  }
  return pairs;
}

/** Each clause is one statement. Gives each proposal that is compared, by the id of its source. */
export function pairTerms(doc: AgentDoc, root: Statement, other: AgentDoc): Map<string, Statement> {
  const bySource = new Map<string, Statement>();
  const pairs = pairUp(doc, other);
  const isOnlyOne = pairs.size === 1 && proposalSourcesOf(other, doc).length === 1;
  // Another assembler's section of this name is compared as it stands.
  if (doc.sections.terms && !doc.sections.terms.proposals) return bySource;

  const byLink = new Map<string, Statement>();
  for (const [{ id, link }, twin] of pairs) {
    const { index, entry } = entryOf(doc, id);
    // A document that was written without this section says nothing of the clauses either way.
    if (!entry || (twin && !entryOf(other, twin.id).entry)) continue;
    const { parts = [], ...whole } = statementTree(entry, `${PROPOSALS}/${index}`);
    const clauses = [...parts].filter(([name]) => name !== SHOWN_ON_OFFERINGS);
    if (!twin && clauses.every(([name]) => SEAT.has(name))) continue;
    const proposal = { ...whole, parts: new Map(clauses.map(([name, { at, value }]) => [name, { at, value }])) };
    bySource.set(id, proposal);
    byLink.set(twin && twin.link < link ? twin.link : link, proposal);
  }
  const [only] = isOnlyOne ? byLink.values() : [];
  root.parts?.set('terms', only ?? { at: '/sections/terms', value: {}, parts: byLink });
  return bySource;
}
