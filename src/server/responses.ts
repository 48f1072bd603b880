// The answers that endpoints give.
import { extname } from 'node:path';
import { readPackageFolder } from '../runtime/package-files.ts';
import { Problem } from '../runtime/problem.ts';

export const JSON_TYPE = 'application/json';
export const PROBLEM_TYPE = 'application/problem+json';
export const TEXT_TYPE = 'text/plain; charset=utf-8';
/** The one type that is sent piece by piece, as it is written. */
export const STREAM_TYPE = 'application/x-ndjson';

export const IMMUTABLE = { 'cache-control': 'public, max-age=31536000, immutable' };
export const FOR_AN_HOUR = { 'cache-control': 'public, max-age=3600' };
export const NOT_INDEXED = { 'x-robots-tag': 'noindex' };

/** Given the bytes themselves, a `Response` would copy them, and a cached page would be held once for each visitor. */
export function responseOf(bytes: Uint8Array, init: ResponseInit): Response {
  const stream = new ReadableStream({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
  return new Response(stream, init);
}

export function respond(type: string, body: string | Uint8Array, headers = {}, status = 200): Response {
  const bytes = typeof body === 'string' ? Buffer.from(body) : body;
  return responseOf(bytes, {
    status,
    headers: { ...headers, 'content-type': type, 'content-length': String(bytes.length) },
  });
}

export const problemResponse = (problem: Problem): Response =>
  respond(PROBLEM_TYPE, JSON.stringify(problem), problem.headers, problem.status);

/** Answers for the files of a folder in content/, by their paths within it. */
export function contentFiles(folder: string): (path?: string) => Response {
  let files: Map<string, Buffer> | undefined;
  return (path = '') => {
    const file = (files ??= readPackageFolder('content', folder)).get(path);
    if (!file) throw new Problem('not_found', `There is no such file under /${folder}/. Check its address.`);
    return respond(extname(path) === '.json' ? JSON_TYPE : TEXT_TYPE, file, FOR_AN_HOUR);
  };
}
