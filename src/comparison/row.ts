// One agent in a comparison or in the directory.
import { z } from 'zod';
import { shortId } from '../crypto/canonical.ts';
import { citedSchema } from '../document/schema/cited-at.ts';
import { VERSION } from '../runtime/version.ts';

const text = z.string();

const cellSchema = z.object({
  state: z.enum(['stated', 'not_stated', 'unread']),
  lines: z.array(text),
  cited: citedSchema.optional(),
  alarm: z.boolean().optional().describe('A signature that does not match, or a probe that failed.'),
  caution: text.optional().describe("Why this may not be the agent's own word, or not about all of it."),
  order: z.number().optional(),
});

export const COLUMNS = {
  operator: 'Operator',
  offerings: 'Offerings',
  inputs: 'Input types',
  price: 'Price',
  auth: 'Auth',
  signature: 'Card signature',
  answers: 'Endpoint answered',
  retention: 'Retention',
  region: 'Region',
} as const;

export type Column = keyof typeof COLUMNS;

export const agentRowSchema = z.object({
  url: text,
  id: text.optional(),
  name: text.optional(),
  description: text.optional(),
  assembled_at: text.optional(),
  cells: z.record(z.enum(Object.keys(COLUMNS) as Column[]), cellSchema).optional(),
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
export const LISTING_VERSION = shortId([VERSION, 1, ...Object.keys(COLUMNS)].join()).slice(0, 8);
