// Asking the agent itself: whether we may, and the two questions.
import { withoutQuery } from '../addresses/typed-address.ts';
import { isPrivateHost, isSameSite, webUrl } from '../addresses/web-address.ts';
import type { Cursor } from '../document/claim.ts';
import { type Probe, timestamp } from '../document/evidence.ts';
import type { Endpoint } from '../formats/a2a/endpoints.ts';
import { extensionsOf } from '../formats/a2a/extensions.ts';
import { lakeIdentity } from '../formats/lake/identity.ts';
import { NetFailure } from '../net/failure.ts';
import type { Findings, GatherContext } from '../pipeline/context.ts';
import { freeRequest, type Target, taskExchange, taskRequest } from './a2a-wire.ts';
import { freeOutcome, type Outcome, taskOutcome } from './outcome.ts';

/** `task` leaves out `free`, which may cost the agent a model call. */
export type Probing = 'both' | 'task' | 'none';

/** Remembers, across requests and instances, when each endpoint was last asked `free`. */
export interface ProbeCooldown {
  /** True for one caller only, until the entry expires. */
  reserve(key: string, until: Date, now: Date): Promise<boolean>;
  record(key: string, value: string): Promise<void>;
  recall(key: string, now: Date): Promise<string | undefined>;
}

const FREE_INTERVAL_MS = 10 * 60 * 1000;
export const WORKER = 'interface-worker';

export const notProbed = (why: string): Findings => ({ notes: [{ code: 'not-probed', section: 'asked', text: why }] });

export const canBeProbed = ({ a2a }: Endpoint): boolean => a2a?.binding === 'JSONRPC' || a2a?.binding === 'HTTP+JSON';

/** The endpoint to ask, or why none may be. */
export function chooseTarget(
  { home }: GatherContext,
  card: Cursor,
  endpoint: Endpoint | undefined,
  probing: Probing,
): Target | string {
  if (!home) return 'the card was pasted, so nothing ties it to its endpoint.';
  if (lakeIdentity(card)) return 'this is a Lake agent, and Lake agents log an unsigned message as an attack.';
  if (probing === 'none') return 'probes were turned off for this assembly.';
  if (!endpoint?.a2a) return 'the card states no A2A endpoint.';
  const { version, binding } = endpoint.a2a;
  if (binding !== 'JSONRPC' && binding !== 'HTTP+JSON') return 'its endpoint speaks neither JSON-RPC nor HTTP+JSON.';
  const url = webUrl(endpoint.address.value);
  if (!url) return 'its endpoint is relative, or not a web address.';
  if (isPrivateHost(url) && !isPrivateHost(home))
    return 'its endpoint is a private address, which nobody else can reach.';
  if (!isSameSite(url, home)) return `its endpoint is on ${url.hostname}, another site than the card's.`;
  const required = extensionsOf(card).filter((extension) => extension.get('required').value === true);
  return {
    url,
    version,
    binding,
    tenant: endpoint.tenant?.value,
    extensions: required.flatMap((one) => one.get('uri').text()?.value ?? []),
  };
}

function probeOf(
  context: GatherContext,
  { url }: Target,
  names: Pick<Probe, 'interface' | 'exchange'>,
  id: string,
  asked: string,
  [state, saw]: Outcome,
): Probe {
  context.report?.({
    what: `Probe: ${names.exchange}`,
    url: withoutQuery(url),
    ok: state === 'confirmed',
    outcome: saw,
  });
  return {
    ...names,
    state,
    observation: { id, at: timestamp(context.now()), what: `Asked ${withoutQuery(url)} ${asked}. ${saw}` },
  };
}

const isPrivate = (fetched: object) => fetched instanceof NetFailure && fetched.kind === 'private';

export async function probeTask(context: GatherContext, target: Target): Promise<Findings> {
  const wire = taskRequest(target);
  const fetched = await context.session.fetch(wire.url, { ...wire.ask, stayOnOrigin: true, seconds: 5 });
  if (isPrivate(fetched)) return notProbed('No probe was sent: its endpoint leads to a private address.');
  const names = { interface: 'a2a', exchange: taskExchange(target) };
  return {
    probes: [
      probeOf(context, target, names, 'probe-task', 'for a task with a random id', taskOutcome(fetched, target, wire)),
    ],
  };
}

export async function probeFree(
  context: GatherContext,
  target: Target,
  probing: Probing,
  log: ProbeCooldown,
): Promise<Findings> {
  const key = `free ${withoutQuery(target.url)} ${target.tenant ?? ''}`;
  const now = context.now();
  if (probing !== 'both' || !(await log.reserve(key, new Date(now.getTime() + FREE_INTERVAL_MS), now))) {
    const earlier = await log.recall(key, now);
    if (earlier) return { probes: [JSON.parse(earlier) as Probe] };
    const why =
      probing === 'both'
        ? 'it goes to an endpoint at most once in ten minutes'
        : 'a feed or a comparison never sends it';
    return notProbed(`"Are you free?" was not asked: it may cost the agent a model call, so ${why}.`);
  }
  const wire = freeRequest(target);
  const fetched = await context.session.fetch(wire.url, { ...wire.ask, stayOnOrigin: true });
  if (isPrivate(fetched)) return {};
  const probe = probeOf(
    context,
    target,
    { interface: WORKER, exchange: 'free' },
    'probe-free',
    '"Are you free?"',
    freeOutcome(fetched, wire),
  );
  await log.record(key, JSON.stringify(probe));
  return { probes: [probe] };
}
