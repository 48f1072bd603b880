// Keeps one visitor from taking the site, and the site from being a way to flood anyone.
import { LRUCache } from 'lru-cache';
import { siteOf } from '../../addresses/web-address.ts';
import { Problem } from '../../runtime/problem.ts';

const REQUESTS_PER_SITE = 300;
/** Pages are counted apart, so that reading them never uses up what a site's cards and signed sources need. */
const PAGE_REQUESTS_PER_SITE = 600;
const ASSEMBLIES_PER_AGENT = 12;
const MOST_IN_FLIGHT = 200;
/** So that one client's slow addresses cannot take every place. */
const MOST_IN_FLIGHT_PER_CLIENT = 60;

/** A token bucket for each key. Takes `cost` and returns 0, or returns the seconds to wait. */
function bucketsOf(perMinute: number, now: () => Date): (key: string, cost?: number) => number {
  const buckets = new LRUCache<string, { tokens: number; at: number }>({
    maxSize: 4 * 1024 * 1024,
    sizeCalculation: (_, key) => key.length + 100,
  });
  return (key, cost = 1) => {
    if (perMinute === 0) return 0;
    const at = now().getTime();
    const last = buckets.get(key) ?? { tokens: perMinute, at };
    const tokens = Math.min(perMinute, last.tokens + ((at - last.at) * perMinute) / 60_000);
    // A job larger than the bucket takes a full one, and leaves a debt.
    const needed = Math.min(cost, perMinute);
    buckets.set(key, { tokens: tokens < needed ? tokens : tokens - cost, at });
    return tokens < needed ? Math.ceil(((needed - tokens) * 60) / perMinute) : 0;
  };
}

export function createLimits(rateLimit: number, now: () => Date) {
  const clients = bucketsOf(rateLimit, now);
  const sites = bucketsOf(rateLimit && REQUESTS_PER_SITE, now);
  const pages = bucketsOf(rateLimit && PAGE_REQUESTS_PER_SITE, now);
  const agents = bucketsOf(rateLimit && ASSEMBLIES_PER_AGENT, now);
  const running = new Map<string, number>();
  let inFlight = 0;

  function refuseFor(seconds: number, why: string): void {
    if (seconds > 0) throw new Problem('rate_limited', `${why} Try again in ${seconds} s.`, { retry_after: seconds });
  }

  return {
    chargeClient: (client: string, cost = 1) =>
      refuseFor(clients(client, cost), `You are past this site's limit of ${rateLimit} assemblies a minute.`),
    chargeAgent: (key: string) =>
      refuseFor(agents(key), `That address has been fetched ${ASSEMBLIES_PER_AGENT} times in the last minute.`),
    admitRequest: (url: URL, isForSite = false) => rateLimit === 0 || (isForSite ? pages : sites)(siteOf(url)) === 0,

    async inFlight<Result>(client: string, work: () => Promise<Result>): Promise<Result> {
      const own = running.get(client) ?? 0;
      refuseFor(rateLimit > 0 && own >= MOST_IN_FLIGHT_PER_CLIENT ? 5 : 0, `You have ${own} assemblies running.`);
      if (inFlight >= MOST_IN_FLIGHT)
        throw new Problem(
          'busy',
          `This site is already running ${MOST_IN_FLIGHT} assemblies. Try again in a few seconds.`,
          { retry_after: 5 },
        );
      inFlight++;
      running.set(client, own + 1);
      try {
        return await work();
      } finally {
        inFlight--;
        const left = (running.get(client) ?? 1) - 1;
        if (left > 0) running.set(client, left);
        else running.delete(client);
      }
    },
  };
}
