// Feeds of changes, as RFC 4287 has them.
import type { History } from '../app/agents/history.ts';
import { headlineOf, linkTo } from '../app/agents/run-words.ts';
import type { Run } from '../app/agents/timeline.ts';
import type { Watchlist } from '../app/agents/watchlist.ts';
import { changeInWords, labelOfChange } from '../changes/change.ts';
import { escapeInvisible } from '../words/invisible.ts';
import { clipped, counted } from '../words/text.ts';
import { respond } from './responses.ts';

export const ATOM_TYPE = 'application/atom+xml';

/** For XML and HTML alike. `escapeInvisible` also takes out the control characters that XML forbids. */
const escaped = (text: string) =>
  escapeInvisible(text)
    .replace(/[\ufffe\uffff]/g, '')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');

const link = (href: string, rel = 'alternate') => `<link rel="${rel}" href="${escaped(href).replaceAll('"', '%22')}"/>`;

const nameOf = ({ name, url }: Pick<Run, 'name' | 'url'>) => `${name ?? 'Agent'} (${new URL(url).host})`;

const idOf = ({ first, trouble }: Run) => `/d/${first.id}${trouble === undefined ? '' : '#down'}`;

function linesOf(run: Run): string[] {
  const { trouble, hasMoved, url, changes, total } = run;
  const lines = [
    ...(trouble === undefined ? [] : [trouble]),
    ...changes.map(changeInWords),
    ...(total > changes.length ? [`And ${counted(total - changes.length, 'more change')}.`] : []),
    ...(hasMoved ? [`It is now read from ${url}.`] : []),
  ];
  return lines.length > 0 ? lines : [`${headlineOf(run)}.`];
}

function entry(run: Run, origin: string): string {
  const [lead] = run.changes;
  const title = `${nameOf(run)}: ${headlineOf(run)}${lead ? `. ${labelOfChange(lead)}: ${clipped(lead.what, 200)}` : ''}`;
  // A reader runs plain text's lines together, so the lines are a list in HTML, which is then escaped once more.
  const items = linesOf(run).map((line) => `<li>${escaped(line)}</li>`);
  return `<entry>
<id>${escaped(origin + idOf(run))}</id>
<title>${escaped(title)}</title>
<updated>${run.first.at}</updated>
${link(origin + linkTo(run))}
<content type="html">${escaped(`<ul>${items.join('')}</ul>`)}</content>
</entry>`;
}

interface Feed {
  title: string;
  page: string;
  self: string;
  timeline: Run[];
  /** Its time while it has no entry. */
  began: string;
}

function feed({ title, page, self, timeline, began }: Feed, origin: string): Response {
  const distinct = new Map(timeline.map((run) => [idOf(run), run]));
  const xml = `<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>${escaped(origin + page)}</id>
<title>${escaped(title)}</title>
<updated>${timeline[0]?.first.at ?? began}</updated>
<author><name>agentdoc-viewer</name></author>
${link(origin + self, 'self')}
${link(origin + page)}
${[...distinct.values()].map((run) => entry(run, origin)).join('\n')}
</feed>
`;
  return respond(`${ATOM_TYPE}; charset=utf-8`, xml);
}

export function agentFeed({ agentUrl, timeline }: History, origin: string, began: string): Response {
  const query = `?url=${encodeURIComponent(agentUrl)}`;
  const title = `Changes to ${nameOf({ name: timeline[0]?.name, url: agentUrl })}`;
  return feed({ title, page: `/agent${query}`, self: `/agent.atom${query}`, timeline, began }, origin);
}

export function comparisonFeed({ at, total, timeline }: Watchlist, id: string, origin: string): Response {
  const [title, page] = [`Changes to ${counted(total, 'agent')}`, `/compare/${id}`];
  return feed({ title, page, self: `${page}.atom`, timeline, began: at }, origin);
}
