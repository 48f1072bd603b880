// What a probe's answer shows, in a state and a sentence.
import type { State } from '../document/evidence.ts';
import { parseIfJson } from '../json/parse.ts';
import { asObject, type JsonObject } from '../json/values.ts';
import { NetFailure } from '../net/failure.ts';
import { describeStatus, isOurLimit } from '../net/retrieve.ts';
import type { Fetched, Reply } from '../net/session.ts';

export type Outcome = [state: State, saw: string, is_our_limit?: true];

/** With these, the agent's gate has answered, and the agent has not. */
export const GATED = [401, 402, 403, 429];

export const bodyOf = ({ bytes }: Reply): JsonObject => asObject(parseIfJson(bytes)?.value);

/** What every probe makes of an answer before reading it. Our own limits are never held against the agent. */
export function beforeReading(fetched: Fetched): Outcome | Reply {
  if (fetched instanceof NetFailure)
    return [
      fetched.kind === 'no_answer' ? 'failed' : 'declared',
      fetched.message,
      isOurLimit({ cause: fetched.kind, why: fetched.message }) || undefined,
    ];
  const { status } = fetched;
  if (status >= 500) return ['failed', describeStatus(status).why];
  if (GATED.includes(status)) return ['declared', describeStatus(status).why];
  if (status >= 300 && status < 400)
    return ['declared', `It redirects (HTTP ${status}), and a probe does not follow that.`];
  return fetched;
}

export function otherAnswer({ status }: Reply, body: JsonObject): string {
  const { code } = asObject(body.error);
  return typeof code === 'number' ? `It answered with error ${code}` : `It answered HTTP ${status}`;
}
