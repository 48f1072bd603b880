// The members that a data-use declaration shares with the confidentiality clause of signed terms.
import type { Cursor } from '../../document/claim.ts';
import { type Parts, textsOf } from '../../document/draft.ts';
import type { HandlingTerms } from '../../document/schema/section-parts.ts';
import { gradeOf } from '../descriptor/artifacts.ts';

export function readHandling(clause: Cursor): Parts<HandlingTerms> {
  const [promises, retention, transport] = [clause.get('promises'), clause.get('retention'), clause.get('transport')];
  // Only `true` is a promise.
  const promised = (name: string) => promises.get(name).oneOf([true]);
  const made = {
    no_training: promised('no_training'),
    no_third_party_sharing: promised('no_third_party_sharing'),
    no_human_reading: promised('no_human_reading'),
  };
  const days = retention.get('max_days').number();
  const sealed = transport.get('sealed').boolean();
  return {
    processed_in: clause.get('processed_in').texts(),
    retention_max_days: days,
    retention_clause: days && { grade: gradeOf(retention) },
    processors:
      clause.get('processors').none() ??
      clause
        .get('processors')
        .items()
        .map((one) => ({
          ...textsOf(one, 'service', 'domain', 'purpose'),
          processed_in: one.get('processed_in').texts(),
        })),
    promises: Object.values(made).some(Boolean) ? { ...made, grade: gradeOf(promises) } : undefined,
    transport: sealed && { sealed, grade: gradeOf(transport) },
  };
}
