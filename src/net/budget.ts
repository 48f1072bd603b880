// What one assembly may spend: requests, bytes and time.
import { digestOf } from '../crypto/canonical.ts';
import { ASSEMBLY_LIMIT, sizeInWords, SOURCE_LIMIT } from '../runtime/limits.ts';
import { numberInWords } from '../words/text.ts';
import { NetFailure } from './failure.ts';

/** Leaves time to assemble and store within the limit. */
const FETCHING_MS = ASSEMBLY_LIMIT.seconds * 1000 - 400;
/** What reading the site leaves unspent, for a probe or a signed source that is asked for late. */
const RESERVE = { requests: 4, bytes: SOURCE_LIMIT.bytes };
/** A smaller body is counted each time that it comes, which costs less than recognising it. */
const LARGE = 16 * 1024;

const spent = (limit: string) => new NetFailure('budget', `The assembly reached its limit of ${limit}.`);
export const outOfTime = (): NetFailure => spent(`${ASSEMBLY_LIMIT.seconds} seconds`);

function refusePast(bytes: number, isForSite: boolean): void {
  if (bytes > ASSEMBLY_LIMIT.bytes - (isForSite ? RESERVE.bytes : 0)) throw spent(sizeInWords(ASSEMBLY_LIMIT.bytes));
}

/** A parsed value takes about as much memory as this many fetched bytes do, once those have been decoded and read. */
const BYTES_FOR_A_VALUE = 32;

/** Hears how many bytes an assembly has fetched so far, and throws a `NetFailure` if there is no room for them. */
export type Room = (bytes: number) => void;

/** Each method throws a `NetFailure` once its limit is reached. */
export class Budget {
  readonly #deadline = performance.now() + FETCHING_MS;
  readonly #largeBodies = new Set<string>();
  #requests = 0;
  #downloaded = 0;
  #held = 0;
  #values = 0;
  readonly #room: Room | undefined;

  constructor(room?: Room) {
    this.#room = room;
  }

  get millisecondsLeft(): number {
    return this.#deadline - performance.now();
  }

  startRequest(isForSite = false): void {
    if (this.#requests >= ASSEMBLY_LIMIT.requests - (isForSite ? RESERVE.requests : 0))
      throw spent(`${ASSEMBLY_LIMIT.requests} requests`);
    if (this.millisecondsLeft <= 0) throw outOfTime();
    this.download(0, isForSite);
    this.#requests++;
  }

  /** Counts bytes as they arrive, whatever the status of their answer. */
  download(length: number, isForSite = false): void {
    refusePast((this.#downloaded += length), isForSite);
    this.#tellRoom();
  }

  /** Counts a body as it will be read: decompressed, or taken from memory. One that many addresses give counts once. */
  hold(bytes: Uint8Array, isForSite = false): void {
    const digest = bytes.length > LARGE ? digestOf(bytes) : undefined;
    if (digest && this.#largeBodies.has(digest)) return;
    refusePast(this.#held + bytes.length, isForSite);
    this.#held += bytes.length;
    this.#tellRoom();
    if (digest) this.#largeBodies.add(digest);
  }

  /** Counts the values or lines that a body was parsed into, since a few kilobytes can make a great many. */
  keep(values: number): void {
    if (this.#values + values > ASSEMBLY_LIMIT.values) throw spent(`${numberInWords(ASSEMBLY_LIMIT.values)} values`);
    this.#values += values;
    this.#tellRoom();
  }

  #tellRoom(): void {
    this.#room?.(Math.max(this.#downloaded, this.#held) + this.#values * BYTES_FOR_A_VALUE);
  }
}
