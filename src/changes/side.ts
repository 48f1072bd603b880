// One of the two documents in a diff.
import { type CitationIndex, indexCitations } from '../document/citations.ts';
import type { CitedAt } from '../document/schema/cited-at.ts';
import { valueAt } from '../json/pointer.ts';
import { asObject, asText, type JsonObject } from '../json/values.ts';
import { addLeftovers } from './leftovers.ts';
import { signaturesOf, type Statement, statementTree } from './meaning.ts';
import { spreadOverProposals } from './proposals.ts';

export interface Side {
  doc: JsonObject;
  meaning: Statement;
  /** The sources behind the value at a pointer, whether in a section, left over, or a source's own entry. */
  cite: (at: string) => Omit<CitedAt, 'at'>[];
}

export type Sides = Record<'before' | 'after', Side>;

export function sideOf(doc: JsonObject, other: JsonObject): Side {
  const meaning = statementTree(asObject(doc.sections), '/sections');
  // It only sums up the offerings' own scopes.
  meaning.parts?.get('sells')?.parts?.delete('scopes');
  spreadOverProposals(doc, meaning, other);
  addLeftovers(doc, meaning, other);
  meaning.parts?.set('signature', signaturesOf(doc));

  // Most diffs find nothing, and need no index.
  let index: CitationIndex | undefined;
  function cite(at: string): ReturnType<Side['cite']> {
    if (at.startsWith('/sources/')) return [{ source: asText(valueAt(doc, `${at}/id`)) }];
    if (!at.startsWith('/also_stated/')) return (index ??= indexCitations(doc))(at);
    const { source, pointer, signed } = asObject(valueAt(doc, at));
    return [{ source: asText(source), pointer: asText(pointer), signed: signed === true }];
  }
  return { doc, meaning, cite };
}
