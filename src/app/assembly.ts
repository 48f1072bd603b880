// One assembly, from an address or from a pasted card. Storing it is the caller's business.
import { discover } from '../gather/discover.ts';
import type { Errand } from '../gather/errand.ts';
import { gatherDiscovered, gatherPasted, type Plan } from '../gather/gather.ts';
import type { Probing } from '../gather/probes.ts';
import { isSameSite } from '../model/address.ts';
import type { AgentDoc } from '../model/document.ts';
import type { Evidence } from '../model/evidence.ts';
import type { Opened, Progress } from '../model/opened.ts';
import { Problem } from '../model/problem.ts';
import { Session, type Trust } from '../net/session.ts';
import { isSampleHost } from '../samples/transport.ts';
import type { App } from './app.ts';
import { type Content, suppliedDocument } from './content.ts';
import { seal } from './seal.ts';
import { cardRoot } from '../dialects/recognise.ts';

export { parseAddress } from '../gather/typed-address.ts';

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

export const errandFor = (app: App, { trust, report }: AssemblyOptions = {}): Errand => ({
  session: new Session(app.net, trust),
  cache: app.httpCache,
  now: app.now,
  report,
});

const planFor = ({ store, settings }: App, { probing = 'both', records }: AssemblyOptions): Plan => ({
  probing,
  records,
  freeLog: store.memos,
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
function refuseEchoedToken(address: URL, { sources }: Pick<Evidence, 'sources'> | Opened, also = ''): void {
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

export async function assembleAddress(app: App, address: URL, options: AssemblyOptions = {}): Promise<Opened> {
  const errand = errandFor(app, options);
  const discovery = await discover(errand, address);
  const { url: home } = discovery.hit;
  const supplied = suppliedDocument(discovery.hit);
  if (supplied) {
    refuseEchoedToken(address, supplied, supplied.json);
    return supplied;
  }

  const evidence = await gatherDiscovered(errand, discovery, planFor(app, options));
  if (isSampleHost(home.hostname)) {
    evidence.notes.unshift({
      code: 'sample',
      text: 'This is a sample agent that ships with this site. It is invented, and it was fetched and checked like any other.',
    });
  }
  const sealed = await seal(evidence, {
    by: options.assembledBy ?? whoAssembles(app, home),
    at: app.now(),
    signer: app.signer,
  });
  refuseEchoedToken(address, evidence, sealed.json);
  // With a query string, the path alone does not say which agent this is.
  const hasIdentity = !address.search && !home.search && evidence.subjectId.length <= LONGEST_AGENT_URL;
  return { ...sealed, origin: 'assembled', agentUrl: hasIdentity ? evidence.subjectId : undefined };
}

/** No signature of ours, no probe, and no key counted as its own site's. */
export async function assembleCard(
  app: App,
  { bytes, parsed, is }: Content,
  options: AssemblyOptions = {},
): Promise<Opened & { doc: AgentDoc }> {
  const card = { bytes, parsed, root: cardRoot(is) };
  const evidence = await gatherPasted(errandFor(app, options), card, planFor(app, options));
  return {
    ...(await seal(evidence, { by: options.assembledBy ?? whoAssembles(app), at: app.now() })),
    origin: 'pasted',
  };
}
