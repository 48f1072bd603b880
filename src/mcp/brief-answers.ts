// One agent's answer to each question, with its sources, in a fraction of its document's length.
import { z } from 'zod';
import { cautionsOn } from '../comparison/cells.ts';
import type { DocumentRecord } from '../document/record.ts';
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import { ANSWER_STATES, answerOf } from '../topics/answer.ts';
import { CHECKS, QUESTIONS } from '../topics/index.ts';
import type { ParsedRule } from '../topics/requirements.ts';
import type { Checked, Topic } from '../topics/topic.ts';
import {
  alertsOn,
  alertsSchema,
  assembledBy,
  extremesFirst,
  moreSchema,
  nameOf,
  notesOn,
  quoteOf,
  quoteSchema,
  requirementsOf,
  requirementsSchema,
  ROOM_FOR_QUOTES,
} from './brief-parts.ts';
import { openingOf, startOf, wholeRemark } from './room.ts';

/** In characters. */
const ROOM = { values: 2000, unread: 2000, notes: 2000, sources: 4000 };

const text = z.string();

const answerSchema = z.object({
  state: z
    .enum(ANSWER_STATES)
    .describe('`in_prose`: only a sentence speaks to it. `unread`: a source that might could not be read.'),
  values: z
    .array(z.object({ text, source: text.optional(), signed: z.literal(true).optional() }))
    .optional()
    .describe('Any one value of `auth` will do.'),
  more_values: moreSchema,
  caution: text.optional().describe('Why the values may not be the whole answer.'),
  quotes: z.array(quoteSchema).optional(),
  more_quotes: moreSchema,
  unlisted: z.literal(true).optional().describe("Somebody else's document neither answers nor lists the silence."),
});

const checkedSchema = z.object({ text, detail: text.optional(), observed_at: text.optional() });

export const briefAnswersShape = {
  id: text,
  permalink: text,
  name: text.optional(),
  assembled: text.describe('Whose word this is.'),
  assembled_at: text,
  alerts: alertsSchema,
  notes: z.array(text).optional(),
  more_notes: moreSchema,
  checked: z.record(text, checkedSchema).describe('Whether its endpoint answers, and whether its card is signed.'),
  answers: z.record(text, answerSchema).describe(`By topic: ${QUESTIONS.map(({ name }) => name).join(', ')}.`),
  requirements: requirementsSchema,
  unread: z
    .array(z.object({ url: text.optional(), why: text, topics: z.array(text) }))
    .optional()
    .describe('What could not be read, and the topics that it might speak to.'),
  more_unread: moreSchema,
  sources: z.array(z.object({ id: text, url: text.optional() })).optional(),
  more_sources: moreSchema,
  rest: text.describe('Where every value and passage is.'),
};

/** As `startOf`, with nothing at all for an empty list. */
const listed = <Item>(items: Item[], room: number): { shown?: Item[]; more?: number } =>
  items.length > 0 ? startOf(items, room) : {};

function answerTo({ doc, origin }: DocumentRecord, topic: Topic): z.infer<typeof answerSchema> {
  const answer = answerOf(doc, topic);
  const whole = extremesFirst(topic, answer.values).map(({ text, source, signed }) => ({
    text,
    source,
    // "Signed" in somebody else's document is their claim, which is not repeated.
    signed: (origin !== 'supplied' && signed) || undefined,
  }));
  const values = listed(whole, ROOM.values);
  const quotes = listed(answer.passages.map(quoteOf), ROOM_FOR_QUOTES);
  const caution = cautionsOn(doc, topic);
  return {
    state: answer.state,
    values: values.shown,
    more_values: values.more,
    caution: caution && wholeRemark(caution),
    quotes: quotes.shown,
    more_quotes: quotes.more,
    unlisted: answer.unlisted,
  };
}

const checkedOf = (doc: AgentDoc, topic: Topic<Checked>): [string, z.infer<typeof checkedSchema>][] =>
  answerOf(doc, topic).values.map(({ text, detail, observed_at }) => [
    topic.name,
    { text, detail: detail ? wholeRemark(detail) : undefined, observed_at: observed_at && wholeRemark(observed_at) },
  ]);

/** One page often bears on every topic, and is named once. */
function unreadIn(doc: AgentDoc) {
  const all = QUESTIONS.flatMap((topic) => answerOf(doc, topic).unread.map((source) => ({ source, topic })));
  return [...Map.groupBy(all, ({ source }) => source.url ?? source.why).values()].flatMap((same) =>
    same.slice(0, 1).map(({ source }) => ({ ...source, topics: [...new Set(same.map(({ topic }) => topic.name))] })),
  );
}

export function briefAnswers(record: DocumentRecord, rules: ParsedRule[], permalink: string) {
  const { id, doc } = record;
  const remarks = notesOn(doc).map((note) => wholeRemark(note.text));
  const notes = listed(remarks, ROOM.notes);
  const unread = listed(unreadIn(doc), ROOM.unread);
  const sources = listed(
    doc.sources.flatMap(({ id, url, published_by }) => (published_by ? [] : { id, url })),
    ROOM.sources,
  );
  return {
    id,
    permalink,
    name: nameOf(doc),
    assembled: assembledBy(record),
    assembled_at: openingOf(doc.assembled_at, 40),
    alerts: alertsOn(doc),
    notes: notes.shown,
    more_notes: notes.more,
    checked: Object.fromEntries(CHECKS.flatMap((topic) => checkedOf(doc, topic))),
    answers: Object.fromEntries(QUESTIONS.map((topic) => [topic.name, answerTo(record, topic)])),
    requirements: requirementsOf(record, rules),
    unread: unread.shown,
    more_unread: unread.more,
    sources: sources.shown,
    more_sources: sources.more,
    rest: `${permalink}/answers.json`,
  };
}
