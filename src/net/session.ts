// The requests of one assembly, which share one budget.
import { hasPrivateQuery } from '../addresses/query.ts';
import { webUrl } from '../addresses/web-address.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import { MAX_REDIRECTS, SOURCE_LIMIT } from '../runtime/limits.ts';
import { Budget, outOfTime, type Room } from './budget.ts';
import { asFailure, NetFailure, orLate } from './failure.ts';
import type { CachedReply, HttpCache, Reuse } from './http-cache.ts';
import type { Net } from './net.ts';
import { type Bounds, tooLarge } from './send.ts';
import type { HttpReply, HttpRequest } from './transport.ts';

export interface Ask
  extends Partial<Omit<HttpRequest, 'url'>>, Partial<Pick<Bounds, 'maxBytes' | 'isUnwanted' | 'isLastWanted'>> {
  /** How long the other side gets before it has failed to answer. */
  seconds?: number;
  /** For a probe: follow only a same-origin 307 or 308, and hand back any other redirect. */
  stayOnOrigin?: boolean;
  /** Asked before each request that would be sent, redirects included. It may throw a `NetFailure` to hold it back. */
  beforeSending?: (url: URL) => void;
  /** The same, but for every address on the way, even one whose answer is already known. */
  beforeVisiting?: (url: URL) => Promise<void>;
  reuse?: Reuse;
  /** It reads the agent's site, which must not use up what the card and its signed sources need. */
  isForSite?: boolean;
}

/** `url` is where it finally came from, and `redirects` each address that it was sent on to. */
export type Reply = CachedReply & { url: URL; redirects: URL[] };
export type Fetched = Reply | NetFailure;

/** An origin that the machine's own user typed: it may be private, and it alone gets their headers. */
export interface Trust {
  origin: string;
  headers: Record<string, string>;
}

interface SessionOptions {
  cache: HttpCache;
  trust?: Trust;
  /** Every address is asked, whatever it answered before. */
  isFresh?: boolean;
  room?: Room;
  /** Asked before each request that leaves. It throws a `NetFailure` to hold it back. */
  admit?: (url: URL) => void;
}

const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export class Session {
  readonly #net: Net;
  readonly #options: SessionOptions;
  readonly #budget: Budget;
  readonly #answers = new Map<string, Promise<CachedReply>>();

  constructor(net: Net, options: SessionOptions) {
    this.#net = net;
    this.#options = options;
    this.#budget = new Budget(options.room);
  }

  get millisecondsLeft(): number {
    return this.#budget.millisecondsLeft;
  }

  /** Never throws: a failure is an answer like any other. */
  fetch(url: URL, ask: Ask = {}): Promise<Fetched> {
    return this.#follow(url, ask, (next) => this.#once(next, ask, false));
  }

  /** A GET that is sent once, however many sources link or redirect to the address. The first to ask chooses how. */
  get(url: URL, given: Omit<Ask, 'method' | 'body'> = {}): Promise<Fetched> {
    // Nothing reads the body of a redirect or of an error.
    const ask = { isUnwanted: (status: number) => status >= 300, ...given };
    // A redirect may carry a secret from the query string into a path.
    const mayKeep = (next: URL) => !hasPrivateQuery(url) && !hasPrivateQuery(next) && !this.#trustIn(next);
    return this.#follow(url, ask, (next) =>
      getOrMake(this.#answers, `${next.href} ${ask.headers?.accept ?? ''}`, () => this.#once(next, ask, mayKeep(next))),
    );
  }

  /** Counts what a body was parsed into. If this gives a failure, the caller must let go of it. */
  keep(values: number): NetFailure | undefined {
    try {
      this.#budget.keep(values);
      return undefined;
    } catch (error) {
      return asFailure(error);
    }
  }

  async txt(name: string): Promise<string[] | NetFailure> {
    try {
      this.#budget.startRequest();
      return await orLate(this.#net.txt(name), this.millisecondsLeft, outOfTime);
    } catch (error) {
      return asFailure(error);
    }
  }

  /** Whether a request to this address carries anything that may be a credential. */
  sendsCredentialsTo(url: URL): boolean {
    return hasPrivateQuery(url) || Object.keys(this.#trustIn(url)?.headers ?? {}).length > 0;
  }

  #trustIn({ origin }: URL): Trust | undefined {
    return origin === this.#options.trust?.origin ? this.#options.trust : undefined;
  }

  async #follow(first: URL, ask: Ask, request: (url: URL) => Promise<CachedReply>): Promise<Fetched> {
    const redirects: URL[] = [];
    try {
      for (let url = first; redirects.length <= MAX_REDIRECTS; redirects.push(url)) {
        if (ask.beforeVisiting) await ask.beforeVisiting(url);
        const reply = { ...(await request(url)), url, redirects };
        const { location } = reply.headers;
        if (!REDIRECTS.has(reply.status) || location === undefined) return reply;
        const next = webUrl(URL.parse(location, url.href)?.href);
        if (ask.stayOnOrigin && (reply.status < 307 || next?.origin !== url.origin)) return reply;
        if (!next) throw new NetFailure('unacceptable', 'It redirects to something that is not a web address.');
        url = next;
      }
      throw new NetFailure('over_limit', `It is past the limit on redirects, which is ${MAX_REDIRECTS}.`);
    } catch (error) {
      const { kind, message } = asFailure(error);
      return new NetFailure(kind, message, redirects);
    }
  }

  /** What `beforeSending` throws is not remembered as the address's answer, since another caller may still ask. */
  #once(url: URL, ask: Ask, mayKeep: boolean): Promise<CachedReply> {
    ask.beforeSending?.(url);
    const { headers, reuse, isForSite, isUnwanted, maxBytes = SOURCE_LIMIT.bytes } = ask;
    const { cache, isFresh } = this.#options;
    const send = (conditions?: Record<string, string>) =>
      this.#send(url, { ...ask, maxBytes, headers: { ...headers, ...conditions } });
    return (mayKeep ? cache({ url, headers, reuse, isFresh, isUnwanted }, send) : send()).then((reply) => {
      // It may have been kept for a caller with a larger limit.
      if (reply.bytes.length > maxBytes) throw tooLarge(maxBytes);
      this.#budget.hold(reply.bytes, isForSite);
      return reply;
    });
  }

  async #send(url: URL, ask: Ask & Pick<Bounds, 'maxBytes'>): Promise<HttpReply> {
    const { method = 'GET', headers, body, maxBytes, isUnwanted, isLastWanted, isForSite, seconds = 8 } = ask;
    if (url.username || url.password)
      throw new NetFailure('unacceptable', 'Its address holds a user name or password.');
    this.#budget.startRequest(isForSite);
    this.#options.admit?.(url);
    const remaining = this.millisecondsLeft;
    const silent = () => new NetFailure('no_answer', `It did not answer within ${seconds} seconds.`);
    const bounds = {
      maxBytes,
      isUnwanted,
      isLastWanted,
      milliseconds: Math.min(remaining, seconds * 1000),
      late: remaining < seconds * 1000 ? outOfTime : silent,
      count: (length: number) => this.#budget.download(length, isForSite),
    };
    const trust = this.#trustIn(url);
    const request = { url, method, body, headers: { ...headers, ...trust?.headers } };
    return this.#net.send(request, bounds, { isTrusted: trust !== undefined });
  }
}
