import type { AgentRow } from '../../comparison/row.ts';
import { searchKeysOf } from '../../comparison/search-keys.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { answering } from '../../topics/answering.ts';
import { judgeRequirements, type ParsedRule, parseRequirements } from '../../topics/requirements.ts';
import { timestamp } from '../../words/text.ts';
import type { App } from '../app.ts';
import { findIfStored } from '../documents/find.ts';
import type { Search } from '../requests.ts';

const LAPSED = { result: 'unknown', why: 'It has been down, or has not been asked, since it last answered.' } as const;

const withLapsedAnswer = ({ rule, judge }: ParsedRule): ParsedRule => ({
  rule,
  judge: (doc) => (rule.toLowerCase() === answering.name && judge(doc).result === 'met' ? LAPSED : judge(doc)),
});

/** Listed agents only, in the order in which they were first listed, which favours nobody's claims. */
export async function searchAgents(
  app: App,
  { next, limit = 25, require, ...filters }: Search,
): Promise<{ agents: AgentRow[]; next?: string }> {
  const rules = parseRequirements(require);
  const now = timestamp(app.now());
  const found = await app.store.search(
    searchKeysOf(filters),
    Number(next ?? 0),
    limit + 1,
    filters.answers ? now : undefined,
  );
  const page = found.slice(0, limit);
  const agents: AgentRow[] = [];
  for (const { row, answersUntil } of page) {
    const record = rules.length > 0 ? await findIfStored(app, row.id ?? '') : undefined;
    agents.push({
      ...row,
      requirements: record && judgeRequirements(record, answersUntil > now ? rules : rules.map(withLapsedAnswer)),
    });
    await yieldToEventLoop();
  }
  return { agents, next: found.length > limit ? String(page.at(-1)?.seq) : undefined };
}
