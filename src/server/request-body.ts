import type { APIContext } from 'astro';
import { REQUEST_BYTES, sizeInWords } from '../runtime/limits.ts';
import { isProblem, Problem } from '../runtime/problem.ts';

/** All requests together, so that many slow uploads cannot fill the memory. */
const MOST_BUFFERED = 6 * REQUEST_BYTES;
/** A body this small is always taken, so that those uploads cannot shut out everyone else. */
const SMALL = 64 * 1024;
let buffered = 0;

const tooLarge = () =>
  new Problem(
    'body_too_large',
    `The request is past the limit of ${sizeInWords(REQUEST_BYTES)}. An AgentDoc may be 4 MB, and a card 512 KB.`,
  );
const crowded = () =>
  new Problem('busy', 'This site is receiving too much at once. Try again in a few seconds.', { retry_after: 5 });

async function readWithinLimits(stream: ReadableStream<Uint8Array>): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of stream.values({ preventCancel: true })) {
      size += chunk.length;
      buffered += chunk.length;
      chunks.push(chunk);
      if (size > REQUEST_BYTES) throw tooLarge();
      if (buffered > MOST_BUFFERED && size > SMALL) throw crowded();
    }
    return Buffer.concat(chunks);
  } catch (error) {
    // The rest of a refused body is read and dropped, or its sender might never see the answer.
    stream.pipeTo(new WritableStream()).catch(() => undefined);
    throw isProblem(error) ? error : new Problem('bad_request', 'The request ended before its body did.');
  } finally {
    buffered -= size;
  }
}

/** Reads the body into `locals.body`, so that no page or endpoint can read one past the limit. */
export async function readRequestBody({ request, locals }: APIContext): Promise<void> {
  if (Number(request.headers.get('content-length')) > REQUEST_BYTES) throw tooLarge();
  locals.body = request.body ? await readWithinLimits(request.body) : Buffer.alloc(0);
}
