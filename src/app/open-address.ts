// An address in, a stored document out.
import { addressKey, parseAddress } from '../gather/typed-address.ts';
import type { Probing } from '../gather/probes.ts';
import type { Opened, Progress } from '../model/opened.ts';
import type { App } from './app.ts';
import { assembleAddress } from './assembly.ts';
import { findIfKept } from './documents.ts';
import { keep, listAgent } from './keep.ts';

export interface AddressRequest {
  url: string;
  probing?: Probing;
  fresh?: boolean;
  list?: boolean;
  report?: (progress: Progress) => void;
}

const REUSE_MS = 60_000;

export const probingFor = (probe: boolean | undefined, whenOn: Probing = 'both'): Probing =>
  probe === false ? 'none' : whenOn;

/** For a caller that has already charged the client. */
export async function openCharged(
  app: App,
  client: string,
  { url, probing = 'both', fresh, list, report }: AddressRequest,
): Promise<Opened> {
  const address = parseAddress(url);
  const agent = addressKey(address);
  const assembleAndKeep = () =>
    app.limits.inFlight(client, async () => {
      app.limits.chargeAgent(agent);
      const opened = await assembleAddress(app, address, { probing, report });
      await keep(app, opened, list);
      return opened;
    });
  // Its query string may be one visitor's token, so what it opens is never handed to another.
  if (address.search) return assembleAndKeep();

  const key = `${probing} ${agent}`;
  // A comparison asks less than a page does, so a page's document will do for it.
  const recent = (probing === 'task' ? [key, `both ${agent}`] : [key])
    .flatMap((one) => app.recent.get(one) ?? [])
    .sort((a, b) => b.at - a.at)[0];
  const reused =
    !fresh && recent && app.now().getTime() - recent.at < REUSE_MS ? await findIfKept(app, recent.id) : undefined;
  const shared = reused ?? app.underWay.get(key);
  if (shared) {
    const opened = await shared;
    if (list && opened.agentUrl) await listAgent(app, opened.agentUrl);
    return opened;
  }

  const assembling = assembleAndKeep();
  app.underWay.set(key, assembling);
  try {
    const opened = await assembling;
    app.recent.set(key, { id: opened.id, at: app.now().getTime() });
    return opened;
  } finally {
    app.underWay.delete(key);
  }
}

export async function openAddress(app: App, client: string, request: AddressRequest): Promise<Opened> {
  app.limits.chargeClient(client);
  return openCharged(app, client, request);
}

/** What was typed, fit to show again: without a query string, a user name or a password. */
export const safeToShow = (typed: string): string =>
  typed
    .trim()
    .replace(/\?.*/s, '')
    .replace(/^([a-z]+:\/\/)?[^/]*@/i, '$1')
    .slice(0, 2000)
    .toWellFormed();

const isOn = (value: string | null) => value !== null && !/^(false|0|off|)$/.test(value);

export const requestFromForm = (form: URLSearchParams): AddressRequest => ({
  url: form.get('url') ?? '',
  probing: probingFor(!form.has('probe') || isOn(form.get('probe'))),
  fresh: isOn(form.get('fresh')),
  list: isOn(form.get('list')),
});
