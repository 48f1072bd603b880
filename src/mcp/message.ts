// A request's body as JSON-RPC. A document inside it is handed on as text, so that the message around it counts against
// none of the document's limits, and the message itself can be held to a small one.
import { decodeText, parseJson } from '../json/parse.ts';
import { asObject, isObject, type Json, type JsonObject } from '../json/values.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { REQUEST_BYTES, sizeInWords, SOURCE_LIMIT } from '../runtime/limits.ts';

const MOST_IN_BATCH = 5;
const LONGEST_NAME = 200;

const MESSAGE_LIMIT = { of: 'a request', bytes: REQUEST_BYTES, values: 1000 };
const DOCUMENT_MEMBER = Buffer.from('"agentdoc"');
/** A tool's argument stands inside the message, its `params` and their `arguments`. */
const ARGUMENT_DEPTH = 3;
const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\[]{}');

/** Takes out each `agentdoc` argument that is an object or a list, and leaves `[its index]` in its place. */
function splitOffDocuments(body: Buffer): { message: Buffer; documents: Buffer[] } {
  const [parts, documents]: [Buffer[], Buffer[]] = [[], []];
  let [depth, lastString, documentStart, copiedTo] = [0, 0, 0, 0];
  for (let index = 0; index < body.length && documents.length < MOST_IN_BATCH; index++) {
    const byte = body[index];
    if (byte === QUOTE) {
      for (lastString = index++; index < body.length && body[index] !== QUOTE; index++)
        if (body[index] === BACKSLASH) index++;
    } else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
      // The list around a batch is not counted.
      if (depth === 0 && byte === OPEN_LIST) continue;
      if (depth++ === ARGUMENT_DEPTH && DOCUMENT_MEMBER.every((wanted, at) => body[lastString + at] === wanted))
        documentStart = index;
    } else if ((byte === CLOSE_OBJECT || byte === CLOSE_LIST) && --depth === ARGUMENT_DEPTH && documentStart > 0) {
      parts.push(body.subarray(copiedTo, documentStart), Buffer.from(`[${documents.length}]`));
      documents.push(body.subarray(documentStart, index + 1));
      [copiedTo, documentStart] = [index + 1, 0];
    }
  }
  return { message: Buffer.concat([...parts, body.subarray(copiedTo)]), documents };
}

/** One message, or a batch of them. Throws `not_json` or `over_limit`. */
export async function parseMessage(body: Buffer): Promise<Json> {
  const { message, documents } = splitOffDocuments(body);
  await yieldToEventLoop();
  const { value } = parseJson(message, MESSAGE_LIMIT);
  for (const one of [value].flat().slice(0, MOST_IN_BATCH)) {
    const given = asObject(asObject(asObject(one).params).arguments);
    const document = Array.isArray(given.agentdoc) && documents[Number(given.agentdoc[0])];
    if (document) given.agentdoc = decodeText(document);
  }
  await yieldToEventLoop();
  return value;
}

/** The SDK repeats an id, an unknown name and a faulty argument in its answer, however long they are. */
function isTooLong({ id, method, params, ...rest }: JsonObject): boolean {
  const { name, arguments: given, ...others } = asObject(params);
  const besidesDocument = isObject(given) ? { ...given, agentdoc: undefined } : given;
  return (
    [id, method, name].some((one) => JSON.stringify(one ?? '').length > LONGEST_NAME) ||
    JSON.stringify([rest, others, besidesDocument]).length > SOURCE_LIMIT.bytes
  );
}

/** Why a message or a batch is refused, if it is. */
export function faultIn(message: Json): string | undefined {
  const batch = [message].flat();
  if (batch.length > MOST_IN_BATCH) return `A batch takes at most ${MOST_IN_BATCH} messages.`;
  if (batch.map(asObject).some(isTooLong))
    return `An id or a name may have ${LONGEST_NAME} characters, and a message ${sizeInWords(SOURCE_LIMIT.bytes)} besides its "agentdoc".`;
  if (!Array.isArray(message)) return undefined;
  // The SDK waits for one answer to each call, and would wait for ever for one that was cancelled.
  const ids = batch.map(asObject).flatMap(({ id, params }) => [id ?? [], asObject(params).requestId ?? []].flat());
  return new Set(ids).size < ids.length
    ? 'A batch may not use an id twice, or cancel one of its own calls.'
    : undefined;
}
