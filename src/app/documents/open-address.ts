// An address in, a stored document out.
import { hasPrivateQuery, publicQuery } from '../../addresses/query.ts';
import { addressKey, parseAddress } from '../../addresses/typed-address.ts';
import { isSameSite, webUrl } from '../../addresses/web-address.ts';
import type { DocumentRecord } from '../../document/record.ts';
import { mainSource } from '../../formats/labels.ts';
import { recognisableSecret } from '../../json/secrets.ts';
import type { Probing } from '../../probes/probe.ts';
import { Problem } from '../../runtime/problem.ts';
import type { Progress } from '../../runtime/progress.ts';
import { listAgent } from '../agents/listing.ts';
import type { App } from '../app.ts';
import { assembleAddress } from './assemble.ts';
import { withWritingTurn } from './assembly-room.ts';
import { findIfStored } from './find.ts';
import { saveReading } from './save.ts';

export interface AddressRequest {
  url: string;
  probing?: Probing;
  readSite?: boolean;
  fresh?: boolean;
  list?: boolean;
  report?: (progress: Progress) => void;
}

export const probingFor = (probe: boolean | undefined, whenOn: Probing = 'both'): Probing =>
  probe === false ? 'none' : whenOn;

async function findRecent(app: App, keys: string[]): Promise<DocumentRecord | undefined> {
  const made = await Promise.all(keys.map((key) => app.recent.find(key)));
  const [latest] = made.filter((one) => one !== undefined).sort((a, b) => b.at - a.at);
  if (!latest) return undefined;
  // A link is handed out only while its store is sound.
  await app.store.ping();
  return findIfStored(app, latest.id);
}

/** For a caller that has already charged the client. */
export async function openCharged(
  app: App,
  client: string,
  { url, probing = 'both', readSite = true, fresh, list, report }: AddressRequest,
): Promise<DocumentRecord> {
  const secret = secretInAddress(url);
  if (secret)
    throw new Problem(
      'holds_secret',
      `That address holds ${secret}, which a page would publish. Paste the card instead.`,
    );
  const address = parseAddress(url);
  const agent = addressKey(address);
  const assembleAndKeep = () =>
    app.limits.inFlight(client, async () => {
      app.limits.chargeAgent(agent);
      const record = await withWritingTurn((inTurn) =>
        saveReading(app, address, probing, assembleAddress(app, address, { probing, readSite, fresh, report, inTurn })),
      );
      if (list) await listAgent(app, record);
      return record;
    });
  // Its query string may be one visitor's token, so what it opens is never handed to another.
  if (hasPrivateQuery(address)) return assembleAndKeep();

  const keyFor = (asked: Probing) => `${asked} ${readSite ? 'site' : 'card'} ${agent}`;
  const key = keyFor(probing);
  // A comparison asks less than a page does, so a page's document will do for it.
  const reusable = probing === 'task' ? [key, keyFor('both')] : [key];
  const shared = (fresh ? undefined : await findRecent(app, reusable)) ?? app.underWay.get(key);
  if (shared) {
    const record = await shared;
    if (list) await listAgent(app, record);
    return record;
  }

  const assembling = assembleAndKeep();
  app.underWay.set(key, assembling);
  try {
    const record = await assembling;
    // A ready-made document may be a copy of one of ours, and must not come back as this address's own.
    if (record.origin === 'assembled') await app.recent.note(key, record.id);
    return record;
  } finally {
    app.underWay.delete(key);
  }
}

export async function openAddress(app: App, client: string, request: AddressRequest): Promise<DocumentRecord> {
  app.limits.chargeClient(client);
  return openCharged(app, client, request);
}

/**
 * The page that an address leads to. The visitor's requirements and starting point go along. If the address serves a ready-made
 * document about some other site, the page is told to say so.
 */
export async function openPage(
  app: App,
  client: string,
  { list, ...request }: AddressRequest,
  form: URLSearchParams,
): Promise<string> {
  const record = await openAddress(app, client, request);
  const { id, doc, origin } = record;
  const query = new URLSearchParams([...form].filter(([name]) => name === 'since' || name === 'require'));
  if (list) query.set('listing', (await listAgent(app, record)).code ?? 'listed');
  const [asked, described] = [parseAddress(request.url), webUrl(mainSource(doc)?.url)];
  if (origin === 'supplied' && described && !isSameSite(asked, described)) query.set('via', asked.host);
  return query.size > 0 ? `/d/${id}?${query.toString()}` : `/d/${id}`;
}

function withoutCredentials(typed: string): string {
  const [, address = '', query] = /^([^?#]*)(\?[^#]*)?/.exec(typed.trim().slice(0, 4000)) ?? [];
  return address.replace(/^(\W?[a-z]+:\/\/|\/\/)?[^/]*@/i, '$1') + publicQuery(new URLSearchParams(query));
}

/** Names a token in the part of an address that is kept, or typed in place of an address. A real host may look like one, and is public anyway. */
const secretInAddress = (typed: string) =>
  recognisableSecret(withoutCredentials(typed).replace(/^(\w+:\/\/)?[^/.?]*\.[^/?]*/, ''));

/** What was typed, fit to show again: without private parameters, a fragment, a user name, a password or a token. */
export const safeToShow = (typed: string): string =>
  secretInAddress(typed) ? '(withheld)' : withoutCredentials(typed).slice(0, 2000).toWellFormed();

const isOn = (value: string | null) => value !== null && !/^(false|0|off|)$/.test(value);

export const requestFromForm = (form: URLSearchParams): AddressRequest => ({
  url: form.get('url') ?? '',
  probing: probingFor(!form.has('probe') || isOn(form.get('probe'))),
  readSite: !form.has('read_site') || isOn(form.get('read_site')),
  fresh: isOn(form.get('fresh')),
  list: isOn(form.get('list')),
});
