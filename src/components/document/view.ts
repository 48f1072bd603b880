// What a document's page is drawn from.
import type { CheckResult } from '../../checks/result.ts';
import type { LintFinding } from '../../formats/lint-finding.ts';
import type { Json } from '../../json/values.ts';
import type { ShownDocument } from '../../presentation/attribution.ts';

export interface DocumentView extends ShownDocument {
  /** Present once it has a permalink. */
  id?: string;

  /** The length of its compact JSON. */
  size: number;

  checks?: CheckResult;
  /** The checks covered its sources' bytes too, since they came in a bundle. */
  isBundle?: boolean;
  lint?: LintFinding[];
  /** The sources whose bytes are at hand. */
  sourceIds: string[];
  /** Their JSON, for a page that cannot load it later. */
  inlineSources?: Map<string, Json>;
  agentUrl?: string;
  successor?: { id: string; assembled_at: string };
  isListed?: boolean;
  now: Date;
}
