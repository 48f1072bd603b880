// A buyer's requirements are one line, the same in a link, the API, MCP and `--require`. Each is answered alone.
import type { DocumentRecord } from '../document/record.ts';
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import type { CitedAt } from '../document/schema/cited-at.ts';
import { SECTION_SHAPES } from '../document/schema/sections.ts';
import { silenceAt } from '../document/silence.ts';
import { isObject, type Json, memberOf } from '../json/values.ts';
import { Problem } from '../runtime/problem.ts';
import { clipped } from '../words/text.ts';
import { type Answer, answerOf, type QuotedPassage, summaryOf } from './answer.ts';
import { TOPICS } from './index.ts';
import type { Result, Test, Topic } from './topic.ts';

export interface Judgement {
  rule: string;
  result: Result;
  /** What it rests on, in a sentence. */
  why: string;
  cited?: CitedAt;
  /** The passage to read, where only prose speaks to it, or where prose goes beyond what is stated. */
  passage?: QuotedPassage;
}

export interface ParsedRule {
  rule: string;
  judge: (doc: AgentDoc) => Omit<Judgement, 'rule'>;
}

const MOST_RULES = 30;

/** The format's members that no source that we read can fill. */
const NEVER_STATED = ['access.admission', 'shape.visibility'];

/** A word names a member, or the id or name of an item in a list. */
function leadsSomewhere(value: Json | undefined, words: string[]): boolean {
  const [word, ...rest] = words;
  if (word === undefined) return value !== undefined;
  if (!Array.isArray(value)) return leadsSomewhere(memberOf(value, word), rest);
  const isNamed = (item: Json) => isObject(item) && (item.id ?? item.name) === word;
  return value.some((item) => leadsSomewhere(item, isNamed(item) ? rest : words));
}

function isKnownPath(path: string): boolean {
  const [section = '', member] = path.split('.');
  if (!Object.hasOwn(SECTION_SHAPES, section)) return false;
  const { shape } = SECTION_SHAPES[section as keyof typeof SECTION_SHAPES];
  return member === undefined || section === 'asked' || Object.hasOwn(shape, member) || NEVER_STATED.includes(path);
}

function judgePath(doc: AgentDoc, path: string): Omit<Judgement, 'rule'> {
  const [section = '', ...rest] = path.split('.');
  const places = [[], ['own_words'], ['by_terms'], section === 'asked' ? ['interfaces'] : []].map((within) => [
    section,
    ...within,
    ...rest,
  ]);
  const silence = silenceAt(doc, path);
  if (!silence && places.some((words) => leadsSomewhere(doc.sections, words)))
    return { result: 'met', why: 'It is stated.' };
  return { result: 'unknown', why: silence === 'unread' ? whyUnread(doc.unread) : 'It is not stated.' };
}

const whyUnread = (unread: Answer['unread']) =>
  `It could not be read. ${unread
    .slice(0, 3)
    .map(({ why }) => why)
    .join(' ')}`;

function judgeTopic(doc: AgentDoc, topic: Topic, test: Test | undefined): Omit<Judgement, 'rule'> {
  const { state, values, passages, doubts, unread } = answerOf(doc, topic);
  const [passage] = passages;
  if (state === 'in_prose' && passage) {
    const { at, source, pointer } = passage;
    return {
      result: 'unknown',
      why: 'Only prose speaks to it, so read that.',
      passage,
      cited: { at, source, pointer },
    };
  }
  if (state !== 'stated')
    return { result: 'unknown', why: state === 'unread' ? whyUnread(unread) : 'It is not stated.' };
  const { result, by, isDisputed, why: reason } = test?.(values) ?? { result: 'met' };
  const value = values.find((one) => one === by) ?? values[0];
  const cited = value && { at: value.at, source: value.source, pointer: value.pointer, signed: value.signed };
  const said = [
    result === 'met' || isDisputed ? summaryOf(topic, values) : value?.text,
    value && 'detail' in value && value.detail,
    reason,
  ];
  const why = said
    .filter((part) => typeof part === 'string')
    .map((part) => (/[.!?]$/.test(part) ? part : `${part}.`))
    .join(' ');
  if (result === 'met' && test && doubts.length > 0)
    return { result: 'unknown', why: `${why} But ${doubts.join(', and ')}.`, cited, passage };
  const isBeyond = ({ text }: QuotedPassage) => topic.requirement?.goesBeyond?.(text, values);
  const beyond = result === 'met' && test ? passages.find(isBeyond) : undefined;
  if (!beyond) return { result, why, cited };
  return { result, why: `${why} Its prose names a higher figure, so read that too.`, cited, passage: beyond };
}

const EXAMPLES = TOPICS.flatMap(({ name, requirement }) => (requirement ? name + requirement.example : [])).join(', ');

function parseRule(rule: string): ParsedRule {
  const [, name = '', condition = ''] = /^([^<=>]*?)\s*([<=>].*)?$/s.exec(rule) ?? [];
  const topic = TOPICS.find((one) => one.name === name.toLowerCase() || one.silence?.path === name);
  const test = topic?.requirement?.parse(condition);
  if (topic && (test || !condition)) return { rule, judge: (doc) => judgeTopic(doc, topic, test) };
  if (!topic && !condition && isKnownPath(name)) return { rule, judge: (doc) => judgePath(doc, name) };
  const example = topic && `Write it as ${topic.name}${topic.requirement?.example ?? ''}.`;
  const remedy =
    example ??
    `These are: ${EXAMPLES}. A topic alone, or a path such as handling.processors, asks only that it be stated.`;
  throw new Problem('bad_request', `"${clipped(rule, 80)}" is not a requirement. ${remedy}`);
}

/** A misspelt or empty rule is the script's fault, and must not read as the agent's silence or as a pass. */
export function parseRequirements(line: string | undefined): ParsedRule[] {
  if (line === undefined) return [];
  if (/\d,\d/.test(line))
    throw new Problem('bad_request', 'A comma in a number can mean two things. Write it as 1000, or as 0.50.');
  const rules = line.split(',', MOST_RULES + 1).map((rule) => rule.trim());
  if (rules.length > MOST_RULES || line.length > 2000)
    throw new Problem('bad_request', `Give at most ${MOST_RULES} requirements, in at most 2,000 characters.`);
  return rules.map(parseRule);
}

const HEARSAY = {
  result: 'unknown',
  why: "That is somebody else's AgentDoc, and their word does not meet a requirement.",
} as const;

export const judgeRequirements = (
  { doc, origin }: Pick<DocumentRecord, 'doc' | 'origin'>,
  rules: ParsedRule[],
): Judgement[] => rules.map(({ rule, judge }) => ({ rule, ...(origin === 'supplied' ? HEARSAY : judge(doc)) }));

export const RESULT_NAMES: Record<Result, string> = { met: 'Met', not_met: 'Not met', unknown: 'Unknown' };

export const RESULT_TONES = { met: 'good', not_met: 'bad', unknown: 'plain' } as const;
