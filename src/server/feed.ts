// RFC 4287.
import type { AgentPage, TimelineEntry } from '../app/agents/history.ts';
import { changeInWords } from '../changes/change.ts';
import { escapeInvisible } from '../words/invisible.ts';
import { clipped, counted } from '../words/text.ts';

/** `escapeInvisible` also takes out the control characters that XML forbids. */
const xml = (text: string) =>
  escapeInvisible(text)
    .replace(/[\ufffe\uffff]/g, '')
    .replace(/[&<>"]/g, (special) => `&#${special.charCodeAt(0)};`);

const MOST_CHANGES = 50;
const MOST_CHARACTERS = 1000;

function titleOf({ since }: TimelineEntry): string {
  if (!since) return 'first seen';
  const [lead] = since.changes;
  return lead
    ? `${counted(since.changes.length, 'change')}, led by: ${clipped(lead.what, 200)}`
    : 'readable again, with no change';
}

function entry(run: TimelineEntry, name: string, origin: string): string {
  const { first, since } = run;
  const title = titleOf(run);
  const lines = (since?.changes ?? [])
    .slice(0, MOST_CHANGES)
    .map((change) => clipped(changeInWords(change), MOST_CHARACTERS));
  const link = since ? `${origin}/diff?from=${since.id}&to=${first.id}` : `${origin}/d/${first.id}`;
  return `<entry>
<id>${xml(origin)}/d/${first.id}</id>
<title>${xml(`${name}: ${title}`)}</title>
<updated>${first.at}</updated>
<link href="${xml(link)}"/>
<content type="text">${xml(lines.join('\n') || title)}</content>
</entry>`;
}

export function atomFeed({ agentUrl, row, timeline }: AgentPage, origin: string): string {
  const query = `?url=${encodeURIComponent(agentUrl)}`;
  const name = `${row.name ?? 'Agent'} (${new URL(agentUrl).host})`;
  return `<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>${xml(`${origin}/agent${query}`)}</id>
<title>${xml(`Changes to ${name}`)}</title>
<updated>${timeline[0]?.first.at ?? row.assembled_at ?? ''}</updated>
<author><name>agentdoc-viewer</name></author>
<link rel="self" href="${xml(`${origin}/agent.atom${query}`)}"/>
<link href="${xml(`${origin}/agent${query}`)}"/>
${timeline.map((one) => entry(one, name, origin)).join('\n')}
</feed>
`;
}
