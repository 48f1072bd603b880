// Samples of past work, §7.7. Their receipts cannot be traced from outside, so each is only the publisher's statement.
import type { Cursor } from '../../document/claim.ts';
import { textsOf, word } from '../../document/draft.ts';
import { KINDS } from '../../document/evidence.ts';
import type { Dialect } from '../format.ts';

export const samplesIn = (root: Cursor): Cursor[] =>
  (Array.isArray(root.value) ? root : root.get('samples', 'entries'))
    .items()
    .filter((sample) => sample.get('offering').text());

export const samples: Dialect = {
  reads: KINDS.samples,
  claims: (root) => ({
    sells: {
      offerings: [...Map.groupBy(samplesIn(root), (sample) => sample.get('offering').value).values()].map((group) => ({
        id: group[0]?.get('offering').text(),
        samples: group.map((sample) => ({
          ...textsOf(sample, 'id', 'title', 'agent_version', 'made_at'),
          kind: word('stated'),
        })),
      })),
    },
  }),
};
