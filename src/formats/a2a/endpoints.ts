import { namesJsonFile } from '../../addresses/web-address.ts';
import { type Claim, type Cursor, readOnce } from '../../document/claim.ts';
import { asText } from '../../json/values.ts';

export type A2aVersion = '0.1' | '0.2' | '0.3' | '1.0';
export type Binding = 'JSONRPC' | 'HTTP+JSON' | 'GRPC';

export interface Endpoint {
  address: Claim<string>;
  transport?: Claim<string>;
  protocolVersion?: Claim<string>;
  tenant?: Claim<string>;
  /** Absent for MCP, stdio and the like, and for an address that the card does not tie to A2A. */
  a2a?: {
    /** The version whose requests it understands. */
    version: A2aVersion;
    /** Major.Minor as the card states it, which may be a later minor version than we know. */
    stated?: string;
    binding?: Binding;
  };
}

const BINDINGS: [spelling: RegExp, binding: Binding][] = [
  [/jsonrpc|^a2a$/, 'JSONRPC'],
  [/httpjson$|^rest$/, 'HTTP+JSON'],
  [/grpc$/, 'GRPC'],
];

export function bindingOf(transport: string): Binding | undefined {
  const letters = transport.toLowerCase().replace(/[^a-z\d]/g, '');
  return BINDINGS.find(([spelling]) => spelling.test(letters))?.[1];
}

const isAnotherProtocol = (name = '') => /mcp|stdio|openapi/i.test(name) && !/a2a/i.test(name);

function numbersIn(stated: string | undefined): [major: string | undefined, minor: string] {
  const [, major, minor = '0'] = /(\d+)(?:\.(\d+))?/.exec(stated?.slice(0, 100).replace(/a2a/i, '') ?? '') ?? [];
  return [major, minor];
}

/** Cards that say "2.0" mean JSON-RPC's version, so only A2A's own two major versions are repeated to a server. */
function majorAndMinor(stated: string | undefined): string | undefined {
  const [major, minor] = numbersIn(stated);
  return major === '0' || major === '1' ? `${major}.${minor}` : undefined;
}

function knownVersion(stated: string | undefined): A2aVersion | undefined {
  const [major, minor] = numbersIn(stated);
  // A year is MCP's way to number a version.
  if (major === undefined || major.length > 1) return undefined;
  if (major !== '0') return '1.0';
  if (Number(minor) <= 1) return '0.1';
  return minor === '2' ? '0.2' : '0.3';
}

const statedVersion = (card: Cursor) =>
  card.get('protocolVersion').label() ??
  card.get('protocolVersions').each()[0]?.label() ??
  card.get('protocol').get('version').label() ??
  card.get('protocols').get('a2a').label();

/** The version whose rules a card is judged by: its shape first, then what it says. */
export function versionOf(card: Cursor): A2aVersion {
  const stated = knownVersion(statedVersion(card)?.value);
  if (card.get('supportedInterfaces').exists && (!stated || !card.get('url').exists)) return '1.0';
  return stated ?? (card.get('authentication').exists && !card.get('securitySchemes').exists ? '0.1' : '0.2');
}

export const namesA2a = (entry: Cursor): boolean =>
  /^a2a/i.test(asText(entry.get('type', 'protocol', 'name').value) ?? '');

/** What the card says for all its endpoints. */
interface Defaults {
  stated?: Claim<string>;
  version: A2aVersion;
  isOther: boolean;
}

function endpointAt(
  card: Defaults,
  url: Cursor,
  parts: { transport: Cursor; entry?: Cursor; isA2a: boolean },
): Endpoint[] {
  const address = url.text();
  if (!address) return [];
  const transport = parts.transport.text();
  const protocolVersion = parts.entry?.get('protocolVersion').label() ?? card.stated;
  const binding = transport ? bindingOf(transport.value) : 'JSONRPC';
  const isOther = transport ? isAnotherProtocol(transport.value) : card.isOther;
  const version = knownVersion(protocolVersion?.value) ?? card.version;
  const a2a = parts.isA2a && !isOther ? { version, stated: majorAndMinor(protocolVersion?.value), binding } : undefined;
  return [{ address, transport, protocolVersion, tenant: parts.entry?.get('tenant').text(), a2a }];
}

/** Whether bare text is a URL, a path or a host. A binding's name, such as "HTTP+JSON" or "a2a/1.0", is none. */
const isAddress = ({ value }: Cursor) =>
  /^([a-z][\w+.-]*:\/\/|\.{0,2}\/|[\w.-]+:\d{2,5}(\/|$)|[\w.-]+\.[a-z]{2,}(\/|$))/i.test(
    asText(value)?.slice(0, 300) ?? '',
  );

/** Where a card lists only the names of its bindings, they are what its one address speaks. */
function namedBinding(card: Cursor): Cursor | undefined {
  const names = card
    .get('supportedInterfaces')
    .items()
    .filter((item) => !isAddress(item));
  const named = (binding: Binding) => names.find(({ value }) => bindingOf(asText(value) ?? '') === binding);
  return named('JSONRPC') ?? named('HTTP+JSON') ?? named('GRPC');
}

function readEndpoints(card: Cursor): Endpoint[] {
  const defaults = {
    stated: statedVersion(card),
    version: versionOf(card),
    isOther: isAnotherProtocol(asText(card.get('protocol', 'type').value)),
  };
  const isA2aShaped = card.get('skills', 'protocolVersion', 'capabilities', 'supportedInterfaces').exists;
  const listed = (list: Cursor, isA2a: (entry: Cursor) => boolean) =>
    list.items().flatMap((entry) => {
      const url = isAddress(entry) ? entry : entry.get('url', 'baseUrl', 'endpoint');
      const transport = entry.get('protocolBinding', 'transport', 'type', 'protocol');
      return endpointAt(defaults, url, { transport, entry, isA2a: isA2a(entry) });
    });
  const preferred = card.get('preferredTransport', 'transport');
  const transport = preferred.exists ? preferred : (namedBinding(card) ?? preferred);
  // A registration file gives the card's own file where a card would give an endpoint.
  const isService = ({ a2a, address }: Endpoint) => a2a && !namesJsonFile(address.value);
  const byName = card.get('endpoints').get('a2a');

  const standard = [
    ...listed(card.get('supportedInterfaces'), () => true),
    ...endpointAt(defaults, card.get('url'), { transport, isA2a: isA2aShaped }),
    ...listed(card.get('additionalInterfaces'), () => true),
  ];
  const aliased = () => [
    ...listed(card.get('interfaces'), () => isA2aShaped),
    ...endpointAt(defaults, isAddress(byName) ? byName : byName.get('url'), { transport, isA2a: true }),
    ...endpointAt(defaults, card.get('a2aEndpoint', 'a2aUrl'), { transport, isA2a: true }),
    ...listed(card.get('endpoints'), namesA2a).filter(isService),
    ...listed(card.get('services'), namesA2a).filter(isService),
    ...endpointAt(defaults, card.get('endpoint', 'baseUrl', 'serviceUrl', 'apiEndpoint', 'apiBase'), {
      transport,
      isA2a: card.get('skills').exists,
    }),
  ];

  const seen = new Set<string>();
  const distinct = (standard.length > 0 ? standard : aliased()).filter(({ address, transport: spelled, a2a }) => {
    const identity = [address.value, a2a?.binding ?? spelled?.value, a2a?.version].join(' ');
    return !seen.has(identity) && seen.add(identity);
  });
  return [...distinct.filter(({ a2a }) => a2a), ...distinct.filter(({ a2a }) => !a2a)];
}

/** Every address that a card gives for the agent itself, best first. */
export const endpointsOf = readOnce(readEndpoints);

/** The endpoint that we would ask: the first on a binding that a probe can speak, or else the first of all. */
export function mainEndpoint(card: Cursor): Endpoint | undefined {
  const endpoints = endpointsOf(card);
  return endpoints.find(({ a2a }) => a2a?.binding === 'JSONRPC' || a2a?.binding === 'HTTP+JSON') ?? endpoints[0];
}
