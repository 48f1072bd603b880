// What third parties have published. It is carried and attributed, and no score is copied (§9.5).
import type { Cursor } from '../../document/claim.ts';
import { reference, word } from '../../document/draft.ts';
import { KINDS } from '../../document/evidence.ts';
import { paramsOf } from '../a2a/extensions.ts';
import type { Dialect } from '../format.ts';

const REPUTATION_EXTENSION = 'https://agentreputations.com/extensions/a2a-reputation/v1';

export const bureausOf = (card: Cursor): Cursor[] =>
  paramsOf(card, REPUTATION_EXTENSION).flatMap((params) => params.get('bureaus').items());

/** The card says where reports on it are kept. */
export const reputationPointer: Dialect = {
  reads: KINDS.card,
  claims: (card) => ({
    standing: {
      entries: bureausOf(card).map((entry) => {
        const by = entry.get('bureau').text();
        return (
          by && {
            kind: word('bureau'),
            by,
            about: entry.get('subject').text(),
            as_of: entry.get('as_of').text(),
            record: reference(card.source),
          }
        );
      }),
    },
  }),
};

export const reputationReport: Dialect = {
  reads: KINDS.report,
  claims(envelope) {
    const report = envelope.get('report');
    const entry = {
      kind: word('reputation-report'),
      by: report.get('bureau').text(),
      about: report.get('subject').text(),
      as_of: report.get('issued_at').text(),
      expires_at: report.get('expires_at').text(),
      record: reference(envelope.source),
    };
    return { standing: { entries: [entry] } };
  },
};

export const evaluationRecord: Dialect = {
  reads: KINDS.evaluation,
  claims(record) {
    const entry = {
      kind: word('eval-record'),
      by: record.get('by').text(),
      as_of: record.get('produced_at').text(),
      conforms: record.get('conforms').boolean(),
      record: reference(record.source),
    };
    return { standing: { entries: [entry] } };
  },
};
