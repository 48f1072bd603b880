// The types that the library exports. The build writes them out in full from these schemas, so that a program
// which uses them needs none of our dependencies.
import type { z } from 'zod';
import { changeSchema } from '../changes/change.ts';
import { checkResultSchema } from '../checks/result.ts';
import { agentDocSchema } from '../document/schema/agentdoc.ts';
import { lintFindingSchema } from '../formats/lint-finding.ts';
import { reportSchema } from '../topics/report.ts';

export const SCHEMAS = {
  AgentDoc: agentDocSchema,
  Answers: reportSchema,
  Change: changeSchema,
  CheckResult: checkResultSchema,
  LintFinding: lintFindingSchema,
};

export type AgentDoc = z.infer<typeof SCHEMAS.AgentDoc>;
export type Answers = z.infer<typeof SCHEMAS.Answers>;
export type Change = z.infer<typeof SCHEMAS.Change>;
export type CheckResult = z.infer<typeof SCHEMAS.CheckResult>;
export type LintFinding = z.infer<typeof SCHEMAS.LintFinding>;
