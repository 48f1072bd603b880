// The parts that every brief result is made of. A value or a passage is given whole or not at all.
import { z } from 'zod';
import type { DocumentRecord } from '../document/record.ts';
import type { AgentDoc, Note } from '../document/schema/agentdoc.ts';
import { FORMATS } from '../formats/index.ts';
import { kindInWords } from '../formats/labels.ts';
import { answerOf, type CitedValue, type QuotedPassage } from '../topics/answer.ts';
import { QUESTIONS, TOPICS } from '../topics/index.ts';
import { judgementSchema } from '../topics/report.ts';
import { judgeRequirements, type ParsedRule } from '../topics/requirements.ts';
import type { Topic } from '../topics/topic.ts';
import { openingOf, startOf, wholeRemark } from './room.ts';

const text = z.string();

export const moreSchema = z.number().optional().describe('How many are left out.');

export const nameOf = ({ sections: { identity } }: AgentDoc): string | undefined =>
  identity?.name && openingOf(identity.name, 100);

export const quoteSchema = z.object({
  quote: text.describe("The agent's own prose, for the reader to judge. It is not a stated value."),
  heading: text.optional().describe('What it stands under. Read it with the quotation.'),
  source: text,
});

/** The longest passage fits in so many characters, with its heading. */
export const ROOM_FOR_QUOTES = 1200;

export const quoteOf = ({ text: quote, heading, source }: QuotedPassage) => ({ quote, heading, source });

export const requirementsSchema = z
  .array(
    judgementSchema.pick({ rule: true, result: true }).extend({
      why: text.optional().describe("Absent where the topic's state, or `checked`, says why."),
      read: quoteSchema.optional().describe('The passage that best speaks to it.'),
      more_quotes: moreSchema,
    }),
  )
  .optional();

/** A reason is given only where the answers beside it do not already show it. */
export function requirementsOf(record: DocumentRecord, rules: ParsedRule[]): z.infer<typeof requirementsSchema> {
  if (rules.length === 0) return undefined;
  return judgeRequirements(record, rules).map(({ rule, result, why, passage }) => {
    const topic = TOPICS.find(({ name }) => rule.toLowerCase().startsWith(name));
    const { state, passages = [] } = topic ? answerOf(record.doc, topic) : {};
    const isShown =
      topic && record.origin !== 'supplied' && (state !== 'stated' || !QUESTIONS.some((one) => one === topic));
    const [read] = startOf(passage ? [quoteOf(passage)] : [], ROOM_FOR_QUOTES).shown;
    return {
      rule,
      result,
      why: result === 'met' || isShown ? undefined : wholeRemark(why),
      read,
      more_quotes: (passage && passages.slice(read ? 1 : 0).length) || undefined,
    };
  });
}

/** Each value once, led by the highest and the lowest of each kind, so that the start of a long list shows its range. */
export function extremesFirst(topic: Topic, values: CitedValue[]): CitedValue[] {
  const distinct = [...Map.groupBy(values, (value) => value.text).values()].flatMap((same) => same.slice(0, 1));
  const ranked = distinct.flatMap((value) => (topic.order ? { value, ...topic.order([value]) } : []));
  const extremes = [...Map.groupBy(ranked, ({ group }) => group).values()].flatMap((kind) =>
    kind.sort((a, b) => b.rank - a.rank).filter((_, index) => index === 0 || index === kind.length - 1),
  );
  return [...new Set([...extremes.map(({ value }) => value), ...distinct])];
}

export const alertsSchema = z.array(text).optional().describe('Reasons to doubt the rest.');

export function alertsOn(doc: AgentDoc): string[] | undefined {
  const failed = new Set(doc.sources.flatMap(({ kind, signature }) => (signature === 'failed' ? kind : [])));
  const alerts = [
    ...[...failed].slice(0, 5).map((kind) => `${openingOf(kindInWords(kind).name, 60)}: its signature fails.`),
    ...FORMATS.flatMap((format) => format.alerts?.(doc) ?? []).map(({ lead }) => lead),
  ];
  return alerts.length > 0 ? alerts : undefined;
}

/** Why no probe was sent is already among the checks. */
export const notesOn = (doc: AgentDoc): Note[] => doc.notes.filter(({ code }) => code !== 'not-probed');

export const assembledBy = ({ origin }: DocumentRecord): string =>
  ({
    assembled: 'By this site.',
    pasted: 'By this site, from a pasted card. Nothing shows that any agent serves it.',
    supplied: 'Elsewhere. Its "verified" and "confirmed" are its own claims, not checked here.',
  })[origin];
