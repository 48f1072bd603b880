// Advice for a card's operator. It is never part of an AgentDoc.
import { versionOf } from '../../dialects/a2a/endpoints.ts';
import { cardRoot, cursorOver, recognise } from '../../dialects/recognise.ts';
import { webUrl } from '../../model/address.ts';
import type { AgentDoc } from '../../model/document.ts';
import type { Json } from '../../model/json.ts';
import type { LintFinding } from '../../model/results.ts';
import { endpoints, mediaTypes, schemeTypes, securitySchemes, skillIds } from './content.ts';
import { lakeJoining } from './lake-joining.ts';
import { members, oldMembers } from './members.ts';
import { silences } from './silences.ts';
import { secrets, signature } from './trust.ts';

const RULES = [
  secrets,
  members,
  skillIds,
  securitySchemes,
  schemeTypes,
  endpoints,
  oldMembers,
  mediaTypes,
  signature,
  lakeJoining,
  silences,
];
const SEVERITIES = ['error', 'warning', 'info'];
/** For each rule. One mistake is often repeated in every skill. */
const MOST_FINDINGS = 200;

export function lintCard(file: Json, doc: AgentDoc): LintFinding[] {
  const card = cursorOver(file, cardRoot(recognise(file)));
  const linted = {
    card,
    doc,
    version: versionOf(card),
    home: webUrl(doc.sources.find(({ id }) => id === 'card')?.url),
  };
  const bySeverity = (a: LintFinding, b: LintFinding) =>
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
  return RULES.flatMap((rule) => rule(linted).sort(bySeverity).slice(0, MOST_FINDINGS)).sort(bySeverity);
}
