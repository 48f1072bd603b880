import { asList, asObject, asText, type JsonObject } from '../json/values.ts';
import type { Offering } from './schema/section-parts.ts';
import type { Sections } from './schema/sections.ts';

/** What §6.11 requires of an open offering and this one lacks, in words. */
export function missingOpenMembers({
  scope,
  authority,
  ceilings,
  focus,
  workspace,
  outputs,
  deliverables,
}: JsonObject): string[] {
  if (scope !== 'open-with-focus' && scope !== 'open-ended') return [];
  const isEnded = scope === 'open-ended';
  const hasCeiling = (name: string) => asObject(ceilings)[name] !== undefined;
  const needs = {
    'a list of its authority': Array.isArray(authority),
    'a ceiling on time': hasCeiling('job_seconds'),
    'a ceiling on cost': hasCeiling('cost_per_job'),
    'a ceiling on spending': !asList(authority).includes('spends-money') || hasCeiling('spend_per_job'),
    'a ceiling on messages': !asList(authority).includes('sends-messages') || hasCeiling('messages_per_job'),
    'a focus': isEnded || asText(focus),
    'a workspace': isEnded || Array.isArray(workspace),
    'an output': isEnded || asList(outputs).length + asList(asObject(deliverables).per_task).length,
  };
  return Object.entries(needs).flatMap(([what, isMet]) => (isMet ? [] : [what]));
}

/** The lists of `sells` that hold offerings. An open one that lacks what the format requires is kept apart. */
export const OFFERING_LISTS = ['offerings', 'incomplete_offerings'] as const;

export const everyOffering = (sells: Sections['sells'] | undefined): Offering[] =>
  OFFERING_LISTS.flatMap((list) => sells?.[list] ?? []);
