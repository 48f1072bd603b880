// How an agent treats a caller's data: a Descriptor's data-use declaration (§6.9), or the same clause in terms.
import type { Cursor } from '../../document/claim.ts';
import { type Parts, textsOf } from '../../document/draft.ts';
import { KINDS } from '../../document/evidence.ts';
import type { HandlingTerms } from '../../document/schema/section-parts.ts';
import { isObject, type Json } from '../../json/values.ts';
import { gradeOf } from '../descriptor/artifacts.ts';
import type { Dialect } from '../format.ts';

const MEMORY = ['remembers-across-jobs', 'starts-clean-each-job'] as const;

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

const declarationIn = (root: Cursor) => (root.get('data_use').exists ? root.get('data_use') : root);

const WELL_FORMED: Record<string, (value: Json) => boolean> = {
  promises: (value) => isObject(value) && Object.values(value).every((one) => typeof one === 'boolean'),
  retention: (value) => isObject(value) && Number.isInteger(value.max_days) && Number(value.max_days) >= 0,
  processors: (value) => Array.isArray(value) && value.every(isObject),
  processed_in: (value) => Array.isArray(value) && value.every((one) => typeof one === 'string'),
  memory: (value) => MEMORY.some((known) => known === value),
};

/** One unreadable part discards the whole declaration, since the rest might flatter. */
export function faultInDataUse(root: Cursor): string | undefined {
  const parts = Object.entries(WELL_FORMED).filter(([name]) => declarationIn(root).get(name).exists);
  if (parts.length === 0) return 'It is not a data-use declaration.';
  const [name] = parts.find(([part, isSound]) => !isSound(declarationIn(root).get(part).value ?? null)) ?? [];
  return name && `Its "${name}" is malformed, which voids the whole declaration.`;
}

export const dataUse: Dialect = {
  reads: KINDS.dataUse,
  claims(root) {
    const declaration = declarationIn(root);
    const memory = declaration.get('memory').oneOf(MEMORY);
    const learns = declaration.get('learns_from', 'memory_pool').oneOf(['each-caller', 'every-caller']);
    return {
      handling: {
        ...readHandling(declaration),
        memory,
        learns_from: memory?.value === 'remembers-across-jobs' ? learns : undefined,
      },
    };
  },
};
