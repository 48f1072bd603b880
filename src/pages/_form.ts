import { MIMEType } from 'node:util';
import type { AstroGlobal } from 'astro';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { isProblem, Problem } from '../runtime/problem.ts';
import { responseOf } from '../server/responses.ts';

const MOST_FIELDS = 500;
const LONGEST_PART_HEADERS = 4096;
const [PLUS, SPACE, CR, LF] = [0x2b, 0x20, 0x0d, 0x0a];

/** Node parses a form in one go, and takes minutes over one that has millions of fields or of headers. */
function refuseLaborious(body: Buffer, boundary: string | null): void {
  const separator = boundary === null ? '&' : `--${boundary}`;
  for (let count = 0, at = body.indexOf(separator); at >= 0; at = body.indexOf(separator, at + separator.length)) {
    const opening = body.subarray(at, at + LONGEST_PART_HEADERS);
    const hasLongHeaders =
      boundary !== null && opening.length === LONGEST_PART_HEADERS && !opening.includes('\r\n\r\n');
    if (++count > MOST_FIELDS || hasLongHeaders)
      throw new Problem('over_limit', `A form may have ${MOST_FIELDS} fields, each with 4 KB of headers. Send fewer.`);
  }
}

export async function readForm({ request: { headers }, locals: { body } }: AstroGlobal): Promise<FormData> {
  try {
    const type = new MIMEType(headers.get('content-type') ?? '');
    const boundary = type.type === 'multipart' ? (type.params.get('boundary') ?? '') : null;
    if (boundary !== null && !/^.{1,70}$/.test(boundary)) throw new Error('RFC 2046 allows no such boundary.');
    refuseLaborious(body, boundary);
    // A plus stands for a space, and Node's own way of replacing each takes forty times the form's size in memory.
    if (boundary === null) for (let at = 0; at < body.length; at++) if (body[at] === PLUS) body[at] = SPACE;
    await yieldToEventLoop();
    const form = await responseOf(body, { headers: { 'content-type': String(type) } }).formData();
    await yieldToEventLoop();
    return form;
  } catch (error) {
    throw isProblem(error) ? error : new Problem('bad_request', 'This page takes a form, sent from the home page.');
  }
}

export function fieldOf(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === 'string' ? value : '';
}

/** A browser sends a text box's line ends as CRLF, whatever was pasted. Replacing millions in a string would be slow. */
export function textBoxOf(form: FormData, name: string): Buffer {
  const bytes = Buffer.from(fieldOf(form, name));
  let length = 0;
  for (let at = 0; at < bytes.length; at++)
    if (bytes[at] !== CR || bytes[at + 1] !== LF) bytes[length++] = bytes[at] ?? 0;
  return bytes.subarray(0, length);
}
