import { z } from 'zod';

const text = z.string();

/** Where a value stands in a document, and where it came from. */
export const citedSchema = z.object({
  at: text,
  source: text.optional(),
  pointer: text.optional(),
  signed: z.boolean().optional(),
});

export type CitedAt = z.infer<typeof citedSchema>;
