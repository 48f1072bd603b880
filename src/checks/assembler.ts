import type { Verdict } from '../crypto/verdict.ts';
import { findingsOf } from './finding.ts';
import type { CheckFinding } from './result.ts';

export const assemblyFindings = (verdict: Verdict): CheckFinding[] =>
  findingsOf('assembly-signature', verdict.state === 'failed' ? [['/signatures', verdict.why]] : []);
