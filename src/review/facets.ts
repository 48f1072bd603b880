// An agent matches a filter when it has every one of the filter's terms. Search, compare and --require share these.
import { stemmer } from 'stemmer';
import type { AgentDoc } from '../model/document.ts';
import type { Json } from '../model/json.ts';
import { everyOffering } from '../model/open-offering.ts';
import { leavesOf } from '../model/pointer.ts';
import type { Filters } from '../model/requests.ts';
import type { Row } from '../model/results.ts';
import { AXES } from '../model/sections.ts';
import { clipped } from '../model/value-words.ts';
import { cellsOf, inputTypes, isSigned, schemeName, taskProbe } from './cells.ts';

const MOST_TERMS = 2000;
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
const wordTerm = (word: string) => `word:${stemmer(word)}`;

function term(facet: string, value: string): string {
  // "API key", "api_key" and "apiKey" are one scheme.
  const text = facet === 'auth' ? value.replace(/[^\p{L}\d]/gu, '') : value.replace(/\p{Cc}/gu, ' ');
  return `${facet}:${cut(fold(text).trim(), 200)}`;
}

function beginningsOf(word: string): string[] {
  const beginnings: string[] = [];
  for (let length = 3; length < word.length; length++) beginnings.push(cut(word, length));
  return beginnings;
}

function wordTerms({ sections: { identity, sells, eidos, lake } }: AgentDoc, url: string): string[] {
  const { name = '', operator, description, summary } = identity ?? {};
  const offerings = everyOffering(sells);
  // Should there be too many words, the longer prose is what goes unindexed.
  const prose = [
    [name, operator, url, lake?.tags, eidos?.slot, eidos?.frameworks?.map((one) => one.name)],
    offerings.map((offering) => [offering.id, offering.name, offering.tags]),
    [description, summary, offerings.map(({ does }) => does)],
  ];
  const text = leavesOf(prose as Json)
    .map(([, leaf]) => leaf)
    .join(' ');
  // So that a name is found as it is typed, whole or in part, and "ClauseReview" by either word.
  const nameWords = wordsIn(`${name} ${name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')}`.slice(0, 1000)).slice(0, 20);
  return [...nameWords, ...nameWords.flatMap(beginningsOf), ...wordsIn(text.slice(0, 100_000))].map(wordTerm);
}

function facetTerms(doc: AgentDoc, cells: NonNullable<Row['cells']>): string[] {
  const { identity, sells, access, eidos, lake } = doc.sections;
  const terms = (facet: string, values: (string | undefined)[]) =>
    values.flatMap((value) => (value ? [term(facet, value)] : []));
  const flags = {
    signed: isSigned(doc),
    answers: taskProbe(doc)?.state === 'confirmed',
    retention: cells.retention.state === 'stated',
    region: cells.region.state === 'stated',
    price: cells.price.state === 'stated',
  };
  const axisTerms = (axis: NonNullable<typeof eidos>['slot']) => [
    axis?.value,
    ...(axis?.values ?? []).filter(({ weight }) => weight !== 0).map((one) => one.term),
  ];
  const builtWith = (identity?.built_with ?? []).flatMap(({ name, value }) =>
    /framework/i.test(name) && typeof value === 'string' ? [value] : [],
  );
  const schemes =
    access?.schemes?.length === 0 ? ['none'] : (access?.schemes ?? []).filter(({ all_of }) => !all_of).map(schemeName);
  return [
    ...Object.entries(flags).flatMap(([flag, holds]) => (holds ? [`is:${flag}`] : [])),
    ...terms(
      'input',
      inputTypes(doc).flatMap((type) => [type.split(';')[0], type.split(/[/;]/)[1]]),
    ),
    ...terms('auth', schemes),
    ...terms('framework', [
      ...(eidos?.frameworks ?? []).flatMap(({ uri, name }) => [uri, name, uri?.split(':').at(-1)]),
      ...builtWith,
    ]),
    ...terms('slot', [...axisTerms(eidos?.slot), eidos?.slot?.label]),
    ...terms(
      'disposition',
      AXES.flatMap((axis) =>
        axisTerms(eidos?.disposition?.[axis]).flatMap((value) => (value ? [value, `${axis}:${value}`] : [])),
      ),
    ),
    ...terms('role', [lake?.role, doc.sections.role?.name]),
    ...terms('tag', [...(lake?.tags ?? []), ...everyOffering(sells).flatMap(({ tags = [] }) => tags)]),
  ];
}

export interface Facets {
  row: Row;
  terms: string[];
}

export function facetsOf(doc: AgentDoc, id: string, url: string): Facets {
  const cells = cellsOf(doc);
  const facets = distinct(facetTerms(doc, cells)).slice(0, MOST_TERMS / 2);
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
    terms: distinct([...facets, ...wordTerms(doc, url)]).slice(0, MOST_TERMS),
  };
}

export function termsOf({ q = '', ...filters }: Filters): string[] {
  const terms = wordsIn(q).slice(0, MOST_QUERY_WORDS).map(wordTerm);
  // Text with no word in it matches nothing, not everything.
  if (q.trim() && terms.length === 0) terms.push(wordTerm(''));
  for (const [facet, value] of Object.entries(filters)) {
    if (value === true) terms.push(`is:${facet}`);
    else if (value) terms.push(term(facet, value));
  }
  return terms;
}
