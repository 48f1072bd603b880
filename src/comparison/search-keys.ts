// An agent matches a filter when it has every one of the filter's keys. The directory and comparisons share these.
import { stemmer } from 'stemmer';
import { everyOffering } from '../document/offerings.ts';
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import type { Sections } from '../document/schema/sections.ts';
import { FORMATS } from '../formats/index.ts';
import { leavesOf } from '../json/pointer.ts';
import type { Json } from '../json/values.ts';
import { answerOf } from '../topics/answer.ts';
import { auth, schemeId } from '../topics/auth.ts';
import { CHECKS, QUESTIONS } from '../topics/index.ts';
import { endpointDemands } from '../topics/probed.ts';
import { inputTypes, rowOfDocument } from './cells.ts';
import type { Filters } from './filters.ts';
import { namesOfMediaType } from './media-types.ts';
import type { Listing } from './row.ts';

const MOST_KEYS = 2000;
const MOST_QUERY_WORDS = 12;

/** Scripts that are written without spaces are indexed by character. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = new RegExp(String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, 'gu');

/** Words that people put around what they are looking for, as in "an agent for weather". */
const FILLER = new Set(
  'a an the for to of in on with and or that which who can could does do is are i me my we need want find some any agent agents ai'.split(
    ' ',
  ),
);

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
  const text = facet === 'auth' ? schemeId(value) : value.replace(/\p{Cc}/gu, ' ');
  return `${facet}:${cut(fold(text).trim(), 200)}`;
}

function beginningsOf(word: string): string[] {
  const beginnings: string[] = [];
  for (let length = 3; length < word.length; length++) beginnings.push(cut(word, length));
  return beginnings;
}

/** §9.5: an open-ended offering claims no ability, so a search by work does not find it. */
const ableOfferings = (sells: Sections['sells'] | undefined) =>
  everyOffering(sells).filter(({ scope }) => scope !== 'open-ended');

function wordKeys(
  { sections: { identity, sells } }: AgentDoc,
  url: string,
  ofFormats: (string | undefined)[],
): string[] {
  const { name = '', operator, description, summary } = identity ?? {};
  const offerings = ableOfferings(sells);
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

/** A filter keeps what is stated and what is in prose. What we check ourselves has to hold. */
function topicKeys(doc: AgentDoc): string[] {
  const holding = [
    ...CHECKS.filter((topic) => answerOf(doc, topic).values[0]?.result === 'met'),
    ...QUESTIONS.filter((topic) => ['stated', 'in_prose'].includes(answerOf(doc, topic).state)),
  ];
  const alone = answerOf(doc, auth)
    .values.flatMap(({ schemes, is_elsewhere }) => (schemes.length === 1 && !is_elsewhere ? schemes : []))
    .filter((scheme) => scheme !== 'none' || !endpointDemands(doc, 'credentials'));
  return [...holding.map(({ name }) => `is:${name}`), ...alone.map((scheme) => searchKey('auth', scheme))];
}

function facetKeys(doc: AgentDoc, ofFormats: Record<string, (string | undefined)[]>[]): string[] {
  const { identity, sells, role } = doc.sections;
  const builtWith = (identity?.built_with ?? []).flatMap(({ name, value }) =>
    /framework/i.test(name) && typeof value === 'string' ? [value] : [],
  );
  const own = {
    input: inputTypes(doc).slice(0, MOST_KEYS).flatMap(namesOfMediaType),
    framework: builtWith,
    role: [role?.name],
    tag: ableOfferings(sells).flatMap(({ tags = [] }) => tags),
  };
  const facets = [own, ...ofFormats].flatMap((values) => Object.entries(values)).filter(([facet]) => facet !== 'q');
  return [
    ...topicKeys(doc),
    ...facets.flatMap(([facet, values]) => values.flatMap((value) => (value ? searchKey(facet, value) : []))),
  ];
}

export function searchKeysFor(doc: AgentDoc, url: string): string[] {
  const ofFormats = FORMATS.map(({ searchValues }) => searchValues?.(doc) ?? {});
  const facets = distinct(facetKeys(doc, ofFormats)).slice(0, MOST_KEYS / 2);
  return distinct([
    ...facets,
    ...wordKeys(
      doc,
      url,
      ofFormats.flatMap(({ q = [] }) => q),
    ),
  ]).slice(0, MOST_KEYS);
}

export const listingOf = (doc: AgentDoc, id: string, url: string): Listing => ({
  row: rowOfDocument(doc, id, url),
  searchKeys: searchKeysFor(doc, url),
});

export function searchKeysOf({ q = '', ...filters }: Filters): string[] {
  const typed = wordsIn(q);
  const telling = typed.filter((word) => !FILLER.has(word));
  const searchKeys = (telling.length > 0 ? telling : typed).slice(0, MOST_QUERY_WORDS).map(wordKey);
  // Text with no word in it matches nothing, not everything.
  if (q.trim() && searchKeys.length === 0) searchKeys.push(wordKey(''));
  for (const [facet, value] of Object.entries(filters)) {
    if (value === true) searchKeys.push(`is:${facet}`);
    else if (value) searchKeys.push(searchKey(facet, value));
  }
  return searchKeys;
}
