// Checks that a document presents nothing above its level.
import { childPointer, isWithin, valueAt } from '../json/pointer.ts';
import type { JsonObject } from '../json/values.ts';
import { type Check, eachObject, type Fault, sectionsOf } from './finding.ts';

const GRADE_KEY = /^(badges|trust(_label|_level|_mark)?)$|(^|_)(badge|grade|rank|rating|score|stars|tier)$/i;
const CLAUSE_GRADES = new Set<unknown>(['enforced', 'evidence', 'recorded']);

export const noSummaryGrade: Check = (doc) => {
  const faults: Fault[] = [];
  eachObject(doc, '', (object, at) => {
    for (const key of Object.keys(object)) {
      if (!GRADE_KEY.test(key) || (key.toLowerCase() === 'grade' && CLAUSE_GRADES.has(object[key]))) continue;
      faults.push([
        childPointer(at(), key),
        `"${key}" reads as a score or grade for the agent, which an AgentDoc may not carry.`,
      ]);
    }
  });
  return faults;
};

function enforcedClaims(doc: JsonObject): [pointer: string, claim: JsonObject][] {
  const claims: [string, JsonObject][] = [];
  for (const [pointer, section] of sectionsOf(doc)) {
    eachObject(section, pointer, (object, at) => {
      if (object.enforced === true) claims.push([at(), object]);
    });
  }
  return claims;
}

export const visibilitySupportsClaim: Check = (doc) => {
  const visibility = valueAt(doc, '/sections/shape/visibility');
  const isSupported = (pointer: string) =>
    visibility === 'verifiable' || (visibility === 'observed' && isWithin(pointer, '/sections/access'));
  return enforcedClaims(doc)
    .filter(([pointer]) => !isSupported(pointer))
    .map(([pointer]) => [
      pointer,
      'This is presented as enforced, and the document does not see far enough into the agent to know that.',
    ]);
};

export const decidedByRule: Check = (doc) =>
  enforcedClaims(doc)
    .filter(([, claim]) => claim.decided_by !== 'rule')
    .map(([pointer]) => [pointer, 'This is presented as enforced, and only what a rule decides may be.']);
