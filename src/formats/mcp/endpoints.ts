// Where an agent card or a server card says that an MCP server is reached.
import { isPrivateHost, isSameSite, namesJsonFile, webUrl } from '../../addresses/web-address.ts';
import { type Claim, Cursor, readOnce } from '../../document/claim.ts';
import { CARD, isUsed, type Source } from '../../document/evidence.ts';
import { asText } from '../../json/values.ts';
import { endpointsOf } from '../a2a/endpoints.ts';
import { MCP_SERVER_CARD } from './kinds.ts';
import { endsInMcp } from './recognise.ts';

const isEndpoint = ({ value }: Claim<string>) =>
  /^(?:https?:\/\/|\/)[^\s{}]{0,2000}$/i.test(value) && !namesJsonFile(value);

/** The words in which an entry says what it speaks. */
const protocolOf = (entry: Cursor) =>
  ['protocolBinding', 'transport', 'type', 'protocol', 'name']
    .map((name) => asText(entry.get(name).value)?.slice(0, 60))
    .join(' ');

const runsLocally = (entry: Cursor) => /stdio/i.test(protocolOf(entry) + protocolOf(entry.get('transport')));

/** An entry is an address, or an object that holds one. */
function addressIn(entry: Cursor): Claim<string>[] {
  const address = entry.text() ?? entry.get('serverUrl', 'endpoint', 'url').text();
  return address && isEndpoint(address) && !runsLocally(entry) ? [address] : [];
}

function namedAsMcp(file: Cursor): Claim<string>[] {
  const holders = ['supportedInterfaces', 'additionalInterfaces', 'interfaces', 'endpoints', 'services', 'protocols']
    .map((name) => file.get(name))
    .filter(({ exists }) => exists);
  return [
    ...holders
      .flatMap((list) => list.items())
      .filter((entry) => /(?:^|[^a-z])mcp(?:$|[^a-z])/i.test(protocolOf(entry))),
    ...holders.map((holder) => holder.get('mcp', 'MCP')),
    ...['mcpEndpoint', 'mcpUrl', 'mcpServerUrl', 'mcpServer', 'mcp'].map((name) => file.get(name)),
  ]
    .filter(({ exists }) => exists)
    .flatMap(addressIn);
}

function inCard(card: Cursor): Claim<string>[] {
  const named = namedAsMcp(card);
  // A card that calls itself MCP and runs as a command has its home page for a `url`.
  const isMcp = /^mcp/i.test(asText(card.get('protocol', 'type').value) ?? '') && !runsLocally(card.get('mcp'));
  const own = endpointsOf(card).filter(({ address, transport, a2a }) =>
    transport && !a2a
      ? /mcp/i.test(transport.value)
      : endsInMcp(address.value) || (isMcp && !a2a && named.length === 0),
  );
  return [...named, ...own.map(({ address }) => address).filter(isEndpoint)];
}

function inServerCard(card: Cursor): Claim<string>[] {
  const entries = [
    ...['remotes', 'transport', 'transports', 'servers'].flatMap((name) => card.get(name).each()),
    ...card.get('mcpServers').members(),
    card.get('serverUrl', 'endpoint'),
  ];
  // The older transport, with its separate stream, is not one that we can ask.
  const isOlder = (entry: Cursor) => Number(/\bsse\b/i.test(protocolOf(entry)));
  // `url` is as often the server's home page.
  const url = card.get('url');
  const isReachedThere = endsInMcp(asText(url.value) ?? '') || /http/i.test(asText(card.get('transport').value) ?? '');
  return [
    ...entries.toSorted((a, b) => isOlder(a) - isOlder(b)).flatMap(addressIn),
    ...namedAsMcp(card),
    ...(isReachedThere ? addressIn(url) : []),
  ];
}

export const mcpEndpointsIn = readOnce((file): Claim<string>[] => {
  const { kind } = file.source.entry;
  if (kind === CARD) return inCard(file);
  return kind === MCP_SERVER_CARD ? inServerCard(file) : [];
});

/** Whether an address is a whole one on the agent's own site, which is the only kind that is asked. */
export function isOwnEndpoint({ value }: Claim<string>, home: URL | undefined): boolean {
  const url = webUrl(value);
  return (
    url !== undefined && home !== undefined && isSameSite(url, home) && (isPrivateHost(home) || !isPrivateHost(url))
  );
}

/** The one server that a document lists: the first on the agent's own site, or else the first of all. */
export function chooseMcpEndpoint(sources: Source[], home: URL | undefined): Claim<string> | undefined {
  const named = sources.filter(isUsed).flatMap((source) => mcpEndpointsIn(Cursor.over(source)));
  return named.find((address) => isOwnEndpoint(address, home)) ?? named[0];
}
