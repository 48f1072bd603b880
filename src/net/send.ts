// One request and its whole answer, within a size and a time.
import type { Dispatcher } from 'undici';
import { decodeContent, isEncoded } from '../runtime/content-encoding.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { DOCUMENT_LIMIT, PAGE_LIMIT, sizeInWords, SOURCE_LIMIT } from '../runtime/limits.ts';
import { isProblem } from '../runtime/problem.ts';
import { createTurns } from '../runtime/turns.ts';
import { asFailure, NetFailure } from './failure.ts';
import type { HttpReply, HttpRequest } from './transport.ts';

export interface Bounds {
  maxBytes: number;
  milliseconds: number;
  /** What running out of time means. */
  late: () => NetFailure;
  /** Hears of bytes as they arrive. It may throw a `NetFailure` to stop them. */
  count: (length: number) => void;
  /** Whether the status or the first bytes already say all that the caller needs. */
  isUnwanted?: (status: number, opening: Uint8Array) => boolean;
  /** For a stream that the other side may hold open: whether this chunk completes all that the caller needs. */
  isLastWanted?: (chunk: Uint8Array) => boolean;
}

/** An unwanted body this short is still received, because cutting it off would cost the connection. */
const SHORT_BODY = 8 * 1024;

/** A chunk counts as at least this, or a body sent byte by byte would take a hundred times its size to hold. */
const SMALLEST_CHUNK = 64;

export function tooLarge(maxBytes: number): NetFailure {
  const limits =
    maxBytes === PAGE_LIMIT.bytes
      ? [PAGE_LIMIT]
      : [SOURCE_LIMIT, DOCUMENT_LIMIT].filter(({ bytes }) => bytes <= maxBytes);
  return new NetFailure(
    'over_limit',
    `It is past the limit on size: ${limits.map(({ bytes, of }) => `${sizeInWords(bytes)} for ${of}`).join(', ')}.`,
  );
}

/** A few kilobytes may stand for megabytes, so only a few bodies are decompressed before they have been counted. */
const decodingTurns = createTurns(4);

async function decompressed(reply: HttpReply, { maxBytes, count }: Bounds): Promise<HttpReply> {
  const encoding = reply.headers['content-encoding'];
  if (!isEncoded(encoding) || reply.isCut || reply.bytes.length === 0) return reply;
  try {
    const bytes = await decodingTurns.run('', () => {
      count(0);
      return decodeContent(reply.bytes, encoding, maxBytes);
    });
    if (bytes) return { ...reply, bytes };
  } catch (error) {
    throw isProblem(error) ? new NetFailure('unacceptable', error.message) : error;
  }
  throw tooLarge(maxBytes);
}

/** Repeated lines are one comma-separated list (RFC 9110 §5.3). An address is no list, so the first one stands. */
const oneValueEach = (headers: Record<string, string | string[] | undefined>): HttpReply['headers'] =>
  Object.fromEntries(
    Object.entries(headers).map(([name, value]) => {
      if (!Array.isArray(value)) return [name, value];
      return [name, name === 'location' ? value[0] : value.join(', ')];
    }),
  );

export async function send(
  dispatcher: Dispatcher,
  origin: string,
  request: HttpRequest,
  bounds: Bounds,
): Promise<HttpReply> {
  const { url, method, headers, body } = request;
  const reply = await new Promise<HttpReply>((resolve, reject) => {
    const chunks: Buffer[] = [];
    let head: Omit<HttpReply, 'bytes'> = { status: 0, headers: {} };
    let size = 0;
    let isUnwanted: boolean | undefined;
    let running: Dispatcher.DispatchController | undefined;
    let failure: NetFailure | undefined;
    const timer = setTimeout(() => fail(bounds.late()), bounds.milliseconds);
    function fail(error: unknown) {
      if (failure) return;
      clearTimeout(timer);
      failure = asFailure(error);
      reject(failure);
      running?.abort(failure);
    }
    function finish() {
      clearTimeout(timer);
      const opening = chunks[0]?.subarray(0, head.status < 300 ? 256 : 0) ?? [];
      resolve(
        isUnwanted
          ? { ...head, bytes: new Uint8Array(opening), isCut: true }
          : { ...head, bytes: Buffer.concat(chunks) },
      );
    }
    function receive(chunk: Buffer) {
      isUnwanted ??= bounds.isUnwanted?.(head.status, chunk) ?? false;
      size += chunk.length;
      if (!isUnwanted && Math.max(size, Number(head.headers['content-length'] ?? 0)) > bounds.maxBytes)
        throw tooLarge(bounds.maxBytes);
      bounds.count(Math.max(chunk.length, SMALLEST_CHUNK));
      chunks.push(chunk);
      if (isUnwanted ? size <= SHORT_BODY : !bounds.isLastWanted?.(chunk)) return;
      finish();
      running?.abort(new Error('The rest of the body is not wanted.'));
    }
    dispatcher.dispatch(
      { origin, path: url.pathname + url.search, method, headers: { ...headers, host: url.host }, body },
      {
        onRequestStart(controller) {
          running = controller;
          if (failure) controller.abort(failure);
        },
        onResponseStart(_controller, status, replyHeaders) {
          head = { status, headers: oneValueEach(replyHeaders) };
        },
        onResponseData(_controller, chunk) {
          try {
            receive(chunk);
          } catch (error) {
            fail(error);
          }
        },
        onResponseEnd: finish,
        onResponseError(_controller, error) {
          running = undefined;
          fail(error);
        },
      },
    );
  });
  // Many answers may end in one round of the event loop, and each is then hashed and parsed.
  await yieldToEventLoop();
  return decompressed(reply, bounds);
}
