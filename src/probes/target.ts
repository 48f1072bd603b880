// Whether an agent may be asked at all, and at which endpoint.
import { isCardFile } from '../addresses/typed-address.ts';
import { isPrivateHost, isSameSite, namesJsonFile, webUrl } from '../addresses/web-address.ts';
import { Cursor } from '../document/claim.ts';
import { CARD } from '../document/evidence.ts';
import { mainEndpoint } from '../formats/a2a/endpoints.ts';
import { extensionsOf } from '../formats/a2a/extensions.ts';
import { FORMATS } from '../formats/index.ts';
import type { Target } from './a2a-wire.ts';
import type { ProbeContext, ProbeFindings } from './probe.ts';

export const LEADS_TO_PRIVATE = 'its endpoint leads to a private address.';

export const whyForbidden = (card: Cursor): string | undefined =>
  FORMATS.map(({ whyNoProbe }) => whyNoProbe?.(card)).find(Boolean) || undefined;

/** The address to ask, or why it may not be. These rules hold for every probe. */
export function askableAt(address: string, { home, main, probing }: ProbeContext): URL | string {
  if (!home) return 'the card was pasted, so nothing ties it to its endpoint.';
  const forbidden = whyForbidden(Cursor.over(main));
  if (forbidden) return forbidden;
  if (probing === 'none') return 'probes were turned off for this assembly.';
  const url = webUrl(address);
  if (!url) return 'its endpoint is relative, or not a web address.';
  if (isCardFile(url) || (namesJsonFile(url) && url.href === home.href))
    return "its endpoint is a card's file, which takes no requests.";
  if (isPrivateHost(url) && !isPrivateHost(home))
    return 'its endpoint is a private address, which nobody else can reach.';
  if (!isSameSite(url, home)) return `its endpoint is on ${url.hostname}, another site than the card's.`;
  return url;
}

/** The A2A endpoint to ask, or why none may be. */
export function chooseTarget(context: ProbeContext): Target | Omit<NonNullable<ProbeFindings['notSent']>, 'to'> {
  if (context.main.entry.kind !== CARD) return { why: 'there is no card to give an endpoint.', isMoot: true };
  const card = Cursor.over(context.main);
  const endpoint = mainEndpoint(card);
  if (!endpoint?.a2a) return { why: 'the card states no A2A endpoint.', isMoot: true };
  const url = askableAt(endpoint.address.value, context);
  const { version, stated, binding } = endpoint.a2a;
  if (binding !== 'JSONRPC' && binding !== 'HTTP+JSON')
    return { why: 'its endpoint speaks neither JSON-RPC nor HTTP+JSON.' };
  if (typeof url === 'string') return { why: url };
  const required = extensionsOf(card).filter((extension) => extension.get('required').value === true);
  return {
    url,
    version,
    // To a server, a request that states no version is 0.3.
    spoken: stated ?? (version === '1.0' ? version : '0.3'),
    binding,
    tenant: endpoint.tenant?.value,
    extensions: required.flatMap((one) => one.get('uri').text()?.value ?? []),
  };
}
