// Advice for a card's operator. It is never part of an AgentDoc.
import { webUrl } from '../addresses/web-address.ts';
import type { AgentDoc } from '../document/schema/agentdoc.ts';
import type { Json } from '../json/values.ts';
import { versionOf } from './a2a/endpoints.ts';
import { endpoints, mediaTypes, schemeTypes, securitySchemes, skillIds } from './a2a/lint/content.ts';
import { members, oldMembers } from './a2a/lint/members.ts';
import { silences } from './a2a/lint/silences.ts';
import { secrets, signature } from './a2a/lint/trust.ts';
import { lakeJoining } from './lake/lint.ts';
import type { LintFinding } from './lint-finding.ts';
import { cardRoot, cursorOver, recognise } from './recognise.ts';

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
