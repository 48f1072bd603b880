// A document's answers and a buyer's requirements, as programs are given them.
import { z } from 'zod';
import type { DocumentRecord } from '../document/record.ts';
import { citedSchema } from '../document/schema/cited-at.ts';
import { type Answer, ANSWER_STATES, answerOf } from './answer.ts';
import { CHECKS, QUESTIONS } from './index.ts';
import { type Judgement, judgeRequirements, type ParsedRule } from './requirements.ts';
import type { Topic } from './topic.ts';

const text = z.string();

const valueSchema = z
  .looseObject({ text, at: text, source: text.optional(), pointer: text.optional(), signed: z.boolean().optional() })
  .describe(
    'Each topic adds typed members. A price has `amount`, as a decimal string in the main unit, and `currency`.',
  );

const passageSchema = z.object({ source: text, pointer: text.optional(), heading: text.optional(), text, at: text });

const answerSchema = z.object({
  state: z.enum(ANSWER_STATES),
  values: z.array(valueSchema),
  passages: z.array(passageSchema),
  doubts: z.array(text).describe('Why the values may not be the whole answer.'),
  unread: z.array(z.object({ url: text.optional(), why: text })).describe('Sources that might have spoken to it.'),
  unlisted: z.literal(true).optional().describe("Somebody else's document neither answers nor lists the silence."),
});

export const judgementSchema = z.object({
  rule: text,
  result: z.enum(['met', 'not_met', 'unknown']),
  why: text,
  cited: citedSchema.optional(),
  passage: passageSchema.optional(),
});

export const reportSchema = z.object({
  answers: z.record(text, answerSchema).describe(`By topic: ${QUESTIONS.map(({ name }) => name).join(', ')}.`),
  checked: z.record(text, answerSchema).describe('What the assembler found by checking: `answers` and `signed`.'),
  requirements: z.array(judgementSchema),
  supplied: z.literal(true).optional().describe("It is somebody else's document, so all of this is their word."),
});

export interface AnswersReport {
  answers: Record<string, Answer>;
  checked: Record<string, Answer>;
  requirements: Judgement[];
  supplied?: true;
}

export function reportOn(record: Pick<DocumentRecord, 'doc' | 'origin'>, rules: ParsedRule[]): AnswersReport {
  const answersTo = (topics: Topic[]) =>
    Object.fromEntries(topics.map((topic) => [topic.name, answerOf(record.doc, topic)]));
  return {
    answers: answersTo(QUESTIONS),
    checked: answersTo(CHECKS),
    requirements: judgeRequirements(record, rules),
    ...(record.origin === 'supplied' && { supplied: true }),
  };
}
