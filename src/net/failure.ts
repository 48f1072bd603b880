export type FailureKind =
  /** The guard refused the address. */
  | 'private'
  /** The other side never gave a complete answer. */
  | 'no_answer'
  /** It answered in a way that we will not follow. */
  | 'unacceptable'
  | 'over_limit'
  /** Our own budget for the assembly ran out. */
  | 'budget'
  /** The caller held it back. */
  | 'not_asked'
  /** We have asked that site enough for now. */
  | 'throttled';

export class NetFailure extends Error {
  readonly kind: FailureKind;
  /** Where redirects had led by then. */
  readonly redirects: URL[];

  constructor(kind: FailureKind, why: string, redirects: URL[] = []) {
    super(why);
    this.kind = kind;
    this.redirects = redirects;
  }
}

export const privateAddress = (host: string): NetFailure =>
  new NetFailure(
    'private',
    `${host} is a private address, which this site does not reach. On your own machine, AGENTDOC_ALLOW_PRIVATE=1 allows it.`,
  );

const CAUSES: [code: RegExp, why: string][] = [
  [/^ENOTFOUND|^ENODATA/, 'There is no such host.'],
  [/^EAI_/, "The host's name could not be looked up."],
  [/^ECONNREFUSED/, 'The host refused the connection.'],
  [/^E(HOST|NET)UNREACH|TIMEOUT|^ETIMEDOUT/, 'The host could not be reached.'],
  [/^CERT_HAS_EXPIRED/, 'TLS failed: its certificate has expired.'],
  [/ALTNAME/, 'TLS failed: its certificate is for another host.'],
  [/CERT|SIGNATURE/, 'TLS failed: its certificate is not from a trusted authority.'],
  [/^ERR_(SSL|TLS)|^EPROTO/, 'TLS failed. If the server speaks plain HTTP, type the address with http:// in front.'],
  [/^ECONNRESET|^EPIPE|^UND_ERR_SOCKET/, 'The connection was closed before the answer was complete.'],
];

export function asFailure(error: unknown): NetFailure {
  if (error instanceof NetFailure) return error;
  const code = (error as NodeJS.ErrnoException | undefined)?.code ?? '';
  if (code === 'UND_ERR_HEADERS_OVERFLOW')
    return new NetFailure('over_limit', 'It is past the limit on the size of headers, which is 16 KB.');
  return new NetFailure('no_answer', CAUSES.find(([known]) => known.test(code))?.[1] ?? 'It did not answer in HTTP.');
}

/** The result, or the failure that `late` gives once the time is up. */
export function orLate<Result>(
  work: Promise<Result>,
  milliseconds: number,
  late: () => NetFailure,
): Promise<Result | NetFailure> {
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise<NetFailure>(
    (resolve) => (timer = setTimeout(() => resolve(late()), Math.max(0, milliseconds))),
  );
  return Promise.race([work, timeUp]).finally(() => clearTimeout(timer));
}
