// What a document says of handling may hold for the whole agent, or under some of its terms only.
import { type AgentDoc, hasNote } from '../document/schema/agentdoc.ts';
import type { HandlingTerms } from '../document/schema/section-parts.ts';
import { clipped } from '../words/text.ts';

export interface HandlingPlace {
  terms: HandlingTerms;
  at: string;
  /** The words to add to a value that does not hold for the whole agent. */
  scope: string;
}

export function handlingPlaces({ sections: { handling } }: AgentDoc): HandlingPlace[] {
  if (!handling) return [];
  const at = '/sections/handling';
  const partial = (handling.by_terms ?? []).map((terms, index) => ({
    terms,
    at: `${at}/by_terms/${index}`,
    scope: terms.offerings ? `, for ${clipped(terms.offerings.join(', '), 80)}` : ', under some terms',
  }));
  return [{ terms: handling, at, scope: '' }, ...partial];
}

/** Why what the terms say of one member may not hold for all of the agent's work. */
export function partialTerms(doc: AgentDoc, says: (terms: HandlingTerms) => unknown): string | false {
  const { by_terms = [] } = doc.sections.handling ?? {};
  const isSaid = (terms: HandlingTerms) => says(terms) !== undefined;
  const isPartial = hasNote(doc, 'terms-partial') || (by_terms.some(isSaid) && !by_terms.every(isSaid));
  return isPartial && 'it may not hold for every offering';
}
