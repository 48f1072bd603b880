import { a2aCard } from './a2a/card.ts';
import { dataUse } from './data-use.ts';
import { descriptor } from './descriptor.ts';
import type { Dialect } from './dialect.ts';
import { eidos } from './eidos.ts';
import { lake } from './lake.ts';
import { evaluationRecord, reputationPointer, reputationReport } from './records.ts';
import { samples } from './samples.ts';
import { terms } from './terms.ts';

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
