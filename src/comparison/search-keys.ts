// An agent matches a filter when it has every one of the filter's keys. Search, compare and --require share these.
import { stemmer } from 'stemmer';
import { everyOffering } from '../document/offerings.ts';
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import { FORMATS } from '../formats/index.ts';
import { leavesOf } from '../json/pointer.ts';
import type { Json } from '../json/values.ts';
import { clipped } from '../words/text.ts';
import { cellsOf, inputTypes, isSigned, schemeName, taskProbe } from './cells.ts';
import type { Filters } from './filters.ts';
import type { AgentRow, Listing } from './row.ts';

const MOST_KEYS = 2000;
const MOST_QUERY_WORDS = 12;

/** Scripts that are written without spaces are indexed by character. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = new RegExp(String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, 'gu');

/** Without case or accents. */
const fold = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
const cut = (text: string, most: number) => text.slice(0, most).toWellFormed();
const distinct = (texts: string[]) => [...new Set(texts)];

const wordsIn = (text: string) => distinct(fold(text).match(WORD) ?? []).map((word) => cut(word, 40));
const wordKey = (word: string) => `word:${stemmer(word)}`;

function searchKey(facet: string, value: string): string {
  // "API key", "api_key" and "apiKey" are one scheme.
  const text = facet === 'auth' ? value.replace(/[^\p{L}\d]/gu, '') : value.replace(/\p{Cc}/gu, ' ');
  return `${facet}:${cut(fold(text).trim(), 200)}`;
}

function beginningsOf(word: string): string[] {
  const beginnings: string[] = [];
  for (let length = 3; length < word.length; length++) beginnings.push(cut(word, length));
  return beginnings;
}

function wordKeys(
  { sections: { identity, sells } }: AgentDoc,
  url: string,
  ofFormats: (string | undefined)[],
): string[] {
  const { name = '', operator, description, summary } = identity ?? {};
  const offerings = everyOffering(sells);
  // Should there be too many words, the longer prose is what goes unindexed.
  const prose = [
    [name, operator, url, ofFormats],
    offerings.map((offering) => [offering.id, offering.name, offering.tags]),
    [description, summary, offerings.map(({ does }) => does)],
  ];
  const text = leavesOf(prose as Json)
    .map(([, leaf]) => leaf)
    .join(' ');
  // So that a name is found as it is typed, whole or in part, and "ClauseReview" by either word.
  const nameWords = wordsIn(`${name} ${name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')}`.slice(0, 1000)).slice(0, 20);
  return [...nameWords, ...nameWords.flatMap(beginningsOf), ...wordsIn(text.slice(0, 100_000))].map(wordKey);
}

function facetKeys(
  doc: AgentDoc,
  cells: NonNullable<AgentRow['cells']>,
  ofFormats: Record<string, (string | undefined)[]>[],
): string[] {
  const { identity, sells, access } = doc.sections;
  const searchKeys = (facet: string, values: (string | undefined)[]) =>
    values.flatMap((value) => (value ? [searchKey(facet, value)] : []));
  const flags = {
    signed: isSigned(doc),
    answers: taskProbe(doc)?.state === 'confirmed',
    retention: cells.retention.state === 'stated',
    region: cells.region.state === 'stated',
    price: cells.price.state === 'stated',
  };
  const builtWith = (identity?.built_with ?? []).flatMap(({ name, value }) =>
    /framework/i.test(name) && typeof value === 'string' ? [value] : [],
  );
  const schemes =
    access?.schemes?.length === 0 ? ['none'] : (access?.schemes ?? []).filter(({ all_of }) => !all_of).map(schemeName);
  return [
    ...Object.entries(flags).flatMap(([flag, holds]) => (holds ? [`is:${flag}`] : [])),
    ...searchKeys(
      'input',
      inputTypes(doc).flatMap((type) => [type.split(';')[0], type.split(/[/;]/)[1]]),
    ),
    ...searchKeys('auth', schemes),
    ...searchKeys('framework', builtWith),
    ...searchKeys('role', [doc.sections.role?.name]),
    ...searchKeys(
      'tag',
      everyOffering(sells).flatMap(({ tags = [] }) => tags),
    ),
    ...ofFormats.flatMap(({ q, ...facets }) =>
      Object.entries(facets).flatMap(([facet, values]) => searchKeys(facet, values)),
    ),
  ];
}

export function listingOf(doc: AgentDoc, id: string, url: string): Listing {
  const cells = cellsOf(doc);
  const ofFormats = FORMATS.map(({ searchValues }) => searchValues?.(doc) ?? {});
  const facets = distinct(facetKeys(doc, cells, ofFormats)).slice(0, MOST_KEYS / 2);
  const { name, description } = doc.sections.identity ?? {};
  return {
    row: {
      url,
      id,
      name: name && clipped(name, 300),
      description: description && clipped(description, 240),
      assembled_at: doc.assembled_at,
      cells,
    },
    searchKeys: distinct([
      ...facets,
      ...wordKeys(
        doc,
        url,
        ofFormats.flatMap(({ q = [] }) => q),
      ),
    ]).slice(0, MOST_KEYS),
  };
}

export function searchKeysOf({ q = '', ...filters }: Filters): string[] {
  const searchKeys = wordsIn(q).slice(0, MOST_QUERY_WORDS).map(wordKey);
  // Text with no word in it matches nothing, not everything.
  if (q.trim() && searchKeys.length === 0) searchKeys.push(wordKey(''));
  for (const [facet, value] of Object.entries(filters)) {
    if (value === true) searchKeys.push(`is:${facet}`);
    else if (value) searchKeys.push(searchKey(facet, value));
  }
  return searchKeys;
}
