// One JSON document from the web, or in plain words why not.
import { type Parsed, parseJson } from '../json/parse.ts';
import { countValues } from '../json/values.ts';
import { type SizeLimit, SOURCE_LIMIT } from '../runtime/limits.ts';
import { isProblem } from '../runtime/problem.ts';
import { type FailureKind, NetFailure } from './failure.ts';
import type { Fetched, Session } from './session.ts';

export interface Retrieved {
  /** Where it finally came from. */
  url: URL;
  bytes: Uint8Array;
  parsed: Parsed;
  at: Date;
}

export interface Miss {
  why: string;
  /**
   * `absent`: nothing of the kind is published there. `broken`: something is, and it cannot be read.
   * `echo`: it repeats a secret from the address.
   */
  cause: FailureKind | 'absent' | 'gated' | 'broken' | 'server' | 'echo';
  /** The server itself said that there is nothing there. */
  isNotFound?: true;
}

export const isMiss = (result: object): result is Miss => 'why' in result;

export function describeStatus(status: number): Miss {
  if (status === 401 || status === 403) return { cause: 'gated', why: `It needs credentials (HTTP ${status}).` };
  if (status === 402) return { cause: 'gated', why: 'It asks for payment (HTTP 402).' };
  if (status === 404 || status === 410)
    return { cause: 'absent', why: `There is nothing there (HTTP ${status}).`, isNotFound: true };
  if (status === 429) return { cause: 'server', why: 'It asked us to slow down (HTTP 429).' };
  if (status >= 500 || status === 408) return { cause: 'server', why: `Its server failed (HTTP ${status}).` };
  return { cause: 'absent', why: status === 405 ? 'It refused the method (HTTP 405).' : `It answered HTTP ${status}.` };
}

const opening = (bytes: Uint8Array) => new TextDecoder().decode(bytes.subarray(0, 256)).trimStart();
export const isWebPage = (bytes: Uint8Array): boolean => opening(bytes).startsWith('<');

export const startsAsHtml = (bytes: Uint8Array): boolean => /^<(?:!doctype html|html)\b/i.test(opening(bytes));

/** Plain HTTP will do only for an agent that is itself served that way. */
export const isSecureFor = (home: URL | undefined, { protocol }: URL): boolean =>
  protocol === 'https:' || home?.protocol === 'http:';

export const insecure = (): NetFailure =>
  new NetFailure('unacceptable', 'It is not served over https, so anyone on the way could change it.');

export const missOf = ({ kind, message }: NetFailure): Miss => ({ cause: kind, why: message });

export function readFetched(
  fetched: Fetched,
  now: Date,
  limitFor: (bytes: Uint8Array) => SizeLimit = () => SOURCE_LIMIT,
): Retrieved | Miss {
  if (fetched instanceof NetFailure) return missOf(fetched);
  const { status, url, bytes, at = now } = fetched;
  if (status < 200 || status > 299) return describeStatus(status);
  if (isWebPage(bytes)) return { cause: 'absent', why: 'It is a web page, not JSON.' };
  try {
    return { url, bytes, parsed: parseJson(bytes, limitFor(bytes)), at };
  } catch (error) {
    if (!isProblem(error)) throw error;
    if (error.code === 'over_limit') return { cause: 'over_limit', why: error.message };
    // UTF-16 puts a byte order mark or a zero before the first bracket.
    const isMeantAsJson = /^[\0\ufffd]{0,3}[[{]/.test(opening(bytes));
    return { cause: isMeantAsJson ? 'broken' : 'absent', why: error.message };
  }
}

/** The same result, unless its assembly has no room left for its values. */
export function withinBudget(session: Session, read: Retrieved | Miss): Retrieved | Miss {
  const failure = isMiss(read) ? undefined : session.keep(countValues(read.parsed.value));
  return failure ? missOf(failure) : read;
}

/** An optional well-known file that is not there is silence. Many hosts answer 403 for what they lack. */
export const isSilence = ({ cause }: Miss): boolean => cause === 'absent' || cause === 'gated';

/** Whether the cause is ours or a visitor's, and nothing that the other side did. */
export const isOurLimit = ({ cause }: Miss): boolean => ['budget', 'throttled', 'proxy', 'not_asked'].includes(cause);
