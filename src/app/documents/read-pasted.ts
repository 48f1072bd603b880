// What a visitor pasted or dropped: one document, or several signed ones that are read together.
import { decodeText, overLimit } from '../../json/parse.ts';
import { SOURCE_LIMIT } from '../../runtime/limits.ts';
import { isProblem, Problem } from '../../runtime/problem.ts';
import { type Content, readContent } from './read-content.ts';

export interface PastedInput {
  /** How an error names it: a file's name, or "The pasted text". */
  name?: string;
  bytes: Uint8Array;
}

const MOST_PARTS = 100;
const isBareJwt = (text: string) => /^eyJ[\w.-]+$/.test(text.trim());

/** Documents may be pasted one below another. A part keeps the line breaks before it, so that its errors name the right line. */
function splitDocuments(text: string): string[] {
  // Only an AgentDoc may be larger, and it comes alone.
  if (text.length > SOURCE_LIMIT.bytes) return [text];
  const starts: number[] = [];
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[{}[\]]|^eyJ/gm)) {
    if (depth === 0 && (token === '{' || token === 'eyJ') && (index === 0 || /[\n}]/.test(text.charAt(index - 1))))
      starts.push(index);
    depth += token === '{' || token === '[' ? 1 : token === '}' || token === ']' ? -1 : 0;
  }
  if (starts.length > MOST_PARTS) throw overLimit('documents inspected at once', String(MOST_PARTS));
  if (starts.length < 2 || text.slice(0, starts[0]).trim() !== '') return [text];
  return starts.map(
    (start, index) => text.slice(0, start).replace(/[^\n]+/g, '') + text.slice(start, starts[index + 1]),
  );
}

function named<Result>(name: string | undefined, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw name && isProblem(error) ? new Problem(error.code, `${name}: ${error.message}`) : error;
  }
}

/** One file keeps its exact bytes, unless it is a bare JWT, which is no JSON until it is quoted. */
function partsOf({ name, bytes }: PastedInput): { name?: string; content: Content }[] {
  return named(name, () => {
    const texts = splitDocuments(decodeText(bytes));
    return texts.map((text) => ({
      name,
      content: readContent(isBareJwt(text) ? JSON.stringify(text.trim()) : texts.length > 1 ? text : bytes),
    }));
  });
}

export function readPasted(inputs: PastedInput[]): Content {
  if (inputs.length > MOST_PARTS) throw overLimit('documents inspected at once', String(MOST_PARTS));
  const parts = inputs.flatMap(partsOf);
  const [only] = parts;
  if (!only) throw new Problem('bad_request', 'Nothing was given. Paste a document, or choose a file.');
  if (parts.length === 1) return only.content;
  if (parts.some(({ content }) => content.is.kind === 'other' || content.is.kind === 'several')) {
    const texts = parts.map(({ content: { parsed, is } }) =>
      is.kind === 'several' ? parsed.text.trim().slice(1, -1) : parsed.text.trim(),
    );
    return readContent(`[${texts.join(',\n')}]`);
  }
  const names = [...new Set(parts.flatMap(({ name }) => name ?? []))].join(', ');
  throw new Problem(
    'unrecognised',
    `${parts.length} documents were given${names && ` (${names})`}, and a card or an AgentDoc opens as a page of its own. Open one at a time, or compare agents by their addresses.`,
  );
}
