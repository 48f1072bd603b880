// Where proposals disagree on handling, a member moves to `by_terms`. That move withdraws nothing.
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import { sourceKindOf } from '../formats/index.ts';
import { ASSEMBLY_LIMIT } from '../runtime/limits.ts';
import { partAt, type Statement, statementTree } from './meaning.ts';

const BY_TERMS = '/sections/handling/by_terms';
const byTermsOf = (doc: AgentDoc) => doc.sections.handling?.by_terms ?? [];

export interface ProposalSource {
  id: string;
  link: string;
}

/** The proposals that one document used, less those that the other could not read at all. */
export function proposalSourcesOf(doc: AgentDoc, other: AgentDoc): ProposalSource[] {
  const unreadThere = new Set(other.unread.flatMap(({ url, parts }) => (parts ? [] : [url])));
  return doc.sources
    .filter(({ kind, not_used }) => sourceKindOf(kind)?.offerings === 'sets-terms' && !not_used)
    .map(({ id, url, requested_url }) => ({ id, link: requested_url ?? url ?? id }))
    .filter(({ link }) => !unreadThere.has(link))
    .slice(0, ASSEMBLY_LIMIT.requests);
}

/** Sets out each member that is disputed in either document proposal by proposal, so that like is compared with like. */
export function spreadOverProposals(doc: AgentDoc, root: Statement, other: AgentDoc): void {
  const disputed = new Set([...byTermsOf(doc), ...byTermsOf(other)].flatMap((entry) => Object.keys(entry)));
  if (disputed.size === 0) return;
  const handling = partAt(root, 'handling')?.parts ?? new Map<string, Statement>();
  root.parts?.set('handling', { at: '/sections/handling', value: {}, parts: handling });
  handling.delete('by_terms');

  const entries = new Map(
    byTermsOf(doc).map((entry, index) => [entry.terms, statementTree(entry, `${BY_TERMS}/${index}`)]),
  );
  const proposals = proposalSourcesOf(doc, other);

  for (const member of [...disputed].filter((key) => key !== 'terms' && key !== 'offerings')) {
    const parts = new Map<string, Statement>();
    for (const { id, link } of proposals) {
      const said = partAt(entries.get(id), member) ?? handling.get(member);
      if (said) parts.set(link, said);
    }
    handling.set(member, { at: BY_TERMS, value: {}, parts });
  }
}
