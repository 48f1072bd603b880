// What `assemble` and `compare` share as a step in CI: requirements, and the changes that fail it.
import type { Change } from '../changes/change.ts';
import { Problem } from '../runtime/problem.ts';
import { type Judgement, RESULT_NAMES } from '../topics/requirements.ts';

export const judgementInWords = ({ rule, result, why }: Judgement): string =>
  `Required ${rule}: ${RESULT_NAMES[result].toLowerCase()}. ${why}`;

export interface AgainstOptions {
  against?: string;
  failOn?: 'any' | 'worse';
}

/** A guard with nothing to compare against would always pass. */
export function failingChanges({ against, failOn }: AgainstOptions): (changes: Change[]) => boolean {
  if (failOn && against === undefined)
    throw new Problem('bad_request', '--fail-on needs --against, which names the file to compare with.');
  return (changes) => changes.some(({ worse }) => worse === true || failOn !== 'worse');
}
