// An address in, a stored document out.
import { publicQuery } from '../../addresses/query.ts';
import { parseAddress } from '../../addresses/typed-address.ts';
import { isSameSite, webUrl } from '../../addresses/web-address.ts';
import type { DocumentRecord } from '../../document/record.ts';
import { mainSource } from '../../formats/labels.ts';
import { recognisableSecret } from '../../json/secrets.ts';
import type { Probing } from '../../probes/probe.ts';
import { Problem } from '../../runtime/problem.ts';
import type { Progress } from '../../runtime/progress.ts';
import { listAgent } from '../agents/listing.ts';
import type { App } from '../app.ts';
import { documentFor } from './shared-reading.ts';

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

/** For a caller that has already charged the client. */
export async function openCharged(
  app: App,
  client: string,
  { url, list, probing = 'both', readSite = true, fresh, report }: AddressRequest,
): Promise<DocumentRecord> {
  const secret = secretInAddress(url);
  if (secret)
    throw new Problem(
      'holds_secret',
      `That address holds ${secret}, which a page would publish. Paste the card instead.`,
    );
  const record = await documentFor(app, client, { address: parseAddress(url), probing, readSite, fresh, report });
  if (list) await listAgent(app, record);
  return record;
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
