import type { Search } from '../model/requests.ts';
import type { Row } from '../model/results.ts';
import { termsOf } from '../review/facets.ts';
import type { App } from './app.ts';

/** Listed agents only, in the order in which they were first listed, which favours nobody's claims. */
export async function searchAgents(
  app: App,
  { next, limit = 25, ...filters }: Search,
): Promise<{ agents: Row[]; next?: string }> {
  const found = await app.store.search(termsOf(filters), Number(next ?? 0), limit + 1);
  const page = found.slice(0, limit);
  return { agents: page.map(({ row }) => row), next: found.length > limit ? String(page.at(-1)?.seq) : undefined };
}
