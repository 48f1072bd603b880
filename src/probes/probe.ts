// What every probe is given, and what it hands back.
import { hasPrivateQuery, publicAddress } from '../addresses/query.ts';
import type { Probe, Source } from '../document/evidence.ts';
import type { Note, Unread } from '../document/schema/agentdoc.ts';
import type { Secret } from '../net/echo.ts';
import { NetFailure } from '../net/failure.ts';
import type { Retrieved } from '../net/retrieve.ts';
import type { Fetched, Session } from '../net/session.ts';
import type { Progress } from '../runtime/progress.ts';
import { timestamp } from '../words/text.ts';
import { readGate } from './gate.ts';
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

export interface AskContext {
  session: Session;
  now: () => Date;
  report?: (progress: Progress) => void;
  /** The typed parameters that nothing in a document may repeat. */
  secrets?: Secret[];
}

export interface ProbeContext extends AskContext {
  probing: Probing;
  cooldown: ProbeCooldown;
  /** The card, or whatever stands in its place, and where it came from. A pasted card has no home. */
  main: Source;
  home?: URL;
}

export interface ProbeFindings {
  probe?: Probe;
  /** What it answered, where that is a source of its own. */
  answer?: Retrieved & { id: string; kind: string };
  unread?: Unread[];
  notes?: Note[];
  /** Why it was not sent, as the end of a sentence. `isMoot` says that there was no such endpoint to ask. */
  notSent?: { to: string; why: string; isMoot?: boolean };
}

export interface Prober {
  /** Whether this source calls for the probe. It is sent once, for the first source that does. */
  isCalledFor: (source: Source, context: ProbeContext) => boolean;
  send: (context: ProbeContext, calledBy: Source) => Promise<ProbeFindings>;
  /** What there is to say once every source is in and none has called for it. */
  ifNotCalledFor?: (sources: Source[], context: ProbeContext) => ProbeFindings;
  /**
   * Asks a typed address that has no card. The findings have an `answer` if it is an agent of this kind, and that
   * stands in for the card.
   */
  askAddress?: (context: AskContext, url: URL) => Promise<ProbeFindings>;
  /** What to tell a visitor who typed this address with probes off, and found no card. */
  ifAddressNotAsked?: (url: URL) => string | undefined;
}

export const isPrivate = (fetched: Fetched | undefined): boolean =>
  fetched instanceof NetFailure && fetched.kind === 'private';

export interface Question extends Pick<Probe, 'interface' | 'exchange'> {
  /** The id of the observation. */
  id: string;
  url: URL;
  /** What was asked, as it reads after "Asked <address>". */
  asked: string;
  /** The card whose word on credentials holds for this endpoint. */
  card?: Source;
}

export function recordProbe(
  { session, now, report, secrets = [] }: AskContext,
  { id, url, asked, card, ...names }: Question,
  [state, outcome, is_our_limit]: Outcome,
  fetched: Fetched,
): Probe {
  const request = {
    card,
    hadCredentials: session.sendsCredentialsTo(url),
    secrets: hasPrivateQuery(url) ? secrets : [],
  };
  const { saw, demanded, is_unguarded, ...gate } = readGate(fetched, state === 'confirmed', request, outcome);
  const address = publicAddress(url);
  report?.({ what: `Probe: ${names.exchange}`, url: address, ok: state === 'confirmed', outcome: saw });
  const is_inconclusive = (state !== 'confirmed' && !demanded) || undefined;
  const what = `Asked ${address} ${asked}. ${saw}`;
  return {
    ...names,
    url: address,
    state,
    observation: { id, at: timestamp(now()), what, demanded, is_unguarded, is_inconclusive, is_our_limit },
    ...gate,
  };
}
