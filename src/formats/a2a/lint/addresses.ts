// Faults in a card's addresses, and in the bindings that its endpoints speak.
import { isPrivateHost, isSameSite, webUrl } from '../../../addresses/web-address.ts';
import type { Cursor } from '../../../document/claim.ts';
import { error, info, type Linted, type LintFinding, quoted, type Rule, warning } from '../../lint-finding.ts';
import { type Binding, bindingOf, type Endpoint, endpointsOf } from '../endpoints.ts';

const FULL_ADDRESS = 'Give the full https:// address at which callers reach the agent.';

function judgeEndpoint({ address: { value, pointer = '' }, a2a }: Endpoint, { home }: Linted): LintFinding[] {
  if (!a2a) return [];
  const url = webUrl(value);
  if (!url) {
    // gRPC is addressed by host and port, and a binding that we do not know may have a scheme of its own.
    const needsNoWebAddress = a2a.binding === 'GRPC' || (!a2a.binding && URL.canParse(value));
    if (needsNoWebAddress) return [];
    return [error('endpoint-relative', pointer, `${quoted(value)} is not an absolute web address.`, FULL_ADDRESS)];
  }
  const isLocal = home !== undefined && isPrivateHost(home);
  if (isPrivateHost(url)) {
    const message = `${url.host} is a private address, which nobody else can reach.`;
    // A card in a file may be meant for a private network.
    const severity = isLocal ? info : home ? error : warning;
    return [severity('endpoint-private', pointer, message, FULL_ADDRESS)];
  }

  const findings: LintFinding[] = [];
  if (url.protocol === 'http:')
    findings.push(warning('endpoint-insecure', pointer, 'The endpoint is plain HTTP.', 'Serve it over https.'));
  // A card in a file stands nowhere yet, and its provider may well have another domain than its endpoint.
  if (home && !isSameSite(url, home)) {
    const message = `The endpoint is on ${url.hostname}, another site than the card's, ${home.hostname}, so it is not probed.`;
    const fix = isLocal
      ? 'To read this server as if it were published, add --as with the origin that it will have.'
      : "Serve the card from the endpoint's own site.";
    findings.push(warning('endpoint-elsewhere', pointer, message, fix));
  }
  return findings;
}

export const endpoints: Rule = (linted) => endpointsOf(linted.card).flatMap((one) => judgeEndpoint(one, linted));

const BINDINGS: Binding[] = ['JSONRPC', 'HTTP+JSON', 'GRPC'];
const lettersOf = (text: string) => (text.toUpperCase().match(/[A-Z]/g) ?? []).sort().join('');

/** The binding whose letters these are, in any order, give or take one. */
function nearestBinding(spelled: string): Binding | undefined {
  const letters = lettersOf(spelled.slice(0, 20));
  const withOneLess = (text: string) => Array.from(text, (_, index) => text.slice(0, index) + text.slice(index + 1));
  return BINDINGS.find((binding) => {
    const own = lettersOf(binding);
    // With four letters, too many other names are within one of GRPC.
    const isLong = own.length > 4;
    return (
      own === letters ||
      (isLong && [own, ...withOneLess(own)].some((near) => [letters, ...withOneLess(letters)].includes(near)))
    );
  });
}

function judgeBinding(at: Cursor): LintFinding[] {
  const spelled = at.text()?.value;
  // A2A lets anyone define a binding, and names such a one by a URI.
  if (!spelled || at.oneOf(BINDINGS) || URL.canParse(spelled)) return [];
  const meant = nearestBinding(spelled);
  if (!meant) {
    const message = `${quoted(spelled)} is none of A2A's bindings, so A2A clients pass this endpoint over.`;
    const fix = 'Name the one that it speaks: JSONRPC, HTTP+JSON or GRPC. Name a binding of your own by a URI.';
    return [warning('unknown-binding', at.pointer, message, fix, { [at.key]: bindingOf(spelled) ?? 'JSONRPC' })];
  }
  // Some clients ignore case, and none forgives anything else.
  const severity = spelled.toUpperCase() === meant ? warning : error;
  const message = `A2A spells ${quoted(spelled)} as "${meant}", and clients choose an endpoint by that name.`;
  return [severity('misspelt-binding', at.pointer, message, 'Write it like this.', { [at.key]: meant })];
}

export const bindings: Rule = ({ card, version }) => {
  const inEach = (list: string, name: string) =>
    card
      .get(list)
      .items()
      .map((entry) => entry.get(name));
  const older = [card.get('preferredTransport'), ...inEach('additionalInterfaces', 'transport')];
  return [...inEach('supportedInterfaces', 'protocolBinding'), ...(version === '1.0' ? [] : older)].flatMap(
    judgeBinding,
  );
};

export const links: Rule = ({ card, site }) =>
  [card.get('provider').get('url'), card.get('documentationUrl'), card.get('iconUrl')].flatMap((at, index) => {
    const address = at.text()?.value;
    const isProvider = index === 0;
    if (!address || (isProvider ? webUrl(address) : URL.canParse(address))) return [];
    const whole = address.startsWith('/') ? URL.parse(address, site)?.href : webUrl(`https://${address}`)?.href;
    const snippet = { [at.key]: whole && /^\/|^[\w-]+\.[\w.-]+(\/|$)/.test(address) ? whole : site };
    const message = `${quoted(address)} is not a web address.`;
    return (isProvider ? error : warning)(
      'bad-url',
      at.pointer,
      message,
      'Give the whole address, with https://.',
      snippet,
    );
  });
