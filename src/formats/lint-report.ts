// Findings as a person reads them, in the terminal and on the page: each thing is said once.
import { asObject, isObject, type JsonObject } from '../json/values.ts';
import { counted } from '../words/text.ts';
import type { LintFinding, Remedy } from './lint-finding.ts';

/** One finding that stands for several, and how many more places have the same fault. */
export type Fault = LintFinding & { more: number };

export interface LintReport {
  tally: string;
  faults: Fault[];
  suggestions: Fault[];
  /** One finding for each question that has no plain answer. */
  questions: LintFinding[];
  /** The three ways to answer them. */
  fields: Remedy[];
  links: Remedy[];
  signed: Remedy[];
}

function merged(first: JsonObject, second: JsonObject): JsonObject {
  const members = Object.entries(second).map(([key, value]) => [
    key,
    isObject(value) ? merged(asObject(first[key]), value) : value,
  ]);
  return { ...first, ...(Object.fromEntries(members) as JsonObject) };
}

/** One member to a line, for the top and for an extension's params. Anything deeper stays on its member's line. */
function laidOut(snippet: JsonObject, indent = ''): string {
  const lines = Object.entries(snippet).map(([key, value]) => {
    const text = key === 'params' && isObject(value) ? laidOut(value, `${indent}  `) : JSON.stringify(value);
    return `${indent}  ${JSON.stringify(key)}: ${text}`;
  });
  return `{\n${lines.join(',\n')}\n${indent}}`;
}

/** Fixes with the same words become one, with one snippet to paste. */
const together = (remedies: Remedy[]): Remedy[] =>
  [...Map.groupBy(remedies, ({ fix }) => fix)].map(([fix, same]) => {
    const snippets = same.flatMap(({ snippet }) => (snippet ? [JSON.parse(snippet) as JsonObject] : []));
    return { fix, snippet: snippets.length > 0 ? laidOut(snippets.reduce(merged)) : undefined };
  });

/** Findings with one fix are one fault. Errors stay apart unless they are the same member of each item in a list. */
function kindOf({ severity, rule, pointer, message, fix, snippet }: LintFinding): string {
  const place = severity === 'error' ? pointer.replace(/\/\d+(?=\/|$)/g, '/') : '';
  return [severity, rule, fix, snippet, pointer ? place : message].join('\n');
}

export function lintReport(findings: LintFinding[]): LintReport {
  const questions = findings.filter(({ topic }) => topic);
  const others = findings.filter(({ topic }) => !topic);
  const grouped = [...Map.groupBy(others, kindOf).values()].flatMap(([first, ...rest]) =>
    first ? [{ ...first, more: rest.length }] : [],
  );
  const count = (wanted: string) => counted(findings.filter(({ severity }) => severity === wanted).length, wanted);
  return {
    tally: `${count('error')}, ${count('warning')}`,
    faults: grouped.filter(({ severity }) => severity !== 'info'),
    suggestions: grouped.filter(({ severity }) => severity === 'info'),
    questions,
    fields: together(questions),
    links: together(questions.flatMap(({ link }) => link ?? [])),
    signed: together(questions.flatMap(({ signed }) => signed ?? [])),
  };
}

export const placeInWords = ({ pointer, more = 0 }: { pointer: string; more?: number }): string =>
  more > 0 ? `${pointer} and ${counted(more, 'more place')}` : pointer;

/** Markdown for a README. It is a link and never a badge, because the format forbids any summary of an agent. */
export const livingLink = (viewer: string, agentUrl: string): string =>
  `[What this agent states, and what it does not](${viewer}/agent?${new URLSearchParams({ url: agentUrl }).toString()})`;
