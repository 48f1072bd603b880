// An agent that cannot be read at all. Its history says so once, and it stops counting as answering.
import { hasPrivateQuery } from '../../addresses/query.ts';
import { addressKey } from '../../addresses/typed-address.ts';
import type { DocumentRecord } from '../../document/record.ts';
import { hasNote } from '../../document/schema/agentdoc.ts';
import { sourceKindOf } from '../../formats/index.ts';
import type { Probing } from '../../probes/probe.ts';
import { isProblem, type ProblemCode } from '../../runtime/problem.ts';
import type { Snapshot } from '../../store/history.ts';
import { clipped, timestamp } from '../../words/text.ts';
import type { App } from '../app.ts';
import { findIfStored } from '../documents/find.ts';
import { checkRobots } from './listing.ts';
import { lastReadAt, namesOf } from './snapshots.ts';

/** Every other problem is ours or the visitor's. */
const AGENTS_OWN: ProblemCode[] = ['no_card', 'over_limit', 'private_address', 'unrecognised'];

export const whyDown = (error: unknown): string | undefined =>
  isProblem(error) && AGENTS_OWN.includes(error.code) ? error.message : undefined;

/** An address may give a document, and yet not one about its own agent. */
export function whyNotItsOwn({ origin, doc }: DocumentRecord): string | undefined {
  if (origin !== 'assembled') return 'That address now serves a ready-made AgentDoc, and no card.';
  return hasNote(doc, 'card-from-root') ? 'No agent card was found at that address.' : undefined;
}

async function isReadByProbe(app: App, { document_id }: Snapshot): Promise<boolean> {
  const kind = (await findIfStored(app, document_id))?.doc.sources[0]?.kind;
  return sourceKindOf(kind ?? '')?.isProbeAnswer === true;
}

/** Only a host or a card's own address counts, since any other may fail while its agent is well. */
export async function enterOutage(app: App, address: URL, why: string | undefined, probing?: Probing): Promise<void> {
  if (why === undefined || hasPrivateQuery(address)) return;
  for (const latest of await app.store.latestSnapshots(namesOf(addressKey(address)))) {
    const { agent_url, ordinal, trouble } = latest;
    if (await app.store.isListed(agent_url)) await checkRobots(app, agent_url);
    // An endpoint with no file of its own is read only by a probe, so a visitor who sends none cannot find it down.
    if (trouble !== null || (probing === 'none' && (await isReadByProbe(app, latest)))) continue;
    await app.store.enterOutage({
      agent_url,
      ordinal: ordinal + 1,
      document_id: '',
      assembled_at: timestamp(app.now()),
      // PostgreSQL's text cannot hold a NUL, which a parser's message may quote.
      trouble: clipped(why, 1000).replaceAll('\0', '').toWellFormed(),
      moved_to: null,
      read_at: lastReadAt(latest),
    });
    app.revision++;
  }
}
