// One change between two documents, as programs and people are given it.
import { z } from 'zod';
import { citedSchema } from '../document/schema/cited-at.ts';
import { valueInWords } from '../document/value-words.ts';
import { anyJson } from '../json/schema.ts';
import { asObject } from '../json/values.ts';

const text = z.string();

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

export type Change = z.infer<typeof changeSchema>;

export const CHANGE_WORDS = { added: 'Added', removed: 'Withdrawn', changed: 'Changed' };

export function changeInWords({ change, what, before, after, unread }: Change): string {
  if (unread === 'after') return `Could not be read this time: ${what}. ${valueInWords(asObject(after).why)}`;
  const sides =
    change === 'changed'
      ? `was ${valueInWords(before)}; now ${valueInWords(after)}`
      : valueInWords(change === 'added' ? after : before);
  return `${unread ? 'Readable again' : CHANGE_WORDS[change]}: ${what}: ${sides}`;
}
