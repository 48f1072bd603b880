// An agent matches a filter when it has every one of the filter's terms. Search, compare and --require share these.
import { stemmer } from 'stemmer';
import type { AgentDoc } from '../model/document.ts';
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

const fold = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]|\p{Cc}/gu, ' ')
    .toLowerCase();
const wordsIn = (text: string) =>
  [
    ...new Set(
      text
        .normalize('NFKD')
        .replace(/[\u0300-\u036f]/g, '')
        .toLowerCase()
        .match(WORD),
    ),
  ].map((word) => word.slice(0, 40).toWellFormed());
const term = (facet: string, value: string) => `${facet}:${fold(value).trim().slice(0, 200).toWellFormed()}`;
const lettersOf = (text: string) => text.replace(/[^a-z\d]/gi, '');

function wordTerms({ sections: { identity, sells, eidos, lake } }: AgentDoc, url: string): string[] {
  const name = identity?.name ?? '';
  const offerings = (sells?.offerings ?? []).map(({ id, name: title, does, tags }) => [id, title, tags, does]);
  const prose = leavesOf([
    name,
    identity?.operator,
    identity?.description,
    identity?.summary,
    url,
    lake?.tags,
    eidos?.slot,
    eidos?.frameworks?.map((one) => one.name),
    offerings,
  ] as never);
  // So that a name is found as it is typed, whole or in part, and "ClauseReview" by either word.
  const nameWords = wordsIn(`${name} ${name.replace(/([a-z])([A-Z])/g, '$1 $2')}`).slice(0, 20);
  const beginnings = nameWords.flatMap((word) =>
    Array.from({ length: Math.max(0, word.length - 3) }, (_, index) => word.slice(0, index + 3).toWellFormed()),
  );
  return [
    ...nameWords,
    ...beginnings,
    ...wordsIn(
      prose
        .map(([, text]) => text)
        .join(' ')
        .slice(0, 100_000),
    ),
  ].map((word) => `word:${stemmer(word)}`);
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
    ...terms('auth', schemes.map(lettersOf)),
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
    ...terms('tag', [...(lake?.tags ?? []), ...(sells?.offerings ?? []).flatMap(({ tags = [] }) => tags)]),
  ];
}

export interface Facets {
  row: Row;
  terms: string[];
}

export function facetsOf(doc: AgentDoc, id: string, url: string): Facets {
  const cells = cellsOf(doc);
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
    terms: [...new Set([...facetTerms(doc, cells).slice(0, MOST_TERMS / 2), ...wordTerms(doc, url)])].slice(
      0,
      MOST_TERMS,
    ),
  };
}

export function termsOf({ q, auth, ...filters }: Filters): string[] {
  const words = wordsIn(q ?? '')
    .slice(0, MOST_QUERY_WORDS)
    .map((word) => `word:${stemmer(word)}`);
  return [
    // Text with no word in it matches nothing, not everything.
    ...(q?.trim() && words.length === 0 ? ['word:'] : words),
    ...Object.entries({ ...filters, auth: auth && lettersOf(auth) }).flatMap(([facet, value]) =>
      !value ? [] : value === true ? [`is:${facet}`] : [term(facet, value)],
    ),
  ];
}
