// One change between two documents, as programs and people are given it.
import { z } from 'zod';
import { citedSchema } from '../document/schema/cited-at.ts';
import { anyJson } from '../json/schema.ts';
import { clipped } from '../words/text.ts';
import { editsInWords } from './word-diff.ts';

const text = z.string();

export const changeSchema = z.object({
  path: text,
  change: z.enum(['added', 'removed', 'changed']),
  worse: z
    .literal(true)
    .optional()
    .describe(
      'It withdraws a statement, raises a price, lengthens retention, adds a region, or loses a signature or an answer.',
    ),
  topic: text.optional().describe("The buyer's question that it bears on."),
  what: text.describe('The path in plain words.'),
  before: anyJson.optional(),
  after: anyJson.optional(),
  before_text: text.optional().describe('The earlier value in words, with its unit. A long one is cut short.'),
  after_text: text.optional(),
  is_prose: z.literal(true).optional().describe("Both texts are the agent's own sentences."),
  before_cited: citedSchema.optional(),
  after_cited: citedSchema.optional(),
  before_id: text.optional().describe('The older document that it is compared with, where the last could not read it.'),
  unread: z
    .enum(['before', 'after'])
    .optional()
    .describe('On that side a source could not be read, so the agent may have changed nothing.'),
});

export type Change = z.infer<typeof changeSchema>;

/** All that is needed to show a change. */
export type ChangeInWords = Omit<Change, 'before' | 'after'>;

export const inWordsAlone = ({ before, after, path, ...words }: Change): ChangeInWords => ({
  path: clipped(path, 300),
  ...words,
});

export function labelOfChange({ change, unread }: ChangeInWords): string {
  if (unread) return unread === 'after' ? 'Could not be read' : 'Now readable';
  return { added: 'Added', removed: 'Withdrawn', changed: 'Changed' }[change];
}

/** One line for a feed or a terminal. */
export function changeInWords(change: ChangeInWords): string {
  const { what, before_text, after_text, is_prose, worse } = change;
  const [was, is] = [before_text, after_text].map((said) => (said !== undefined && is_prose ? `"${said}"` : said));
  const edits = is_prose && before_text && after_text ? editsInWords(before_text, after_text) : '';
  const sides = was !== undefined && is !== undefined ? `was ${was}; now ${is}` : (was ?? is ?? '');
  return `${labelOfChange(change)}${worse ? ' (worse)' : ''}: ${what}: ${sides}${edits && ` (${edits})`}`;
}
