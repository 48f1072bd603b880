// What a document's page is drawn from.
import type { Change } from '../../changes/change.ts';
import type { CheckResult } from '../../checks/result.ts';
import type { LintFinding } from '../../formats/lint-finding.ts';
import type { ShownDocument } from '../../presentation/attribution.ts';
import type { PaneText } from '../json/highlight.ts';

export interface DocumentView extends ShownDocument {
  /** Present once it has a permalink. */
  id?: string;

  /** The same as compact JSON. */
  json: string;

  checks?: CheckResult;
  /** The checks covered its sources' bytes too, since they came in a bundle. */
  isBundle?: boolean;
  lint?: LintFinding[];
  /** The sources whose bytes are at hand. */
  sourceIds: string[];
  /** Their text, for a page that cannot load it later. */
  inlineSources?: Map<string, PaneText>;
  agentUrl?: string;
  successor?: { id: string; assembled_at: string };
  isListed?: boolean;
  /** The earlier document that a visitor came from by assembling again, and what has changed. */
  since?: { id: string; at: string; changes: Change[] };
  now: Date;
}
