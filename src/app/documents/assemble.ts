// One assembly, from an address or from a pasted card. Storing it is the caller's business.
import { isSameSite } from '../../addresses/web-address.ts';
import type { Evidence } from '../../document/evidence.ts';
import type { DocumentRecord } from '../../document/record.ts';
import { isSampleHost } from '../../net/sample-transport.ts';
import { Session, type Trust } from '../../net/session.ts';
import { assembleAndSign } from '../../pipeline/assemble-and-sign.ts';
import type { GatherContext } from '../../pipeline/context.ts';
import { discover } from '../../pipeline/discover.ts';
import { gatherDiscovered, gatherPasted, type Plan } from '../../pipeline/gather.ts';
import type { Probing } from '../../probes/probe.ts';
import { Problem } from '../../runtime/problem.ts';
import type { Progress } from '../../runtime/progress.ts';
import type { App } from '../app.ts';
import { type Content, suppliedDocument } from './read-content.ts';

export interface AssemblyOptions {
  probing?: Probing;
  report?: (progress: Progress) => void;
  /** The rest are for the command line alone. */
  trust?: Trust;
  records?: Uint8Array[];
  assembledBy?: string;
}

/** A longer one would not fit PostgreSQL's index. */
const LONGEST_AGENT_URL = 2000;

export const gatherContextFor = (app: App, { trust, report }: AssemblyOptions = {}): GatherContext => ({
  session: new Session(app.net, trust),
  cache: app.httpCache,
  now: app.now,
  report,
});

const planFor = ({ store, settings }: App, { probing = 'both', records }: AssemblyOptions): Plan => ({
  probing,
  records,
  cooldown: store.expiringEntries,
  publicUrl: settings.publicUrl,
});

/** §9.4: a self-assembled document has to say so. */
function whoAssembles({ settings: { publicUrl } }: App, home?: URL): string {
  const site = `agentdoc-viewer${publicUrl ? ` at ${publicUrl}` : ''}`;
  if (!home) return `${site}, from a card that a visitor pasted`;
  return publicUrl && isSameSite(home, new URL(publicUrl))
    ? `${site}, on the subject's own site`
    : `${site}, at a visitor's request`;
}

/** A server may copy a caller's token into its card, and the card's bytes are published. */
function refuseEchoedToken(address: URL, { sources }: Pick<Evidence, 'sources'> | DocumentRecord, also = ''): void {
  for (const [name, value] of address.searchParams) {
    if (value.length < 8 || !/token|key|secret|sig|auth|pass|code|session/i.test(name)) continue;
    const spellings = [value, encodeURIComponent(value)];
    if (
      spellings.some((text) => also.includes(text) || sources.some(({ bytes }) => Buffer.from(bytes).includes(text)))
    ) {
      throw new Problem(
        'holds_secret',
        `What that address serves repeats the "${name}" from its query string, so a page would publish it. Paste the card without it instead.`,
      );
    }
  }
}

export async function assembleAddress(app: App, address: URL, options: AssemblyOptions = {}): Promise<DocumentRecord> {
  const context = gatherContextFor(app, options);
  const discovery = await discover(context, address);
  const { url: home } = discovery.hit;
  const supplied = suppliedDocument(discovery.hit);
  if (supplied) {
    refuseEchoedToken(address, supplied, supplied.json);
    return supplied;
  }

  const evidence = await gatherDiscovered(context, discovery, planFor(app, options));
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
  refuseEchoedToken(address, evidence, signed.json);
  // With a query string, the path alone does not say which agent this is.
  const hasIdentity = !address.search && !home.search && evidence.subjectId.length <= LONGEST_AGENT_URL;
  return { ...signed, origin: 'assembled', agentUrl: hasIdentity ? evidence.subjectId : undefined };
}

/** No signature of ours, no probe, and no key counted as its own site's. */
export async function assembleCard(app: App, card: Content, options: AssemblyOptions = {}): Promise<DocumentRecord> {
  const evidence = await gatherPasted(gatherContextFor(app, options), card, planFor(app, options));
  return {
    ...(await assembleAndSign(evidence, { by: options.assembledBy ?? whoAssembles(app), at: app.now() })),
    origin: 'pasted',
  };
}
