import type { A2aVersion } from '../../dialects/a2a/endpoints.ts';
import type { Cursor } from '../../model/claim.ts';
import type { AgentDoc } from '../../model/document.ts';
import type { LintFinding } from '../../model/results.ts';

export interface Linted {
  card: Cursor;
  version: A2aVersion;
  /** The document assembled from this card, which knows what verified and what is not stated. */
  doc: AgentDoc;
  /** Where the card was served, unless it was pasted. */
  home?: URL;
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
