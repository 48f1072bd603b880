// One of the two documents in a diff.
import { citationsOf } from '../document/citations.ts';
import { unwrapped } from '../document/recognise.ts';
import type { DocumentRecord } from '../document/record.ts';
import type { CitedAt } from '../document/schema/cited-at.ts';
import { keysOf } from '../json/pointer.ts';
import { asObject } from '../json/values.ts';
import { addLeftovers } from './leftovers.ts';
import { signaturesOf, type Statement, statementTree } from './meaning.ts';
import { spreadOverProposals } from './proposals.ts';
import { pairTerms } from './terms.ts';

export type Compared = Pick<DocumentRecord, 'doc' | 'original'> & Partial<Pick<DocumentRecord, 'id' | 'origin'>>;

export interface Side extends Compared {
  meaning: Statement;
  /** The sources behind the value at a pointer, whether in a section, left over, or a source's own entry. */
  cite: (at: string) => Omit<CitedAt, 'at'>[];
}

export type Sides = Record<'before' | 'after', Side>;

export function sideOf({ doc, original, id, origin }: Compared, { doc: other }: Compared): Side {
  // The original's sections are compared, so that a member which we do not know is compared too.
  const meaning = statementTree(asObject(unwrapped(original).sections), '/sections');
  // It only sums up the offerings' own scopes.
  meaning.parts?.get('sells')?.parts?.delete('scopes');
  spreadOverProposals(doc, meaning, other);
  addLeftovers(doc, meaning, other, pairTerms(doc, meaning, other));
  meaning.parts?.set('signature', signaturesOf(doc));

  function cite(at: string): ReturnType<Side['cite']> {
    const [list, position] = keysOf(at);
    if (list === 'sources') return [{ source: doc.sources[Number(position)]?.id }];
    if (list === 'passages') {
      const { source, pointer } = doc.passages[Number(position)] ?? {};
      return [{ source, pointer }];
    }
    if (list !== 'also_stated') return citationsOf(doc)(at);
    const { source, pointer, signed } = doc.also_stated[Number(position)] ?? {};
    return [{ source, pointer, signed }];
  }
  return { doc, original, id, origin, meaning, cite };
}
