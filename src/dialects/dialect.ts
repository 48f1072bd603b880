import type { Cursor } from '../model/claim.ts';
import type { Claims } from '../model/draft.ts';

/** How to read one source format. Several dialects may read one kind of source. */
export interface Dialect {
  reads: string;
  claims: (root: Cursor) => Claims;
}
