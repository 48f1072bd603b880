// RFC 4287.
import type { AgentPage, TimelineEntry } from '../app/history.ts';
import { changeInWords, counted, reveal } from '../model/value-words.ts';

/** `reveal` also takes out the control characters that XML forbids. */
const xml = (text: string) =>
  reveal(text).replace(/[&<>"\ufffe\uffff]/g, (special) => (special > '~' ? '' : `&#${special.charCodeAt(0)};`));

function entry({ first, since }: TimelineEntry, name: string, origin: string): string {
  const changes = since?.changes ?? [];
  const title = !since
    ? 'first seen'
    : changes[0]
      ? `${counted(changes.length, 'change')}, led by: ${changes[0].what}`
      : 'readable again, with no change';
  const link = since ? `${origin}/diff?from=${since.id}&to=${first.id}` : `${origin}/d/${first.id}`;
  return `<entry>
<id>${xml(origin)}/d/${first.id}</id>
<title>${xml(`${name}: ${title}`)}</title>
<updated>${first.at}</updated>
<link href="${xml(link)}"/>
<content type="text">${xml(changes.slice(0, 50).map(changeInWords).join('\n') || title)}</content>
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
