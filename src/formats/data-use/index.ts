// How an agent treats a caller's data: the data-use declaration that a Descriptor points at (§6.9).
import { Cursor } from '../../document/claim.ts';
import type { Claims } from '../../document/draft.ts';
import type { Source } from '../../document/evidence.ts';
import { DESCRIPTOR } from '../descriptor/binding-warnings.ts';
import { referenceIn } from '../descriptor/links.ts';
import type { Format } from '../format.ts';
import type { Report } from '../terms/clause.ts';
import { readHandling } from './handling.ts';

const MEMORY = ['remembers-across-jobs', 'starts-clean-each-job'] as const;

const declarationIn = (root: Cursor) => (root.get('data_use').exists ? root.get('data_use') : root);

const MEMBERS = ['promises', 'retention', 'processors', 'processed_in', 'memory'];

function readDataUse(root: Cursor, unread: Report): Claims {
  const declaration = declarationIn(root);
  const memory = declaration.get('memory').oneOf(MEMORY);
  const learns = declaration.get('learns_from', 'memory_pool').oneOf(['each-caller', 'every-caller']);
  const learns_from = memory?.value === 'remembers-across-jobs' ? learns : undefined;
  // §6.10: what is only declared is never shown as enforced.
  const shared = readHandling(declaration, unread, (clause) => clause.get('grade').oneOf(['recorded']));
  return { handling: { ...shared, memory, learns_from } };
}

/** §6.9: one unreadable part discards the whole declaration, since the rest might flatter. */
function whyUnreadable(source: Source): string | undefined {
  const root = Cursor.over(source);
  const declaration = declarationIn(root);
  if (!MEMBERS.some((name) => declaration.get(name).exists)) return 'It is not a data-use declaration.';
  const faults: string[] = [];
  const { handling } = readDataUse(root, ({ why }) => faults.push(why));
  if (declaration.get('memory').exists && !handling?.memory) faults.push(`Its "memory" is not ${MEMORY.join(' or ')}.`);
  return faults[0] && `${faults[0]} That voids the whole declaration.`;
}

const KIND = 'agentdoc:data-use';

export const dataUse: Format = {
  source: {
    kind: KIND,
    name: 'Data-use declaration',
    proves: "The operator's word on how data is used. It is unsigned, and can change without notice.",
    couldFill: ['handling'],
    whyUnreadable,
  },
  links: { [DESCRIPTOR]: referenceIn('handling_ref', 'data-use') },
  claims: { [KIND]: (root, { unread }) => readDataUse(root, unread) },
  advice: [
    [
      /^handling\.(memory|learns_from)/,
      'your data-use declaration',
      { memory: 'remembers-across-jobs', learns_from: 'each-caller' },
    ],
  ],
};
