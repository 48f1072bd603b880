// The requests of one assembly, which share one budget.
import { webUrl } from '../addresses/web-address.ts';
import { getOrMake } from '../runtime/get-or-make.ts';
import { ASSEMBLY_LIMIT, MAX_REDIRECTS, sizeInWords, SOURCE_LIMIT } from '../runtime/limits.ts';
import { asFailure, NetFailure } from './failure.ts';
import type { Net } from './net.ts';
import type { HttpReply, HttpRequest } from './transport.ts';

export interface Ask extends Partial<Omit<HttpRequest, 'url'>> {
  maxBytes?: number;
  /** How long the other side gets before it has failed to answer. */
  seconds?: number;
  /** For a probe: follow only a same-origin 307 or 308, and hand back any other redirect. */
  stayOnOrigin?: boolean;
  /** Asked before each request that would be sent, redirects included. It may throw a `NetFailure` to hold it back. */
  beforeSending?: (url: URL) => void;
}

/** `url` is where it finally came from, and `redirects` each address that it was sent on to. */
export type Reply = HttpReply & { url: URL; redirects: URL[] };
export type Fetched = Reply | NetFailure;

/** An origin that the machine's own user typed: it may be private, and it alone gets their headers. */
export interface Trust {
  origin: string;
  headers: Record<string, string>;
}

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** Leaves time to assemble and store within the limit. */
const FETCHING_MS = ASSEMBLY_LIMIT.seconds * 1000 - 400;

const spent = (limit: string) => new NetFailure('budget', `The assembly reached its limit of ${limit}.`);
const outOfTime = () => spent(`${ASSEMBLY_LIMIT.seconds} seconds`);

export class Session {
  readonly #net: Net;
  readonly #trust: Trust | undefined;
  readonly #deadline = performance.now() + FETCHING_MS;
  readonly #answers = new Map<string, Promise<HttpReply>>();
  #requests = 0;
  #bytes = 0;

  constructor(net: Net, trust?: Trust) {
    this.#net = net;
    this.#trust = trust;
  }

  /** Never throws: a failure is an answer like any other. */
  fetch(url: URL, ask: Ask = {}): Promise<Fetched> {
    return this.#follow(url, ask, (next) => this.#once(next, ask));
  }

  /** A GET that is sent once, however many sources link or redirect to the address. The first to ask chooses how. */
  get(url: URL, ask: Omit<Ask, 'method' | 'body'> = {}): Promise<Fetched> {
    return this.#follow(url, ask, (next) => getOrMake(this.#answers, next.href, () => this.#once(next, ask)));
  }

  async txt(name: string): Promise<string[] | NetFailure> {
    let timer: NodeJS.Timeout | undefined;
    try {
      const remaining = this.#startRequest();
      const late = new Promise<NetFailure>((resolve) => (timer = setTimeout(() => resolve(outOfTime()), remaining)));
      return await Promise.race([this.#net.txt(name), late]);
    } catch (error) {
      return asFailure(error);
    } finally {
      clearTimeout(timer);
    }
  }

  /** Counts a request, and returns the milliseconds left. */
  #startRequest(): number {
    if (++this.#requests > ASSEMBLY_LIMIT.requests) throw spent(`${ASSEMBLY_LIMIT.requests} requests`);
    const remaining = this.#deadline - performance.now();
    if (remaining <= 0) throw outOfTime();
    return remaining;
  }

  async #follow(first: URL, ask: Ask, request: (url: URL) => Promise<HttpReply>): Promise<Fetched> {
    const redirects: URL[] = [];
    try {
      for (let url = first; redirects.length <= MAX_REDIRECTS; redirects.push(url)) {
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
  #once(url: URL, ask: Ask): Promise<HttpReply> {
    ask.beforeSending?.(url);
    return this.#send(url, ask);
  }

  async #send(
    url: URL,
    { method = 'GET', headers, body, maxBytes = SOURCE_LIMIT.bytes, seconds = 8 }: Ask,
  ): Promise<HttpReply> {
    if (url.username || url.password)
      throw new NetFailure('unacceptable', 'Its address holds a user name or password.');
    const remaining = this.#startRequest();
    const silent = () => new NetFailure('no_answer', `It did not answer within ${seconds} seconds.`);
    const bounds = {
      maxBytes,
      milliseconds: Math.min(remaining, seconds * 1000),
      late: remaining < seconds * 1000 ? outOfTime : silent,
    };
    const trust = url.origin === this.#trust?.origin ? this.#trust : undefined;
    const reply = await this.#net.send(
      { url, method, body, headers: { ...headers, ...trust?.headers } },
      bounds,
      !!trust,
    );
    // Only an AgentDoc is let past a source's limit, and it is not assembled from.
    const counted = Math.min(reply.bytes.length, SOURCE_LIMIT.bytes);
    if (this.#bytes + counted > ASSEMBLY_LIMIT.bytes) throw spent(sizeInWords(ASSEMBLY_LIMIT.bytes));
    this.#bytes += counted;
    return reply;
  }
}
