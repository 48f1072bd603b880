// Reads a request's body within its limits, and undoes its compression.
import { once } from 'node:events';
import type { APIContext } from 'astro';
import { chargeRead, SMALL_BYTES } from '../app/site/workload.ts';
import { decodeContent, isEncoded } from '../runtime/content-encoding.ts';
import { REQUEST_BYTES, sizeInWords, SOURCE_LIMIT } from '../runtime/limits.ts';
import { isProblem, Problem } from '../runtime/problem.ts';
import { createHoldings } from './holdings.ts';

/** The routes that may be sent a whole document. Any other takes at most a list of addresses, escaped for a form. */
const TAKES_A_DOCUMENT = /^\/(open|keep|mcp|api\/v1\/(docs|check|lint|inspect))$/;
const OTHER_REQUEST_BYTES = 2 * SOURCE_LIMIT.bytes;

/** Bodies that are on their way in, or waiting to be worked on: one client's, and everyone's. */
const [holdForClient, holdForAll] = [createHoldings(3 * REQUEST_BYTES), createHoldings(9 * REQUEST_BYTES)];
/** Roughly what it takes to keep a chunk, which may be of one byte. */
const CHUNK_OVERHEAD = 256;

const tooLarge = (most: number) =>
  new Problem(
    'body_too_large',
    `The request is past this route's limit of ${sizeInWords(most)}. An AgentDoc may be 4 MB, and a card 512 KB.`,
  );
const sendingTooMuch = () =>
  new Problem('rate_limited', 'You are sending too much at once. Send this again when the rest is done.', {
    retry_after: 5,
  });
const crowded = () =>
  new Problem('busy', 'This site is receiving too much at once. Try again in a few seconds.', { retry_after: 5 });

async function receive(
  stream: ReadableStream<Uint8Array>,
  most: number,
  signal: AbortSignal,
  onSize: (size: number) => void,
) {
  const chunks: Uint8Array[] = [];
  let size = 0;
  function write(chunk: Uint8Array): void {
    if ((size += chunk.length) > most) throw tooLarge(most);
    chunks.push(chunk);
    onSize(size + chunks.length * CHUNK_OVERHEAD);
  }
  try {
    await stream.pipeTo(new WritableStream({ write }), { signal, preventCancel: true });
    return Buffer.concat(chunks);
  } catch (error) {
    // The rest of a refused body is read and dropped, or its sender might never see the answer.
    stream.pipeTo(new WritableStream()).catch(() => undefined);
    throw isProblem(error) ? error : new Problem('bad_request', 'The request ended before its body did.');
  } finally {
    chunks.length = 0;
  }
}

/** Waiting for its turn, a body still takes up room, and may be dropped. */
async function chargeUnlessDropped(bytes: number, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  await Promise.race([chargeRead(bytes), once(signal, 'abort')]);
  signal.throwIfAborted();
}

async function decoded(sent: Buffer, encoding: string | null, most: number, signal: AbortSignal): Promise<Buffer> {
  const known = isEncoded(encoding) ? await decodeContent(sent, encoding, SMALL_BYTES) : sent;
  // A large body is not decompressed before its turn, so most of it is charged afterwards.
  await chargeUnlessDropped(known?.length ?? SMALL_BYTES + 1, signal);
  if (known) return known;
  const body = await decodeContent(sent, encoding ?? '', most);
  await chargeRead((body?.length ?? most) - SMALL_BYTES);
  if (!body) throw tooLarge(most);
  return body;
}

/** Reads the body into `locals.body`, so that no page or endpoint can read one past the limit. */
export async function readRequestBody({ request, locals, routePattern }: APIContext): Promise<void> {
  const most = TAKES_A_DOCUMENT.test(routePattern) ? REQUEST_BYTES : OTHER_REQUEST_BYTES;
  if (Number(request.headers.get('content-length')) > most) throw tooLarge(most);
  locals.body = Buffer.alloc(0);
  if (!request.body) return;
  const dropped = new AbortController();
  const holdings = [
    holdForClient(locals.client, () => dropped.abort(sendingTooMuch())),
    holdForAll('', () => dropped.abort(crowded())),
  ];
  try {
    const sent = await receive(request.body, most, dropped.signal, (size) => {
      for (const holding of holdings) holding.resize(size);
    });
    locals.body = await decoded(sent, request.headers.get('content-encoding'), most, dropped.signal);
  } finally {
    for (const holding of holdings) holding.release();
  }
}
