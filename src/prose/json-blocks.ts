// The prose inside a JSON source: a card, an OpenAPI file, an MCP server card or a manifest.
import { childPointer } from '../json/pointer.ts';
import { looksLikeCredential } from '../json/secrets.ts';
import { asText, isObject, type Json, type JsonObject } from '../json/values.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import type { Block } from './block.ts';
import { linesOf } from './lines.ts';
import { type Line, outline } from './outline.ts';

export interface JsonProseOptions {
  /** Pointers to parts that are read in another way, and are passed over here with all that is below them. */
  skip?: ReadonlySet<string>;
}

/** Examples, labels and machinery. None of them is a statement. */
const NOT_PROSE =
  /^(?:x-)?(?:\w*examples?|examples?_\w+|(?:code[-_]?)?samples?\w*|tags|keywords|categories|enum|default|const|pattern|signatures|attestations|body|\w*(?:prompts?|queries)|triggers|name|title|display_?name|organization|author|id|\$ref)$/i;
/** These describe what a caller sends or gets back. */
const CALLERS_DATA =
  /^(?:\w*schemas?|parameters|properties|definitions|\$defs|arguments|args|inputs?|outputs?|request_?body|request_?bodies|responses|headers)$/i;
/** Among a caller's data, only a sentence with the service as its subject, or a plain charge or rate, is about the agent. */
const OF_THE_AGENT =
  /\b(?:we|our (?:servers?|service|api)|this (?:agent|api|service|server)) |\brate[- ]limit\D{0,30}\d+ ?[a-z]{0,10} ?(?:per |\/)|\d (?:usdc? )?per (?:call|request)\b/i;
/** Such a field's own name says nothing, so its text goes under the name of what it describes. */
const DESCRIBES = /^(?:description|summary|details?|notes?|text|value|instructions|description_for_\w+)$/i;
const METHOD = /^(?:get|put|post|delete|patch)$/;
const HAS_WORDS = /\S\s+\S|[\u3040-\u9fff]{2}|[$€£¥]\d/;
const MARKDOWN_HEADING = /^(#{1,6}) +/;
const LONGEST_NAME = 120;
/** Each block carries its pointer, so one huge name above many strings would multiply the memory that they take. */
const LONGEST_POINTER = 500;

interface Place {
  value: Json | undefined;
  pointer: string;
  heading: string | undefined;
  isCallersData: boolean;
}

function* placesWithin({ value, pointer, heading, isCallersData }: Place): Generator<Place> {
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries())
      yield { value: item, pointer: childPointer(pointer, index), heading, isCallersData };
  } else if (isObject(value)) {
    const name = pointer === '' || pointer === '/info' ? undefined : (nameOf(value) ?? heading);
    for (const [key, member] of Object.entries(value)) {
      if (pointer.length + key.length > LONGEST_POINTER || NOT_PROSE.test(key)) continue;
      yield {
        value: member,
        pointer: childPointer(pointer, key),
        heading: DESCRIBES.test(key) || METHOD.test(key) ? name : key,
        isCallersData: isCallersData || CALLERS_DATA.test(key),
      };
    }
  }
}

const nameOf = ({ name, title }: JsonObject) => asText(name) ?? asText(title);

/** Descriptions are often Markdown. Their text is left as written, since a passage must stand in the JSON string. */
function* markdownLines(text: string): Generator<Line> {
  // Between each pair of fences is a code sample.
  for (const prose of text.split('```').filter((_, index) => index % 2 === 0)) {
    for (const line of linesOf(prose)) {
      const [marks, hashes] = MARKDOWN_HEADING.exec(line) ?? [''];
      yield { kind: hashes ? 'heading' : 'paragraph', text: line.slice(marks.length), level: hashes?.length };
    }
  }
}

function* blocksOfString(text: string, { pointer, heading, isCallersData }: Place): Generator<Block> {
  if (!HAS_WORDS.test(text) || (isCallersData && !OF_THE_AGENT.test(text)) || looksLikeCredential(pointer, text))
    return;
  const name = heading && heading.length <= LONGEST_NAME ? { heading } : {};
  const blocks = text.includes('\n') ? outline(markdownLines(text)) : [{ kind: 'paragraph' as const, text }];
  for (const block of blocks) yield { ...name, ...block, pointer, afterGap: true };
}

export async function blocksOfJson(value: Json, { skip }: JsonProseOptions = {}): Promise<Block[]> {
  const blocks: Block[] = [];
  const open: Iterator<Place, undefined>[] = [
    [{ value, pointer: '', heading: undefined, isCallersData: false }].values(),
  ];
  for (let visited = 1; open.length > 0; visited++) {
    const place = open.at(-1)?.next().value;
    if (visited % 256 === 0) await yieldToEventLoop();
    if (!place) open.pop();
    else if (skip?.has(place.pointer)) continue;
    else if (typeof place.value === 'object') open.push(placesWithin(place));
    else if (typeof place.value === 'string') {
      for (const block of blocksOfString(place.value, place))
        if (blocks.push(block) % 256 === 0) await yieldToEventLoop();
    }
  }
  return blocks;
}
