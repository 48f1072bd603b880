// A list of addresses as people have it: lines, a spreadsheet's columns, Markdown links or a JSON list.
import { parse } from 'csv-parse/sync';
import { overLimit, parseJson } from '../json/parse.ts';
import { asList, asObject, asText } from '../json/values.ts';
import { sizeInWords, SOURCE_LIMIT } from '../runtime/limits.ts';

const ADDRESS_HEADING =
  /^(?:(?:agent|card|a2a|base)[ _-]*){0,2}(?:urls?|address(?:es)?|endpoints?|hosts?|links?|websites?|domains?)$/i;
const LOOKS_LIKE_ADDRESS =
  /^(?:[a-z]+:\/\/|localhost\b|[^\s/@:]+:[^\s/@]*@|\[[\da-f:]+\]|[^\s/@.]+(?:\.[^\s/@.]+)*\.(?:\p{L}[\p{L}\d-]+|\d+\.\d+\.\d+)(?:[:/?#.]|$))/iu;
const LONGEST_WORD = 2100;

function inJson(text: string): string[] | undefined {
  if (!/^\s*(?:\{|\[\s*["{\]])/.test(text)) return undefined;
  const { value } = parseJson(text, SOURCE_LIMIT);
  const list = Array.isArray(value) ? value : Object.values(asObject(value)).find((member) => Array.isArray(member));
  return asList(list).map((item) => {
    const members = Object.entries(asObject(item)).filter(([name]) => ADDRESS_HEADING.test(name));
    return asText(item) ?? asText(members[0]?.[1]) ?? '';
  });
}

/** The column under a heading such as "URL". A title or empty rows may stand above the headings. */
function inColumn(lines: string[]): string[] | undefined {
  for (const [index, line] of lines.slice(0, 10).entries()) {
    for (const delimiter of ['\t', ';', '|', ',']) {
      const headings = line.split(delimiter).map((cell) => cell.trim().replace(/^"|"$/g, ''));
      const column = headings.findIndex((heading) => ADDRESS_HEADING.test(heading));
      if (column < 0 || headings.length < 2) continue;
      const options = { delimiter, relax_column_count: true, relax_quotes: true, skip_records_with_error: true };
      return parse(lines.slice(index + 1).join('\n'), options).flatMap((row) => inLine(row[column] ?? ''));
    }
  }
  return undefined;
}

/** Commas part addresses, but what follows one inside a query string is that query's, and may be a secret. */
function splitAtCommas(word: string): string[] {
  return word.split(/[,;](?=https?:\/\/)/i).flatMap((part) => {
    const queryAt = part.includes('?') ? part.indexOf('?') : part.length;
    const addresses = part.slice(0, queryAt).split(/[,;]/);
    return addresses.with(-1, `${addresses.at(-1) ?? ''}${part.slice(queryAt).replace(/[,;]$/, '')}`);
  });
}

/** A line with no address in it is kept whole, so that a mistyped one shows as a failed row and is not lost. */
function inLine(line: string): string[] {
  const linked = [...line.matchAll(/\]\(([^\s()]+)/g)].map(([, url = '']) => url);
  if (linked.length > 0) return linked;
  const words = line
    .split(/\s+/)
    .flatMap(splitAtCommas)
    .map((word) => word.slice(0, LONGEST_WORD).replace(/^["'`<(*]{1,3}|["'`>)*:]{1,3}$/g, ''));
  const said = words.filter((word) => /[\p{L}\d]/u.test(word) && !/^\d+\.?$/.test(word));
  const addresses = said.filter((word) => LOOKS_LIKE_ADDRESS.test(word));
  const withScheme = addresses.filter((word) => word.includes('://'));
  // Among other words, "Acme.ai" beside a whole address is a name.
  if (addresses.length < said.length && withScheme.length > 0) return withScheme;
  return addresses.length > 0 || said.length === 0 || ADDRESS_HEADING.test(said.join(' '))
    ? addresses
    : [said.join(' ')];
}

export function readAddressList(text: string): string[] {
  if (text.length > SOURCE_LIMIT.bytes)
    throw overLimit('the size of a list of addresses', sizeInWords(SOURCE_LIMIT.bytes));
  const lines = text.split(/\r\n?|\n/).filter((line) => !/^\s*(#(?![,;\t])|\/\/ |sep=)/.test(line));
  return inJson(text) ?? inColumn(lines) ?? lines.flatMap((line) => inLine(line.replace(/\s#.*/, '')));
}
