// Samples of past work, §7.7. Their receipts cannot be traced from outside, so each is only the publisher's statement.
import { Cursor } from '../../document/claim.ts';
import { type Claims, textsOf, word } from '../../document/draft.ts';
import { DESCRIPTOR } from '../descriptor/binding-warnings.ts';
import { referenceIn } from '../descriptor/links.ts';
import type { Format } from '../format.ts';

const samplesIn = (root: Cursor): Cursor[] =>
  (Array.isArray(root.value) ? root : root.get('samples', 'entries'))
    .items()
    .filter((sample) => sample.get('offering').text());

const readSamples = (root: Cursor): Claims => ({
  sells: {
    offerings: [...Map.groupBy(samplesIn(root), (sample) => sample.get('offering').value).values()].map((group) => ({
      id: group[0]?.get('offering').text(),
      samples: group.map((sample) => ({
        ...textsOf(sample, 'id', 'title', 'agent_version', 'made_at'),
        kind: word('stated'),
      })),
    })),
  },
});

const KIND = 'agentdoc:samples';

export const workSamples: Format = {
  source: {
    kind: KIND,
    name: 'Samples',
    proves: 'Past work, as its publisher states it. Nothing here traces it to this agent.',
    couldFill: [],
    offerings: 'adds-detail',
    whyUnreadable: (source) =>
      samplesIn(Cursor.over(source)).length > 0 ? undefined : 'It lists no sample of an offering.',
  },
  links: { [DESCRIPTOR]: referenceIn('samples_ref', 'samples') },
  claims: { [KIND]: readSamples },
};
