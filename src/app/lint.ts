import type { AgentDoc } from '../model/document.ts';
import { isObject } from '../model/json.ts';
import { SOURCE_LIMIT } from '../model/limits.ts';
import type { Opened } from '../model/opened.ts';
import { parseJson } from '../model/parse.ts';
import { Problem } from '../model/problem.ts';
import type { LintFinding } from '../model/results.ts';
import { lintCard } from '../review/lint/lint.ts';
import type { App } from './app.ts';
import { assembleCard } from './assembly.ts';
import type { Content } from './content.ts';

/** Nothing for a document that we did not assemble from a card. */
export function lintOf({ origin, doc, sources }: Opened): LintFinding[] | undefined {
  const card = origin === 'supplied' ? undefined : sources.find(({ id }) => id === 'card');
  return card && lintCard(parseJson(card.bytes, SOURCE_LIMIT).value, doc as AgentDoc);
}

/** Any object will do, even one too broken to be shown: saying what it lacks is the point. */
export async function lintContent(app: App, client: string, content: Content): Promise<LintFinding[]> {
  if (!isObject(content.parsed.value) || (content.is.kind !== 'card' && content.is.kind !== 'unknown')) {
    throw new Problem(
      'unrecognised',
      'Lint takes an agent card, which is one JSON object. For an AgentDoc, use check.',
    );
  }
  app.limits.chargeClient(client);
  return lintOf(await app.limits.inFlight(client, () => assembleCard(app, content))) ?? [];
}
