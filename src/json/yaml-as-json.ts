// Turns other people's YAML into the JSON text that it stands for.
import { CORE_SCHEMA, load, mergeTag, YAMLException } from 'js-yaml';
import { MAX_DEPTH, sizeInWords, type SizeLimit } from '../runtime/limits.ts';
import { Problem } from '../runtime/problem.ts';
import { checkShape, decodeText, overLimit } from './parse.ts';
import type { Json } from './values.ts';

const SCHEMA = CORE_SCHEMA.withTags(mergeTag);

function loadText(text: string): Json {
  try {
    // With `json`, a repeated key replaces the earlier one, as it does in JSON.
    return load(text, { schema: SCHEMA, json: true, maxDepth: 2 * MAX_DEPTH }) as Json;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new Problem(
      'not_json',
      `It is neither JSON nor YAML${error.mark ? `: see line ${error.mark.line + 1}` : ''}.`,
    );
  }
}

/** An alias counts as all that it stands for, so a small file cannot grow past the limit. Throws as `parseJson` does. */
export function yamlAsJson(bytes: Uint8Array, limit: SizeLimit): string {
  const tooLarge = () => overLimit(`the size of ${limit.of}`, sizeInWords(limit.bytes));
  if (bytes.length > limit.bytes) throw tooLarge();
  const loaded = loadText(decodeText(bytes));
  checkShape(loaded, limit);
  let length = 0;
  return JSON.stringify(loaded, (_key, value: unknown) => {
    if (typeof value === 'string' && (length += value.length) > limit.bytes) throw tooLarge();
    return value;
  });
}
