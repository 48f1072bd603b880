// This folder reads a stranger's JSON and YAML within limits, and finds values and secrets in it.
import { type ParseErrorCode, printParseErrorCode, visit } from 'jsonc-parser';
import { DOCUMENT_LIMIT, MAX_DEPTH, sizeInWords, type SizeLimit, SOURCE_LIMIT } from '../runtime/limits.ts';
import { Problem } from '../runtime/problem.ts';
import type { Json } from './values.ts';

/** JSON with the text it came from, which alone shows repeated keys. */
export interface Parsed {
  value: Json;
  text: string;
}

export const overLimit = (what: string, limit: string): Problem =>
  new Problem('over_limit', `It is past the limit on ${what}, which is ${limit}.`);

export const tooManyValues = ({ of, values }: SizeLimit) =>
  overLimit(`values in ${of}`, values.toLocaleString('en-US'));
const tooDeep = () => overLimit('the depth of nesting', `${MAX_DEPTH} levels`);

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** Parsing millions of values, only to refuse them, would hold up every other request. */
function refuseUnparsed(bytes: Uint8Array, limit: SizeLimit): void {
  let [commas, depth, isInString] = [0, 0, false];
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index];
    if (byte === QUOTE) isInString = !isInString;
    else if (byte === BACKSLASH) index++;
    else if (isInString) continue;
    else if (byte === COMMA && ++commas > limit.values) throw tooManyValues(limit);
    else if ((byte === OPEN_LIST || byte === OPEN_OBJECT) && ++depth > MAX_DEPTH) throw tooDeep();
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
  }
}

const NOT_UTF_8 = 'It is not UTF-8 text, so it cannot be read exactly. Its author needs to save it again as UTF-8.';

const COMPRESSED =
  'It is compressed, and no Content-Encoding header says so. Its sender needs to add that header, or to unpack it first.';

/** How gzip, zstd and zip begin, in hex. */
const STARTS_COMPRESSED = /^(1f8b|28b52ffd|504b0304)/;

/** A byte order mark is dropped. Throws `not_json` for bytes that are not UTF-8, which would otherwise be garbled. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const isCompressed = STARTS_COMPRESSED.test(Buffer.from(bytes.subarray(0, 4)).toString('hex'));
    throw new Problem('not_json', isCompressed ? COMPRESSED : NOT_UTF_8);
  }
}

/** The one reader of other people's JSON. Throws `not_json` with line and column, or `over_limit`. */
export function parseJson(input: Uint8Array | string, limit: SizeLimit): Parsed {
  const bytes = typeof input === 'string' ? Buffer.from(input) : input;
  if (bytes.length > limit.bytes) throw overLimit(`the size of ${limit.of}`, sizeInWords(limit.bytes));
  if (bytes.length > SOURCE_LIMIT.bytes) refuseUnparsed(bytes, limit);
  const text = decodeText(bytes);
  let value: Json;
  try {
    value = JSON.parse(text) as Json;
  } catch (error) {
    throw new Problem('not_json', describeSyntaxError(text, String(error)));
  }
  return { text, value: checkShape(value, limit).canonical ? value : (JSON.parse(text, makeCanonical) as Json) };
}

/** For bytes that need not be JSON at all. */
export function parseIfJson(bytes: Uint8Array, limit = SOURCE_LIMIT): Parsed | undefined {
  try {
    return parseJson(bytes, limit);
  } catch {
    return undefined;
  }
}

/** Throws `over_limit`; otherwise says whether RFC 8785 can write every value. */
export function checkShape(root: Json, limit: SizeLimit): { canonical: boolean } {
  let values = 0;
  let pointerBytes = 0;
  let canonical = true;
  function walk(value: Json | undefined, depth: number, pointerLength: number): void {
    if (++values > limit.values) throw tooManyValues(limit);
    // A long key above many values is repeated in the pointer to each.
    if ((pointerBytes += pointerLength) > 2 * DOCUMENT_LIMIT.bytes) {
      throw overLimit('the total length of the paths to its values', sizeInWords(2 * DOCUMENT_LIMIT.bytes));
    }
    if (typeof value === 'string') canonical &&= value.isWellFormed();
    else if (typeof value === 'number') canonical &&= Number.isFinite(value);
    else if (typeof value === 'object' && value !== null) {
      if (depth > MAX_DEPTH) throw tooDeep();
      if (Array.isArray(value)) for (const item of value) walk(item, depth + 1, pointerLength + 2);
      else {
        for (const key of Object.keys(value)) {
          canonical &&= key.isWellFormed();
          walk(value[key], depth + 1, pointerLength + key.length + 1);
        }
      }
    }
  }
  walk(root, 1, 0);
  return { canonical };
}

/** Half an emoji or `1e999` should cost that value only, not the signing of the document that quotes it. */
function makeCanonical(_key: string, value: unknown, context?: { source?: string }): unknown {
  if (typeof value === 'string') return value.toWellFormed();
  if (typeof value === 'number') return Number.isFinite(value) ? value : context?.source;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key.toWellFormed(), child]));
}

const SYNTAX_ERRORS: Record<string, string> = {
  PropertyNameExpected: 'a name in double quotes was expected (is there a comma too many?)',
  ValueExpected: 'a value was expected',
  ColonExpected: 'a colon was expected',
  CommaExpected: 'a comma was expected',
  CloseBraceExpected: 'a closing } was expected',
  CloseBracketExpected: 'a closing ] was expected',
  EndOfFileExpected: 'more text follows the end of the JSON',
  InvalidCommentToken: 'JSON allows no comments',
  UnexpectedEndOfString: 'a string is not closed',
  InvalidEscapeCharacter: 'a backslash is followed by something that JSON does not allow',
  InvalidCharacter: 'a string holds a raw tab or control character',
};

function describeSyntaxError(text: string, nativeError: string): string {
  if (text.trim() === '') return 'It is empty.';
  if (text.trimStart().startsWith('<')) return 'It is a web page or other markup, not JSON.';
  if (text.trimStart().startsWith('```')) return 'It is in a Markdown code fence. Leave out the lines with ```.';
  if (text.includes('\0')) return NOT_UTF_8;
  // Scanning megabytes for the cause would hold up other requests, so a large text gets only the place, if V8 names one.
  if (text.length > SOURCE_LIMIT.bytes) {
    const [, line, column = ''] = /\(line (\d+) column (\d+)\)$/.exec(nativeError) ?? [];
    return line ? `It is not JSON: see line ${line}, column ${column}.` : 'It is not JSON. Check that it is whole.';
  }
  let description = 'It is not JSON.';
  const onError = (code: ParseErrorCode, _offset: number, _length: number, line: number, column: number) => {
    const cause = SYNTAX_ERRORS[printParseErrorCode(code)] ?? 'there is something that JSON does not allow';
    description = `It is not JSON: at line ${line + 1}, column ${column + 1}, ${cause}.`;
    throw new SyntaxError(description);
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // The first error ends the scan, and so does nesting too deep to scan.
  }
  return description;
}
