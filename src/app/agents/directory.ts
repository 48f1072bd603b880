import type { AgentRow } from '../../comparison/row.ts';
import { searchKeysOf } from '../../comparison/search-keys.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { judgeRequirements, parseRequirements } from '../../topics/requirements.ts';
import type { App } from '../app.ts';
import { findIfStored } from '../documents/find.ts';
import type { Search } from '../requests.ts';

/** Listed agents only, in the order in which they were first listed, which favours nobody's claims. */
export async function searchAgents(
  app: App,
  { next, limit = 25, require, ...filters }: Search,
): Promise<{ agents: AgentRow[]; next?: string }> {
  const rules = parseRequirements(require);
  const found = await app.store.search(searchKeysOf(filters), Number(next ?? 0), limit + 1);
  const page = found.slice(0, limit);
  const agents: AgentRow[] = [];
  for (const { row } of page) {
    const record = rules.length > 0 ? await findIfStored(app, row.id ?? '') : undefined;
    agents.push({ ...row, requirements: record && judgeRequirements(record, rules) });
    await yieldToEventLoop();
  }
  return { agents, next: found.length > limit ? String(page.at(-1)?.seq) : undefined };
}
