// One agent among many, in a few hundred characters. Prose is quoted only for a requirement, so a row is no longer
// for an agent with a large site.
import { z } from 'zod';
import type { App } from '../app/app.ts';
import { findIfStored } from '../app/documents/find.ts';
import { cautionsOn } from '../comparison/cells.ts';
import { type AgentRow, agentRowSchema } from '../comparison/row.ts';
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { answerOf, type AnswerState } from '../topics/answer.ts';
import { CHECKS, QUESTIONS } from '../topics/index.ts';
import type { ParsedRule } from '../topics/requirements.ts';
import type { Checked, Topic } from '../topics/topic.ts';
import {
  alertsOn,
  alertsSchema,
  extremesFirst,
  moreSchema,
  nameOf,
  notesOn,
  requirementsOf,
  requirementsSchema,
} from './brief-parts.ts';
import { openingOf, startOf, wholeRemark } from './room.ts';

const ROOM_FOR_VALUES = 200;

const text = z.string();
const topics = (meaning: string) => z.array(text).optional().describe(meaning);

const statedSchema = z.object({
  values: z.array(text),
  more: moreSchema,
  caution: text.optional().describe('Why the values may not be the whole answer.'),
});

export const briefRowSchema = agentRowSchema.pick({ url: true, id: true, name: true, error: true }).extend({
  alerts: alertsSchema,
  notes: z.array(text).optional().describe('The codes of the notes that get_answers gives in words.'),
  checked: z.record(text, text).optional().describe('Whether its endpoint answers, and whether its card is signed.'),
  stated: z.record(text, statedSchema).optional().describe('By topic. Any one value of `auth` will do.'),
  in_prose: topics('Only a sentence speaks to these topics. get_answers quotes it.'),
  unread: topics('A source that might speak to these could not be read.'),
  not_stated: topics('Nothing that was read speaks to these.'),
  requirements: requirementsSchema,
});

type BriefRow = z.infer<typeof briefRowSchema>;

function statedOf(doc: AgentDoc, topic: Topic): z.infer<typeof statedSchema> {
  const texts = extremesFirst(topic, answerOf(doc, topic).values).map((value) => value.text);
  const [{ shown, more }, caution] = [startOf(texts, ROOM_FOR_VALUES), cautionsOn(doc, topic)];
  return { values: shown, more, caution: caution && wholeRemark(caution) };
}

/** A warning comes with its reason, because "Verified" alone would hide that the key is not the site's own. */
function checkedOf(doc: AgentDoc, topic: Topic<Checked>): [string, string][] {
  return answerOf(doc, topic).values.map(({ text: word, tone, detail }) => [
    topic.name,
    tone === 'warn' && detail ? `${word}. ${wholeRemark(detail)}` : word,
  ]);
}

function answersOf(doc: AgentDoc): Partial<BriefRow> {
  const byState = Map.groupBy(QUESTIONS, (topic) => answerOf(doc, topic).state);
  const namesIn = (state: AnswerState) => byState.get(state)?.map(({ name }) => name);
  const stated = byState.get('stated')?.map((topic) => [topic.name, statedOf(doc, topic)] as const);
  const notes = [...new Set(notesOn(doc).map(({ code }) => code))];
  return {
    alerts: alertsOn(doc),
    notes: notes.length > 0 ? notes : undefined,
    checked: Object.fromEntries(CHECKS.flatMap((topic) => checkedOf(doc, topic))),
    stated: stated && Object.fromEntries(stated),
    in_prose: namesIn('in_prose'),
    unread: namesIn('unread'),
    not_stated: namesIn('not_stated'),
  };
}

/** They are drawn from the documents, since a table's cells are cut to fit a page. `added` gives further members. */
export async function briefRows<Added extends object>(
  app: App,
  rows: AgentRow[],
  rules: ParsedRule[],
  added?: (row: AgentRow, doc: AgentDoc) => Added,
): Promise<(BriefRow & Partial<Added>)[]> {
  const briefs: (BriefRow & Partial<Added>)[] = [];
  for (const row of rows) {
    await yieldToEventLoop();
    const { url, id, error = { code: 'removed', detail: 'Its document was removed.' } } = row;
    const record = id === undefined ? undefined : await findIfStored(app, id);
    const brief: BriefRow = record
      ? { url, id, name: nameOf(record.doc), ...answersOf(record.doc), requirements: requirementsOf(record, rules) }
      : { url, error: { code: error.code, detail: openingOf(error.detail, 300) } };
    briefs.push(Object.assign(brief, record && added?.(row, record.doc)));
  }
  return briefs;
}
