// Where proposals disagree on handling, a member moves to `by_terms`. That move withdraws nothing.
import { KINDS } from '../document/evidence.ts';
import { valueAt } from '../json/pointer.ts';
import { asText, type JsonObject, objectsIn } from '../json/values.ts';
import { ASSEMBLY_LIMIT } from '../runtime/limits.ts';
import { partAt, type Statement, statementTree } from './meaning.ts';

const BY_TERMS = '/sections/handling/by_terms';
const byTermsOf = (doc: JsonObject) => objectsIn(valueAt(doc, BY_TERMS));

/** Sets out each member that is disputed in either document proposal by proposal, so that like is compared with like. */
export function spreadOverProposals(doc: JsonObject, root: Statement, other: JsonObject): void {
  const disputed = new Set([...byTermsOf(doc), ...byTermsOf(other)].flatMap((entry) => Object.keys(entry)));
  if (disputed.size === 0) return;
  const handling = partAt(root, 'handling')?.parts ?? new Map<string, Statement>();
  root.parts?.set('handling', { at: '/sections/handling', value: {}, parts: handling });
  handling.delete('by_terms');

  const entries = new Map(
    byTermsOf(doc).map((entry, index) => [entry.terms, statementTree(entry, `${BY_TERMS}/${index}`)]),
  );
  const unreadThere = new Set(objectsIn(other.unread).map(({ url }) => url));
  const proposals = objectsIn(doc.sources)
    .filter(({ kind, not_used }) => kind === KINDS.terms && !not_used)
    .map(({ id, url, requested_url }) => ({ id, link: asText(requested_url ?? url ?? id) ?? '' }))
    .filter(({ link }) => !unreadThere.has(link))
    .slice(0, ASSEMBLY_LIMIT.requests);

  for (const member of [...disputed].filter((key) => key !== 'terms' && key !== 'offerings')) {
    const parts = new Map<string, Statement>();
    for (const { id, link } of proposals) {
      const said = partAt(entries.get(id), member) ?? handling.get(member);
      if (said) parts.set(link, said);
    }
    handling.set(member, { at: BY_TERMS, value: {}, parts });
  }
}
