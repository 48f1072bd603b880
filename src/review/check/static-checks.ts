// The 12 checks of Common Agent §9.10 that need no network. They judge the document, never the agent.
import { isObject, type Json } from '../../model/json.ts';
import type { CheckResult } from '../../model/results.ts';
import { type Check, findingsOf, resultOf } from './finding.ts';
import { openEndedNoClaim, openOfferingMembers, sellsScope } from './offerings.ts';
import { decidedByRule, noSummaryGrade, visibilitySupportsClaim } from './overclaiming.ts';
import { assembledAt, fetchedAt, sectionHasSource, sourcesExist } from './provenance.ts';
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

export function checkDocument(doc: Json): CheckResult {
  if (!isObject(doc)) return resultOf(findingsOf('section-has-source', [['', 'The document is not a JSON object.']]));
  return resultOf(Object.entries(CHECKS).flatMap(([id, check]) => findingsOf(id, check(doc))));
}
