// One assembly, from an address or from a pasted card. Storing it is the caller's business.
import { hasPrivateQuery } from '../../addresses/query.ts';
import { isSameSite } from '../../addresses/web-address.ts';
import type { Evidence } from '../../document/evidence.ts';
import type { DocumentRecord } from '../../document/record.ts';
import type { Note } from '../../document/schema/agentdoc.ts';
import type { Room } from '../../net/budget.ts';
import { repeatsSecret, secretsOf } from '../../net/echo.ts';
import { isSampleHost } from '../../net/sample-transport.ts';
import { Session, type Trust } from '../../net/session.ts';
import { assembleAndSign } from '../../pipeline/assemble-and-sign.ts';
import type { GatherContext } from '../../pipeline/context.ts';
import { discover, type Discovery } from '../../pipeline/discover.ts';
import { gatherDiscovered, gatherPasted, type Plan } from '../../pipeline/gather.ts';
import type { Probing } from '../../probes/probe.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { Problem } from '../../runtime/problem.ts';
import type { Progress } from '../../runtime/progress.ts';
import type { Services } from '../services.ts';
import type { Meter } from '../site/rate-limits.ts';
import { gatherInRoom, writeForRequest, type WriteInTurn } from './assembly-room.ts';
import { type Content, suppliedDocument } from './read-content.ts';

export interface AssemblyOptions {
  probing?: Probing;
  readSite?: boolean;
  /** Asks every address again, whatever it answered a moment ago. */
  fresh?: boolean;
  report?: (progress: Progress) => void;
  inTurn?: WriteInTurn;
  /** The rest are for the command line alone. */
  trust?: Trust;
  records?: Uint8Array[];
  assembledBy?: string;
  /** They stand before every other note. */
  notes?: Note[];
}

/** A longer one would not fit PostgreSQL's index. */
export const LONGEST_AGENT_URL = 2000;

/** With no `meter`, its requests count as links from an agent elsewhere. */
export const gatherContextFor = (
  app: Services,
  { trust, report, fresh }: AssemblyOptions = {},
  { room, meter = app.limits?.meter() }: { room?: Room; meter?: Meter } = {},
): GatherContext => ({
  session: new Session(app.net, { cache: app.httpCache, trust, isFresh: fresh, room, admit: meter?.admit }),
  now: app.now,
  report,
});

export const planFor = (
  { cooldown, settings }: Services,
  { probing = 'both', readSite = true, records }: AssemblyOptions,
): Plan => ({
  probing,
  readSite,
  records,
  cooldown,
  publicUrl: settings.publicUrl,
});

/** §9.4: a self-assembled document has to say so. */
function whoAssembles({ settings: { publicUrl } }: Services, home?: URL): string {
  const site = `agentdoc-viewer${publicUrl ? ` at ${publicUrl}` : ''}`;
  if (!home) return `${site}, from a card that a visitor pasted`;
  return publicUrl && isSameSite(home, new URL(publicUrl))
    ? `${site}, on the subject's own site`
    : `${site}, at a visitor's request`;
}

const atOnce: WriteInTurn = (write) => write();

interface Gathered extends Pick<Discovery, 'hit'> {
  evidence: Evidence;
}

async function writeGathered(
  app: Services,
  address: URL,
  { hit: { url: home, asked }, evidence }: Gathered,
  { assembledBy, notes = [], inTurn = atOnce }: AssemblyOptions,
): Promise<DocumentRecord> {
  evidence.notes.unshift(...notes);
  if (isSampleHost(home.hostname)) {
    evidence.notes.unshift({
      code: 'sample',
      text: 'This is a sample agent that ships with this site. It is invented, and it was fetched and checked like any other.',
    });
  }
  const by = assembledBy ?? whoAssembles(app, home);
  const signed = await inTurn(() => assembleAndSign(evidence, { by, at: app.now(), signer: app.signer }));
  // Each source has been searched already. This is for what a probe or a look-up was answered.
  if (await repeatsSecret(signed.json, secretsOf(address))) {
    const detail =
      'The agent repeats a value from the query string, which a page would then publish. Leave that parameter out, or paste the card without the value.';
    throw new Problem('holds_secret', detail);
  }
  // Where part of a query string cannot be kept, the rest may not say which agent this is.
  const hasIdentity = ![address, asked, home].some(hasPrivateQuery) && evidence.subjectId.length <= LONGEST_AGENT_URL;
  return { ...signed, origin: 'assembled', agentUrl: hasIdentity ? evidence.subjectId : undefined };
}

export function assembleAddress(app: Services, address: URL, options: AssemblyOptions = {}): Promise<DocumentRecord> {
  const plan = planFor(app, options);
  const meter = app.limits?.meter();
  async function gather(room?: Room): Promise<Gathered | DocumentRecord> {
    meter?.enter(address);
    const context = { ...gatherContextFor(app, options, { room, meter }), secrets: secretsOf(address) };
    const discovery = await discover(context, address, plan);
    const { hit } = discovery;
    meter?.enter(hit.url);
    await yieldToEventLoop();
    return suppliedDocument(hit) ?? { hit, evidence: await gatherDiscovered(context, discovery, plan) };
  }
  const { inTurn = atOnce } = options;
  return gatherInRoom(
    (room) => gather(room).finally(meter?.refuseIfCutShort),
    (found) =>
      'evidence' in found ? writeGathered(app, address, found, options) : inTurn(() => Promise.resolve(found)),
  );
}

/** No signature of ours, no probe, and no key counted as its own site's. */
export async function assembleCard(
  app: Services,
  card: Content,
  options: AssemblyOptions = {},
): Promise<DocumentRecord> {
  const by = options.assembledBy ?? whoAssembles(app);
  const meter = app.limits?.meter(true);
  const written = await gatherInRoom(
    (room) =>
      gatherPasted(gatherContextFor(app, options, { room, meter }), card, planFor(app, options)).finally(
        meter?.refuseIfCutShort,
      ),
    (evidence) => writeForRequest(() => assembleAndSign(evidence, { by, at: app.now() })),
  );
  return { ...written, origin: 'pasted' };
}
