import { z } from 'zod';
import type { Cursor } from '../document/claim.ts';
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import { findSecret } from '../json/secrets.ts';
import type { JsonObject } from '../json/values.ts';
import { clipped } from '../words/text.ts';
import type { A2aVersion } from './a2a/endpoints.ts';

const text = z.string();

const remedySchema = z.object({
  fix: text,
  snippet: text.optional().describe('JSON for the fix to use. Its values are examples unless they come from the card.'),
});

export const lintFindingSchema = z.object({
  severity: z.enum(['error', 'warning', 'info']),
  rule: text,
  pointer: text,
  message: text,
  ...remedySchema.shape,
  topic: text.optional().describe("The buyer's question that it leaves open."),
  link: remedySchema.optional().describe('For a question: how to answer it in prose, with a page that exists.'),
  signed: remedySchema.optional().describe('For a question: how to answer it in signed terms or a Descriptor.'),
});

export type LintFinding = z.infer<typeof lintFindingSchema>;
export type Remedy = z.infer<typeof remedySchema>;

export interface Linted {
  card: Cursor;
  /** The file as it was written, which alone shows a repeated name. */
  text: string;
  version: A2aVersion;
  /** The document assembled from this card, which knows what verified and what is not stated. */
  doc: AgentDoc;
  /** Where the card was served, unless it was pasted. */
  home?: URL;
  /** The origin to use in examples: the agent's own public one, if the card shows it. */
  site: string;
  /** One of its extensions says which key signs it. */
  hasFixedKey: boolean;
}

export type Rule = (linted: Linted) => LintFinding[];

/** A snippet may repeat parts of the card, and a page must not show a credential. */
export const remedy = (fix: string, snippet?: JsonObject): Remedy =>
  snippet && !findSecret(snippet) ? { fix, snippet: JSON.stringify(snippet) } : { fix };

/** Unless the fix names another place, a snippet's members go into the object that holds the member at `pointer`. */
const finding =
  (severity: LintFinding['severity']) =>
  (rule: string, pointer: string, message: string, fix: string, snippet?: JsonObject): LintFinding => ({
    severity,
    rule,
    pointer,
    message,
    ...remedy(fix, snippet),
  });

export const error = finding('error');
export const warning = finding('warning');
export const info = finding('info');

/** A card's own text, short enough to stand in a message. */
export const quoted = (value: string): string => `"${clipped(value, 80)}"`;
