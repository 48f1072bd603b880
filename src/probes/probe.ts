// What every probe is given, and what it hands back.
import { publicAddress } from '../addresses/query.ts';
import type { Evidence, Probe, Source } from '../document/evidence.ts';
import { NetFailure } from '../net/failure.ts';
import type { Fetched, Session } from '../net/session.ts';
import type { Progress } from '../runtime/progress.ts';
import { timestamp } from '../words/text.ts';
import type { Outcome } from './outcome.ts';

/** `task` leaves out `free`, which may cost the agent a model call. */
export type Probing = 'both' | 'task' | 'none';

/** Remembers, across requests and instances, when each endpoint was last asked `free`. */
export interface ProbeCooldown {
  /** True for one caller only, until the entry expires. */
  reserve(key: string, until: Date, now: Date): Promise<boolean>;
  record(key: string, value: string): Promise<void>;
  recall(key: string, now: Date): Promise<string | undefined>;
}

export interface ProbeContext {
  session: Session;
  now: () => Date;
  report?: (progress: Progress) => void;
  probing: Probing;
  cooldown: ProbeCooldown;
  /** The card, or whatever stands in its place, and where it came from. A pasted card has no home. */
  main: Source;
  home?: URL;
}

export type ProbeFindings = Partial<Pick<Evidence, 'probes' | 'notes'>>;

export interface Prober {
  /** Whether this source calls for the probe. It is sent once, however many sources do. */
  isCalledFor: (source: Source, context: ProbeContext) => boolean;
  send: (context: ProbeContext) => Promise<ProbeFindings>;
}

export const notProbed = (text: string, isChosen = false): ProbeFindings => ({
  notes: [{ code: 'not-probed', section: 'asked', text, turned_off: isChosen ? 'probe' : undefined }],
});

export const isPrivate = (fetched: Fetched): boolean => fetched instanceof NetFailure && fetched.kind === 'private';

export interface Question extends Pick<Probe, 'interface' | 'exchange'> {
  /** The id of the observation. */
  id: string;
  url: URL;
  /** What was asked, as it reads after "Asked <address>". */
  asked: string;
}

export function recordProbe(
  { now, report }: ProbeContext,
  { id, url, asked, ...names }: Question,
  [state, saw, is_our_limit]: Outcome,
): Probe {
  report?.({ what: `Probe: ${names.exchange}`, url: publicAddress(url), ok: state === 'confirmed', outcome: saw });
  return {
    ...names,
    state,
    observation: { id, at: timestamp(now()), what: `Asked ${publicAddress(url)} ${asked}. ${saw}`, is_our_limit },
  };
}
