// This folder turns documents into the rows of a table, and filters, sorts and exports them.
// A row is one agent in a comparison or in the directory.
import { z } from 'zod';
import { shortId } from '../crypto/canonical.ts';
import { citedSchema } from '../document/schema/cited-at.ts';
import { VERSION } from '../runtime/version.ts';
import { ANSWER_STATES } from '../topics/answer.ts';
import { TOPICS } from '../topics/index.ts';
import { judgementSchema } from '../topics/report.ts';
import type { Topic } from '../topics/topic.ts';

const text = z.string();

const cellSchema = z.object({
  state: z.enum(ANSWER_STATES),
  summary: text.optional().describe('All that is stated, in one line.'),
  lines: z.array(text).describe('Each value that is stated, or the best passage.'),
  heading: text.optional().describe('The heading above that passage.'),
  cited: citedSchema.optional(),
  alarm: z.boolean().optional().describe('A signature that does not match, or a probe that failed.'),
  tone: z.enum(['good', 'bad', 'warn', 'plain']).optional().describe('For what we checked ourselves.'),
  caution: text.optional().describe("Why this may not be the agent's own word, or not about all of it."),
  order: z.number().optional(),
  group: text.optional().describe('`order` compares only within a group, such as one currency.'),
});

export const columnOf = ({ column, name }: Topic): string => column ?? name;

/** Each column's heading, by its key. */
export const COLUMNS: Record<string, string> = {
  operator: 'Operator',
  offerings: 'Offerings',
  inputs: 'Input types',
  ...Object.fromEntries(TOPICS.map((topic) => [columnOf(topic), topic.label])),
};

export const agentRowSchema = z.object({
  url: text,
  id: text.optional(),
  name: text.optional(),
  description: text.optional(),
  assembled_at: text.optional(),
  cells: z.record(z.enum(Object.keys(COLUMNS)), cellSchema).optional(),
  requirements: z.array(judgementSchema).optional().describe('One for each rule that was given.'),
  error: z.object({ code: text, detail: text }).optional(),
});

export type Cell = z.infer<typeof cellSchema>;

export type AgentRow = z.infer<typeof agentRowSchema>;

/** An agent's row, with the keys under which a search finds it. */
export interface Listing {
  row: AgentRow;
  searchKeys: string[];
}

/**
 * Stored listings are made again when this changes. A new release or a new column changes it by itself. Raise the
 * number for any other change to a row or its search keys.
 */
export const LISTING_VERSION = shortId([VERSION, 2, ...Object.keys(COLUMNS)].join()).slice(0, 8);
