import type { AgentRow } from '../../comparison/row.ts';
import { searchKeysOf } from '../../comparison/search-keys.ts';
import type { App } from '../app.ts';
import type { Search } from '../requests.ts';

/** Listed agents only, in the order in which they were first listed, which favours nobody's claims. */
export async function searchAgents(
  app: App,
  { next, limit = 25, ...filters }: Search,
): Promise<{ agents: AgentRow[]; next?: string }> {
  const found = await app.store.search(searchKeysOf(filters), Number(next ?? 0), limit + 1);
  const page = found.slice(0, limit);
  return { agents: page.map(({ row }) => row), next: found.length > limit ? String(page.at(-1)?.seq) : undefined };
}
