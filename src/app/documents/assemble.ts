// One assembly, from an address or from a pasted card. Storing it is the caller's business.
import { hasPrivateQuery, privateParameters } from '../../addresses/query.ts';
import { isSameSite } from '../../addresses/web-address.ts';
import type { DocumentRecord } from '../../document/record.ts';
import type { Note } from '../../document/schema/agentdoc.ts';
import { isSampleHost } from '../../net/sample-transport.ts';
import { Session, type Trust } from '../../net/session.ts';
import { assembleAndSign } from '../../pipeline/assemble-and-sign.ts';
import type { GatherContext } from '../../pipeline/context.ts';
import { discover } from '../../pipeline/discover.ts';
import { gatherDiscovered, gatherPasted, type Plan } from '../../pipeline/gather.ts';
import type { Probing } from '../../probes/probe.ts';
import type { Progress } from '../../runtime/progress.ts';
import type { Services } from '../services.ts';
import { type Content, suppliedDocument } from './read-content.ts';

export interface AssemblyOptions {
  probing?: Probing;
  readSite?: boolean;
  /** Asks every address again, whatever it answered a moment ago. */
  fresh?: boolean;
  report?: (progress: Progress) => void;
  /** The rest are for the command line alone. */
  trust?: Trust;
  records?: Uint8Array[];
  assembledBy?: string;
  /** They stand before every other note. */
  notes?: Note[];
}

/** A longer one would not fit PostgreSQL's index. */
export const LONGEST_AGENT_URL = 2000;

export const gatherContextFor = (app: Services, { trust, report, fresh }: AssemblyOptions = {}): GatherContext => ({
  session: new Session(app.net, { cache: app.httpCache, trust, isFresh: fresh }),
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

export async function assembleAddress(
  app: Services,
  address: URL,
  options: AssemblyOptions = {},
): Promise<DocumentRecord> {
  const context = { ...gatherContextFor(app, options), secrets: privateParameters(address) };
  const plan = planFor(app, options);
  const discovery = await discover(context, address, plan);
  const { url: home, asked } = discovery.hit;
  const supplied = suppliedDocument(discovery.hit);
  if (supplied) return supplied;

  const evidence = await gatherDiscovered(context, discovery, plan);
  evidence.notes.unshift(...(options.notes ?? []));
  if (isSampleHost(home.hostname)) {
    evidence.notes.unshift({
      code: 'sample',
      text: 'This is a sample agent that ships with this site. It is invented, and it was fetched and checked like any other.',
    });
  }
  const signed = await assembleAndSign(evidence, {
    by: options.assembledBy ?? whoAssembles(app, home),
    at: app.now(),
    signer: app.signer,
  });
  // Where part of a query string cannot be kept, the rest may not say which agent this is.
  const hasIdentity = ![address, asked, home].some(hasPrivateQuery) && evidence.subjectId.length <= LONGEST_AGENT_URL;
  return { ...signed, origin: 'assembled', agentUrl: hasIdentity ? evidence.subjectId : undefined };
}

/** No signature of ours, no probe, and no key counted as its own site's. */
export async function assembleCard(
  app: Services,
  card: Content,
  options: AssemblyOptions = {},
): Promise<DocumentRecord> {
  const evidence = await gatherPasted(gatherContextFor(app, options), card, planFor(app, options));
  return {
    ...(await assembleAndSign(evidence, { by: options.assembledBy ?? whoAssembles(app), at: app.now() })),
    origin: 'pasted',
  };
}
