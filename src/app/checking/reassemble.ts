// What one of our own documents would say if it were assembled now. Nothing is probed, signed or stored.
import { webUrl } from '../../addresses/web-address.ts';
import type { Change } from '../../changes/change.ts';
import { diffDocuments } from '../../changes/index.ts';
import type { SourceStatus } from '../../checks/result.ts';
import { type Evidence, isProbe, OBSERVATION } from '../../document/evidence.ts';
import type { DocumentRecord } from '../../document/record.ts';
import { type AgentDoc, hasNote, type SourceEntry } from '../../document/schema/agentdoc.ts';
import { isMiss } from '../../net/retrieve.ts';
import { assembleAndSign } from '../../pipeline/assemble-and-sign.ts';
import type { GatherContext } from '../../pipeline/context.ts';
import { gatherDiscovered, gatherPasted } from '../../pipeline/gather.ts';
import { lookAt } from '../../pipeline/look.ts';
import { isProblem } from '../../runtime/problem.ts';
import type { App } from '../app.ts';
import { planFor } from '../documents/assemble.ts';
import { findSource } from '../documents/find.ts';
import { readContent } from '../documents/read-content.ts';

type Assembly = Pick<DocumentRecord, 'doc' | 'original'>;

/** It starts from the very address that served the card, since a search might find another agent's. */
async function gatherAgain(
  app: App,
  context: GatherContext,
  { id, origin, doc, original }: DocumentRecord,
): Promise<Evidence | undefined> {
  // A document with no `looked` is from a version that read no site.
  const readSite = original.looked !== undefined && !hasNote(doc, 'site-not-read');
  const plan = planFor(app, { probing: 'none', readSite });
  if (origin === 'pasted') return gatherPasted(context, readContent((await findSource(app, id, 'card')).bytes), plan);
  const url = webUrl(doc.sources[0]?.requested_url ?? doc.sources[0]?.url);
  const hit = url && (await lookAt(context, url));
  if (!hit || isMiss(hit) || (hit.is.kind !== 'card' && hit.is.kind !== 'other')) return undefined;
  return gatherDiscovered(context, { hit, notes: [], unread: [] }, plan);
}

/** Nothing for somebody else's document, or where the card can no longer be read. */
export async function reassemble(
  app: App,
  context: GatherContext,
  record: DocumentRecord,
): Promise<Assembly | undefined> {
  if (record.origin === 'supplied') return undefined;
  try {
    const evidence = await gatherAgain(app, context, record);
    return evidence && (await assembleAndSign(evidence, { by: record.doc.assembled_by, at: app.now() }));
  } catch (error) {
    if (isProblem(error) && error.status < 500) return undefined;
    throw error;
  }
}

const isLookUp = (source: SourceEntry) => source.kind === OBSERVATION && !isProbe(source);

function lookUpNow({ id, what }: SourceEntry, now: AgentDoc | undefined): SourceStatus {
  if (!now) return { id, status: 'not_compared', why: 'This observation was not made again.' };
  const again = now.sources.find((source) => source.id === id);
  if (again) return again.what === what ? { id, status: 'unchanged' } : { id, status: 'changed', why: again.what };
  const failure = now.unread.find(({ url }) => url?.startsWith('dns:'));
  return failure
    ? { id, status: 'unreachable', why: failure.why }
    : { id, status: 'gone', why: 'There is no such record now.' };
}

/** What fetching a document's own addresses cannot show: its DNS records, and sources that have appeared since. */
export function otherStatuses(then: AgentDoc, now: AgentDoc | undefined): SourceStatus[] {
  const known = new Set(then.sources.flatMap(({ id, url }) => url ?? id));
  const isNew = ({ id, url, published_by }: SourceEntry) => !published_by && !known.has(url ?? id);
  const added = (now?.sources.slice(1) ?? []).filter(isNew);
  return [
    ...then.sources.filter(isLookUp).map((source) => lookUpNow(source, now)),
    ...added.map(({ id, url, what }): SourceStatus => ({
      id,
      url,
      status: 'new',
      why: what ?? 'It is not among the sources that were read then.',
    })),
  ];
}

/** A source that could not be compared has its own line, and what it stated is not counted as withdrawn. */
export async function changesSince(then: Assembly, now: Assembly, sources: SourceStatus[]): Promise<Change[]> {
  // The same bytes are no change, even if a later version of ours reads them differently.
  if (sources.every(({ status }) => status === 'unchanged')) return [];
  const unknown = sources.filter(
    ({ id, status }) => id !== 'card' && (status === 'unreachable' || status === 'not_compared'),
  );
  const isUnknown = ({ before_cited, unread, what }: Change) =>
    unknown.some(
      ({ id, url }) =>
        id === before_cited?.source || (unread === 'after' && (url ? what === url : what.startsWith('dns:'))),
    );
  // The new assembly has no page, so nothing can be cited in it.
  return (await diffDocuments(then, now))
    .filter((change) => !isUnknown(change))
    .map(({ after_cited, ...change }) => change);
}
