import type { IncomingMessage } from 'node:http';
import { REQUEST_BYTES, sizeInWords } from '../runtime/limits.ts';
import { Problem } from '../runtime/problem.ts';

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

/** The rest of a refused body is read and dropped, or its sender might never see the answer. */
export function readRequestBody(request: IncomingMessage): Promise<Buffer> {
  if (Number(request.headers['content-length']) > REQUEST_BYTES) return Promise.reject(tooLarge());
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    function release(): Buffer[] {
      request.off('data', take);
      buffered -= size;
      size = 0;
      return chunks.splice(0);
    }
    function refuse(problem: Problem): void {
      release();
      reject(problem);
    }
    function take(chunk: Buffer): void {
      size += chunk.length;
      buffered += chunk.length;
      chunks.push(chunk);
      if (size > REQUEST_BYTES) refuse(tooLarge());
      else if (buffered > MOST_BUFFERED && size > SMALL) refuse(crowded());
    }
    request.on('data', take);
    request.on('end', () => resolve(Buffer.concat(release())));
    request.on('error', () => refuse(new Problem('bad_request', 'The request ended before its body did.')));
  });
}
