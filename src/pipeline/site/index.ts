// Reads the agent's site: what its card links to, the usual addresses beside the card, and what those link to as
// privacy, terms or pricing. Formats say what the parts of a site are, and this folder names none of them.
import { setTimeout as sleep } from 'node:timers/promises';
import { publicAddress } from '../../addresses/query.ts';
import { digestOf } from '../../crypto/canonical.ts';
import type { Source } from '../../document/evidence.ts';
import type { Note } from '../../document/schema/agentdoc.ts';
import { findEcho } from '../../net/echo.ts';
import { isMiss, isSilence, type Miss } from '../../net/retrieve.ts';
import { type GatherContext, sourceOf } from '../context.ts';
import { hostPassedOver, leadsOfCard, leadsOfSite, usualLeads } from './leads.ts';
import type { Lead } from './parts.ts';
import { hostOf, type Scope } from './scope.ts';
import { type Outcome, settle, type SiteEvidence } from './settle.ts';
import { type Visit, visitor } from './visit.ts';

/** The card's own sources go first. One that takes longer than this has had its turn, and must not cost the site's. */
const HEAD_START_MS = 1500;

const NOT_READ: Miss = { cause: 'not_asked', why: 'It was not asked for, because the site was not to be read.' };
const NOT_READ_NOTE: Note = {
  code: 'site-not-read',
  turned_off: 'read_site',
  text: "The agent's site and the pages that its card links to were not read. They may say what is not stated here.",
};

/** Two answers are alike when they differ only in figures, such as the time, or by repeating the address asked. */
function likenessOf({ reply: { bytes, url }, content: { text } }: Visit): string {
  if (!text) return digestOf(bytes);
  const start = text.blocks.slice(0, 200).map((block) => block.text.slice(0, 500));
  return digestOf(start.join('\n').replaceAll(url.pathname, '/').replace(/\d+/g, ''));
}

export function unreadSite(main: Source): SiteEvidence {
  const outcomes = leadsOfCard(main).followed.map((lead) => ({ ...lead, from: main, miss: NOT_READ }));
  return { ...settle(main, outcomes, [], false), notes: [NOT_READ_NOTE] };
}

export async function readSite(
  context: GatherContext,
  main: Source,
  scope: Scope,
  ownSources: Promise<unknown>,
): Promise<SiteEvidence> {
  const { session, now, report } = context;
  await Promise.race([ownSources, sleep(HEAD_START_MS, undefined, { ref: false })]);
  const visit = visitor(session, scope);
  const reported = new Set<string>();

  function announce({ part, link }: Lead, miss?: Miss): void {
    const url = URL.parse(link.url);
    if (!url || reported.has(link.url) || (link.isGuess && miss && isSilence(miss))) return;
    reported.add(link.url);
    report?.({ what: part.name, url: publicAddress(url), ok: !miss, outcome: miss?.why ?? 'Fetched.' });
  }

  async function follow(from: Source, lead: Lead): Promise<Outcome> {
    const visited = await visit(lead);
    const failed = (miss: Miss, likeness?: string) => (announce(lead, miss), { ...lead, from, miss, likeness });
    if (isMiss(visited)) return failed(visited);
    const { reply, content } = visited;
    const { value, text, details, links, fault, whyUnsearched } = content;
    if (fault)
      return failed({ cause: fault.is === 'absent' ? 'absent' : 'broken', why: fault.why }, likenessOf(visited));
    const echo = await findEcho(context, reply.url, reply);
    if (echo) return failed(echo);
    announce(lead);

    const { part, link } = lead;
    const plain = sourceOf(part.id, part.kind, { ...reply, parsed: { value }, at: reply.at ?? now() }, link.url);
    const entry = { ...plain.entry, site_part: part.key, host: hostOf(scope, reply.url), ...details };
    const source = { ...plain, entry, text, via: { from, link } };
    const { followed, notFollowed } = leadsOfSite(scope, source, part, links, from !== main);
    const next = await Promise.all(followed.map((further) => follow(source, further)));
    return { ...lead, from, source, likeness: likenessOf(visited), whyUnsearched, next, notFollowed };
  }

  const { followed, notFollowed } = leadsOfCard(main);
  const outcomes = await Promise.all([...followed, ...usualLeads(scope)].map((lead) => follow(main, lead)));
  return settle(main, outcomes, [...hostPassedOver(scope), ...notFollowed], scope.isTenant);
}
