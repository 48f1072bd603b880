import type { Cursor } from '../document/claim.ts';
import type { Claims } from '../document/draft.ts';

/** How to read one source format. Several dialects may read one kind of source. */
export interface Dialect {
  reads: string;
  claims: (root: Cursor) => Claims;
}
