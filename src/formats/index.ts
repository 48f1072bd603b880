import { a2aCard } from './a2a/claims.ts';
import { dataUse } from './data-use/index.ts';
import { descriptor } from './descriptor/claims.ts';
import { eidos } from './eidos/index.ts';
import type { Dialect } from './format.ts';
import { lake } from './lake/identity.ts';
import { evaluationRecord, reputationPointer, reputationReport } from './reputation/index.ts';
import { terms } from './terms/claims.ts';
import { samples } from './work-samples/index.ts';

/** Where two speak to one member, the earlier stands. */
export const DIALECTS: Dialect[] = [
  descriptor,
  a2aCard,
  eidos,
  lake,
  terms,
  dataUse,
  samples,
  reputationPointer,
  reputationReport,
  evaluationRecord,
];
