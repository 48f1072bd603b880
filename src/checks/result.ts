// What the checks return, to pages and programs alike.
import { z } from 'zod';
import { changeSchema } from '../changes/change.ts';

const text = z.string();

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
  status: z.enum(['unchanged', 'changed', 'gone', 'unreachable', 'not_compared', 'new']),
  why: text.optional(),
});
export const recheckSchema = checkResultSchema.extend({
  checked_at: text,
  sources: z.array(sourceStatusSchema),
  changes: z
    .array(changeSchema)
    .optional()
    .describe('What an assembly made now says differently. Absent where none could be made.'),
});

export type CheckFinding = z.infer<typeof checkFindingSchema>;
export type CheckResult = z.infer<typeof checkResultSchema>;
export type SourceStatus = z.infer<typeof sourceStatusSchema>;
export type Recheck = z.infer<typeof recheckSchema>;
