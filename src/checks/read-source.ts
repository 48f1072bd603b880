// A source's bytes, read again as its format read them.
import { sourceKindOf } from '../formats/index.ts';
import { readSiteFile } from '../formats/site-kind.ts';
import { type Parsed, parseIfJson } from '../json/parse.ts';
import { asText, type Json, type JsonObject } from '../json/values.ts';
import { textOfBlocks } from '../prose/block.ts';

export interface ReadSource {
  value?: Json;
  /** For a source that may be signed. */
  parsed?: Parsed;
  /** What a reader sees of a source that holds only text, and the digest of that. */
  text?: string;
  textDigest?: string;
}

export async function readSource({ kind, url, content_type }: JsonObject, bytes: Uint8Array): Promise<ReadSource> {
  const { site, limit } = sourceKindOf(asText(kind) ?? '') ?? {};
  if (!site) {
    const parsed = parseIfJson(bytes, limit);
    return { parsed, value: parsed?.value };
  }
  const file = { bytes, url: asText(url) ?? '', contentType: asText(content_type) };
  const { value, text, details } = await readSiteFile(site, file);
  return { value, text: text && textOfBlocks(text.blocks), textDigest: details?.text_digest };
}
