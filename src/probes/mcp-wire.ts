// One message to an MCP server, and its answer, which may be the whole body or one event in a stream.
import { parseIfJson, parseJson } from '../json/parse.ts';
import { asObject, type JsonObject } from '../json/values.ts';
import { eventFinder } from '../net/event-stream.ts';
import { NetFailure } from '../net/failure.ts';
import { tooLarge } from '../net/send.ts';
import type { Fetched, Session } from '../net/session.ts';
import { PAGE_LIMIT } from '../runtime/limits.ts';
import { isProblem } from '../runtime/problem.ts';

export const messageIn = (text: string): JsonObject => asObject(parseIfJson(Buffer.from(text), PAGE_LIMIT)?.value);

/** `room` is how many bytes the earlier answers have left, so that a list cannot use up the assembly's budget. */
export async function post(
  session: Session,
  url: URL,
  { headers, message }: { headers: Record<string, string>; message: JsonObject },
  room: number,
): Promise<{ fetched: Fetched; answer?: string }> {
  let pastLimit: NetFailure | undefined;
  function isAnswer(text: string): boolean {
    try {
      const { id, method } = asObject(parseJson(text, PAGE_LIMIT).value);
      return id === message.id && method === undefined;
    } catch (error) {
      if (isProblem(error) && error.code === 'over_limit') pastLimit = new NetFailure('over_limit', error.message);
      return false;
    }
  }
  const whileOpen = eventFinder(isAnswer);
  let received = 0;
  const fetched = await session.fetch(url, {
    method: 'POST',
    headers,
    body: JSON.stringify(message),
    stayOnOrigin: true,
    seconds: 5,
    maxBytes: PAGE_LIMIT.bytes,
    isLastWanted: (chunk) => (received += chunk.length) > room || whileOpen(chunk) !== undefined || Boolean(pastLimit),
  });
  if (received > room) return { fetched: tooLarge(PAGE_LIMIT.bytes) };
  if (fetched instanceof NetFailure || message.id === undefined) return { fetched };
  const body = new TextDecoder().decode(fetched.bytes);
  const answer = eventFinder(isAnswer)(Buffer.from(`${body}\n\n`)) ?? (isAnswer(body) ? body : undefined);
  return !answer && pastLimit && fetched.status < 300 ? { fetched: pastLimit } : { fetched, answer };
}
