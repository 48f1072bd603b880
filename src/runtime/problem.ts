// This folder holds what every other part needs: the errors that users read, the limits, and small helpers.
import type { JsonObject } from '../json/values.ts';

/** The closed set of error codes, each with its HTTP status and title. */
export const PROBLEMS = {
  bad_request: [400, 'The request is not as this route expects'],
  bad_address: [400, 'That is not an address we can fetch'],
  cross_site: [403, 'That request came from another site'],
  not_found: [404, 'There is nothing here'],
  wrong_method: [405, 'That method is not allowed here'],
  removed: [410, 'This document was removed'],
  body_too_large: [413, 'That is too large to accept'],
  unsupported_encoding: [415, 'That compression is not accepted'],
  private_address: [422, 'That address is private'],
  no_card: [422, 'No agent card was found'],
  not_json: [422, 'That is not JSON'],
  unrecognised: [422, 'That is not a document we can read'],
  over_limit: [422, 'That is past a limit'],
  holds_secret: [422, 'That holds a secret'],
  rate_limited: [429, 'Too many requests'],
  internal: [500, 'Something went wrong on our side'],
  busy: [503, 'This site is busy'],
  proxy_failed: [503, 'This site cannot get through its proxy'],
  store_unavailable: [503, 'This site cannot use its store just now'],
} as const;

export type ProblemCode = keyof typeof PROBLEMS;

/** One address that discovery tried, and what it answered in plain words. */
export type Attempt = { url: string; answer: string };

interface Particulars extends JsonObject {
  tried?: Attempt[];
  retry_after?: number;
  allow?: string;
  /** A limit of ours ended the search for a card, so this says nothing of the agent. */
  is_our_limit?: true;
  /** The store has room for everything but pasted and ready-made documents. */
  is_pasted_full?: true;
}

/** An error that a user is meant to read: its message names the cause and the remedy. */
export class Problem extends Error {
  override readonly name = 'Problem';
  readonly code: ProblemCode;
  readonly particulars: Particulars;

  constructor(code: ProblemCode, detail: string, particulars: Particulars = {}, options?: ErrorOptions) {
    super(detail, options);
    this.code = code;
    this.particulars = particulars;
  }

  get status(): number {
    return PROBLEMS[this.code][0];
  }

  get title(): string {
    return PROBLEMS[this.code][1];
  }

  get headers(): Record<string, string> {
    const { retry_after: seconds, allow } = this.particulars;
    return { ...(seconds !== undefined && { 'retry-after': String(seconds) }), ...(allow !== undefined && { allow }) };
  }

  /** RFC 9457. */
  toJSON(): JsonObject {
    const { title, status, code, message: detail } = this;
    return { type: `/docs/api#errors`, title, status, code, detail, ...this.particulars };
  }
}

export const isProblem = (error: unknown): error is Problem => error instanceof Problem;

export const asProblem = (error: unknown): Problem =>
  isProblem(error)
    ? error
    : new Problem('internal', 'The fault is ours, and it has been logged. Try again shortly.', {}, { cause: error });
