// What the reviews return, to pages and programs alike.
import { z } from 'zod';
import type { Json } from './json.ts';
import { SIGNATURE_STATES } from './verdict.ts';

const text = z.string();
export const anyJson = z.unknown() as z.ZodType<Json>;

const checkFindingSchema = z.object({
  check: text,
  severity: z.enum(['fail', 'warning']),
  pointer: text,
  message: text,
});
export const checkResultSchema = z.object({
  ok: z.boolean(),
  fail: z.array(text),
  findings: z.array(checkFindingSchema),
});

const sourceStatusSchema = z.object({
  id: text,
  url: text.optional(),
  status: z.enum(['unchanged', 'changed', 'gone', 'unreachable', 'not_compared']),
  why: text.optional(),
});
export const recheckSchema = checkResultSchema.extend({ checked_at: text, sources: z.array(sourceStatusSchema) });

export const lintFindingSchema = z.object({
  severity: z.enum(['error', 'warning', 'info']),
  rule: text,
  pointer: text,
  message: text,
  fix: text,
  snippet: text.optional(),
});

const remarkSchema = z.object({
  what: text,
  holds: z.boolean().nullable().describe('Null where it could not be told.'),
  text,
});

export interface Inspection {
  kind: string;
  /** Who said what to whom, in a sentence. */
  summary: string;
  signature: (typeof SIGNATURE_STATES)[number];
  why?: string;
  key?: string;
  /** The signature of the card that came with it. */
  card_signature?: (typeof SIGNATURE_STATES)[number];
  expired?: boolean;
  facts: Remark[];
  /** Decoded from the very bytes that the signature is over. */
  content?: Json;
  nested: Inspection[];
  links: Remark[];
}

export const inspectionSchema: z.ZodType<Inspection> = z
  .lazy(() =>
    z.object({
      kind: text,
      summary: text,
      signature: z.enum(SIGNATURE_STATES),
      why: text.optional(),
      key: text.optional(),
      card_signature: z.enum(SIGNATURE_STATES).optional(),
      expired: z.boolean().optional(),
      facts: z.array(remarkSchema),
      content: anyJson.optional(),
      nested: z.array(inspectionSchema),
      links: z.array(remarkSchema),
    }),
  )
  .meta({ id: 'Inspection' });

const citedSchema = z.object({
  at: text,
  source: text.optional(),
  pointer: text.optional(),
  signed: z.boolean().optional(),
});

export const changeSchema = z.object({
  path: text,
  change: z.enum(['added', 'removed', 'changed']),
  what: text.describe('The path in plain words.'),
  before: anyJson.optional(),
  after: anyJson.optional(),
  before_cited: citedSchema.optional(),
  after_cited: citedSchema.optional(),
  unread: z
    .enum(['before', 'after'])
    .optional()
    .describe('On that side a source could not be read, so the agent may have changed nothing.'),
});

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

export const rowSchema = z.object({
  url: text,
  id: text.optional(),
  name: text.optional(),
  description: text.optional(),
  assembled_at: text.optional(),
  cells: z.record(z.enum(Object.keys(COLUMNS) as Column[]), cellSchema).optional(),
  error: z.object({ code: text, detail: text }).optional(),
});

export type CheckFinding = z.infer<typeof checkFindingSchema>;
export type CheckResult = z.infer<typeof checkResultSchema>;
export type SourceStatus = z.infer<typeof sourceStatusSchema>;
export type Recheck = z.infer<typeof recheckSchema>;
export type LintFinding = z.infer<typeof lintFindingSchema>;
export type Remark = z.infer<typeof remarkSchema>;
export type Change = z.infer<typeof changeSchema>;
export type Cell = z.infer<typeof cellSchema>;
export type Row = z.infer<typeof rowSchema>;
export type CitedAt = z.infer<typeof citedSchema>;
