import type { Claim } from './claim.ts';
import { type Parts, reference, word } from './draft.ts';
import type { State } from './evidence.ts';
import type { Checkable } from './schema/section-parts.ts';

/** A member's state, with when it was checked and by which source. */
export function settled(state: State, at: Claim<string>): Parts<Checkable> {
  const by = reference(at.source);
  if (state === 'declared') return { state: word(state), observed_by: by };
  return state === 'failed'
    ? { state: word(state), failed_at: at, failed_by: by }
    : { state: word(state), confirmed_at: at, confirmed_by: by };
}
