// How an agent treats a caller's data: the data-use declaration that a Descriptor points at (§6.9).
import { Cursor } from '../../document/claim.ts';
import type { Claims } from '../../document/draft.ts';
import type { Source } from '../../document/evidence.ts';
import { isObject, type Json } from '../../json/values.ts';
import { DESCRIPTOR } from '../descriptor/binding-warnings.ts';
import { referenceIn } from '../descriptor/links.ts';
import type { Format } from '../format.ts';
import { readHandling } from './handling.ts';

const MEMORY = ['remembers-across-jobs', 'starts-clean-each-job'] as const;

const declarationIn = (root: Cursor) => (root.get('data_use').exists ? root.get('data_use') : root);

const WELL_FORMED: Record<string, (value: Json) => boolean> = {
  promises: (value) => isObject(value) && Object.values(value).every((one) => typeof one === 'boolean'),
  retention: (value) => isObject(value) && Number.isInteger(value.max_days) && Number(value.max_days) >= 0,
  processors: (value) => Array.isArray(value) && value.every(isObject),
  processed_in: (value) => Array.isArray(value) && value.every((one) => typeof one === 'string'),
  memory: (value) => MEMORY.some((known) => known === value),
};

/** One unreadable part discards the whole declaration, since the rest might flatter. */
function whyUnreadable(source: Source): string | undefined {
  const root = Cursor.over(source);
  const parts = Object.entries(WELL_FORMED).filter(([name]) => declarationIn(root).get(name).exists);
  if (parts.length === 0) return 'It is not a data-use declaration.';
  const [name] = parts.find(([part, isSound]) => !isSound(declarationIn(root).get(part).value ?? null)) ?? [];
  return name && `Its "${name}" is malformed, which voids the whole declaration.`;
}

function readDataUse(root: Cursor): Claims {
  const declaration = declarationIn(root);
  const memory = declaration.get('memory').oneOf(MEMORY);
  const learns = declaration.get('learns_from', 'memory_pool').oneOf(['each-caller', 'every-caller']);
  const learns_from = memory?.value === 'remembers-across-jobs' ? learns : undefined;
  return { handling: { ...readHandling(declaration), memory, learns_from } };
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
  claims: { [KIND]: readDataUse },
  advice: [
    [
      /^handling\.(memory|learns_from)/,
      "a data-use file, linked from the Descriptor's handling_ref",
      { memory: 'remembers-across-jobs', learns_from: 'each-caller' },
    ],
  ],
};
