// What the specification itself says that a Descriptor means by leaving a member out, or by a word that we do not know.
import type { Restatement } from '../../document/restatement.ts';

/** §6.11: a reader takes a scope that it cannot read as the widest one. */
export const UNKNOWN_SCOPE: Restatement<'open-ended'>[] = [{ at: /\/\d+\/scope$/, key: 'scope', means: 'open-ended' }];

/** §7.7: an offering without `trial` offers none. */
export const TRIALS: Restatement<boolean>[] = [
  { at: /\/trial\/offered$/, key: 'trial', has: 'who', means: true },
  { at: /\/trial\/offered$/, lacks: 'trial', means: false },
];

export const ONLY_OWNER_SETS: Restatement<boolean>[] = [
  { at: /\/settings\/\d+\/job_may_set$/, lacks: 'job_may_set', means: false },
];

export const NO_SETTINGS: Restatement<never[]>[] = [{ at: /\/configs\/settings$/, lacks: 'run_config', means: [] }];
