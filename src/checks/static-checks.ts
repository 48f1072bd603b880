// This folder judges an AgentDoc, and never its agent: alone, or against the bytes of its sources.
// Here are the 12 checks of Common Agent §9.10 that need nothing but the document.
import { isObject, type Json } from '../json/values.ts';
import { yieldToEventLoop } from '../runtime/event-loop.ts';
import { type Check, findingsOf, resultOf } from './finding.ts';
import { openEndedNoClaim, openOfferingMembers, sellsScope } from './offerings.ts';
import { decidedByRule, noSummaryGrade, visibilitySupportsClaim } from './overclaiming.ts';
import { assembledAt, fetchedAt, sectionHasSource, sourcesExist } from './provenance.ts';
import type { CheckFinding, CheckResult } from './result.ts';
import { noDefault, notStatedComplete } from './silences.ts';

const CHECKS: Record<string, Check> = {
  'section-has-source': sectionHasSource,
  'sources-exist': sourcesExist,
  'no-summary-grade': noSummaryGrade,
  'visibility-supports-claim': visibilitySupportsClaim,
  'decided-by-rule': decidedByRule,
  'sells-scope': sellsScope,
  'open-offering-members': openOfferingMembers,
  'open-ended-no-claim': openEndedNoClaim,
  'assembled-at': assembledAt,
  'fetched-at': fetchedAt,
  'not-stated-complete': notStatedComplete,
  'no-default': noDefault,
};

export async function checkDocument(doc: Json): Promise<CheckResult> {
  if (!isObject(doc)) return resultOf(findingsOf('section-has-source', [['', 'The document is not a JSON object.']]));
  const findings: CheckFinding[] = [];
  for (const [id, check] of Object.entries(CHECKS)) {
    await yieldToEventLoop();
    findings.push(...findingsOf(id, check(doc)));
  }
  return resultOf(findings);
}
