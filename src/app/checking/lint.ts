import type { DocumentRecord } from '../../document/record.ts';
import type { LintFinding } from '../../formats/lint-finding.ts';
import { lintCard } from '../../formats/lint.ts';
import { parseIfJson } from '../../json/parse.ts';
import { isObject } from '../../json/values.ts';
import { Problem } from '../../runtime/problem.ts';
import { assembleCard, type AssemblyOptions } from '../documents/assemble.ts';
import type { Content } from '../documents/read-content.ts';
import type { Services } from '../services.ts';

/** Nothing for a document that we did not assemble from a card. */
export function lintOf({ origin, doc, sources }: DocumentRecord): LintFinding[] | undefined {
  const card = origin === 'supplied' ? undefined : sources.find(({ id }) => id === 'card');
  // A store may hold a card that is not UTF-8, and its page still has to open.
  const parsed = card && parseIfJson(card.bytes);
  return parsed && lintCard(parsed, doc);
}

/** Any object will do, even one too broken to be shown: saying what it lacks is the point. */
export async function lintContent(app: Services, content: Content, options?: AssemblyOptions): Promise<LintFinding[]> {
  if (!isObject(content.parsed.value) || (content.is.kind !== 'card' && content.is.kind !== 'unknown')) {
    throw new Problem(
      'unrecognised',
      'Lint takes an agent card, which is one JSON object. For an AgentDoc, use check.',
    );
  }
  return lintOf(await assembleCard(app, content, options)) ?? [];
}
