import { z } from 'zod';
import type { Cursor } from '../document/claim.ts';
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import type { A2aVersion } from './a2a/endpoints.ts';

const text = z.string();

export const lintFindingSchema = z.object({
  severity: z.enum(['error', 'warning', 'info']),
  rule: text,
  pointer: text,
  message: text,
  fix: text,
  snippet: text.optional(),
});

export type LintFinding = z.infer<typeof lintFindingSchema>;

export interface Linted {
  card: Cursor;
  version: A2aVersion;
  /** The document assembled from this card, which knows what verified and what is not stated. */
  doc: AgentDoc;
  /** Where the card was served, unless it was pasted. */
  home?: URL;
  /** One of its extensions says which key signs it. */
  hasFixedKey: boolean;
}

export type Rule = (linted: Linted) => LintFinding[];

const finding =
  (severity: LintFinding['severity']) =>
  (rule: string, pointer: string, message: string, fix: string): LintFinding => ({
    severity,
    rule,
    pointer,
    message,
    fix,
  });

export const error = finding('error');
export const warning = finding('warning');
export const info = finding('info');
