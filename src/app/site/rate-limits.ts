// Keeps one visitor from taking the site or another's share of it, and the site from being a way to flood anyone.
import { siteOf } from '../../addresses/web-address.ts';
import { NetFailure } from '../../net/failure.ts';
import { isSampleHost } from '../../net/sample-transport.ts';
import { clientNow } from '../../runtime/current-client.ts';
import { MOST_COMPARED, sizeInWords } from '../../runtime/limits.ts';
import { isProblem, Problem } from '../../runtime/problem.ts';
import { createAllowance, createSharedAllowance } from './allowance.ts';
import { createSlots } from './slots.ts';

// These four are for one client in a minute. All clients together get twice as much.
const ASSEMBLIES_PER_AGENT = 12;
/** A comparison of agents that share a domain, and one more reading of it. */
const ASSEMBLIES_PER_DOMAIN = 2 * MOST_COMPARED;
/** Requests to a domain that an agent elsewhere links to. */
const LINKS_PER_DOMAIN = 900;
/** Anybody can paste links to anything, so these are few, and are counted apart from what any agent needs. */
const PASTED_LINKS_PER_DOMAIN = 150;

const HOUR_MS = 3_600_000;
/** What a client may add to the store in an hour, for each assembly a minute that it is allowed. */
const STORED_BYTES = { assembled: 2 * 1024 * 1024, pasted: 512 * 1024 };

/** Counts the requests of one assembly against the domains that they go to. */
export interface Meter {
  /** Says where the agent is. That domain is charged once for the whole assembly, so none is stopped half way. */
  enter(home: URL): void;
  /** Throws a `NetFailure` to hold a request back. */
  admit: (url: URL) => void;
  /** Throws if any request was held back, since what was gathered would then wrong the agent. */
  refuseIfCutShort: () => void;
}

/** Whether one of these limits refused it, so that the same request may succeed for another client or later. */
export const isOurRefusal = (error: unknown): boolean =>
  isProblem(error) && (error.code === 'rate_limited' || error.code === 'busy');

function refuseFor(seconds: number, why: string): void {
  if (seconds > 0) throw new Problem('rate_limited', `${why} Try again in ${seconds} s.`, { retry_after: seconds });
}

export type Limits = ReturnType<typeof createLimits>;

export function createLimits(rateLimit: number, now: () => Date) {
  const shared = (each: number) => createSharedAllowance(rateLimit && each, now);
  const clients = createAllowance(rateLimit, now);
  const agents = shared(ASSEMBLIES_PER_AGENT);
  const domains = shared(ASSEMBLIES_PER_DOMAIN);
  const [links, pastedLinks] = [shared(LINKS_PER_DOMAIN), shared(PASTED_LINKS_PER_DOMAIN)];
  const stored = {
    assembled: createAllowance(rateLimit * STORED_BYTES.assembled, now, HOUR_MS),
    pasted: createAllowance(rateLimit * STORED_BYTES.pasted, now, HOUR_MS),
  };

  function meter(isPasted = false): Meter {
    const client = clientNow();
    const entered = new Set<string>();
    let [homeDomain, heldBack, seconds] = ['', '', 0];
    return {
      enter(home) {
        homeDomain = siteOf(home);
        if (entered.has(homeDomain) || isSampleHost(home.hostname)) return;
        entered.add(homeDomain);
        refuseFor(domains(client, homeDomain), `${homeDomain} has been read as often as this site allows in a minute.`);
      },
      admit(url) {
        if (rateLimit === 0 || isSampleHost(url.hostname)) return;
        const domain = siteOf(url);
        if (seconds === 0 && domain !== homeDomain) {
          seconds = (isPasted ? pastedLinks : links)(client, domain);
          heldBack = `This site has sent ${domain} as many requests as it allows in a minute.`;
        }
        if (seconds > 0) throw new NetFailure('throttled', heldBack);
      },
      // One request's turn comes sooner than that, but the next attempt needs all of its requests at once.
      refuseIfCutShort: () => refuseFor(seconds && Math.max(seconds, 30), heldBack),
    };
  }

  return {
    meter,
    inFlight: createSlots(rateLimit > 0),
    chargeClient: (client: string, cost = 1) =>
      refuseFor(clients.take(client, cost), `You are past this site's limit of ${rateLimit} assemblies a minute.`),
    chargeAgent: (client: string, key: string) =>
      refuseFor(agents(client, key), 'That address has been fetched as often as this site allows in a minute.'),
    chargeStored: (bytes: number, isPasted: boolean): void => {
      const kind = isPasted ? 'pasted' : 'assembled';
      const limit = `${sizeInWords(rateLimit * STORED_BYTES[kind])} of ${kind} documents stored in an hour`;
      refuseFor(stored[kind].take(clientNow(), bytes), `You are past this site's limit of ${limit}.`);
    },
  };
}
