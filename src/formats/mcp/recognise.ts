import { isCardFile } from '../../addresses/typed-address.ts';
import { cursorOver } from '../../document/claim.ts';
import { asText, type Json } from '../../json/values.ts';

/** For a file that was linked as a server card, or stands where one would. An agent card may have the same members. */
export function isServerCard(value: Json): boolean {
  const file = cursorOver(value);
  if (file.get('serverInfo', 'mcpServers', 'servers', 'remotes', 'mcpVersion', 'mcp').exists) return true;
  const server = file.get(
    'serverUrl',
    'transport',
    'transports',
    'tools',
    'packages',
    'url',
    'endpoint',
    'endpoints',
    'capabilities',
  );
  return file.get('name', 'title').exists && server.exists;
}

/** For an address that somebody typed. It has to show that the file is no agent card, by its name or its content. */
export function isServerCardAt(url: URL, value: Json): boolean {
  const file = cursorOver(value);
  if (isCardFile(url) || file.get('skills', 'supportedInterfaces').exists) return false;
  const isNamedSo = /\/(?:(?:mcp[-/])?server-card|mcp(?:-server)?)\.json$|\/server-card$/.test(url.pathname);
  const saysSo =
    file.get('serverInfo', 'remotes').exists || /modelcontextprotocol/.test(asText(file.get('$schema').value) ?? '');
  return (isNamedSo || saysSo) && isServerCard(value);
}

/** An endpoint that ends so is an MCP server by a convention that nearly all of them keep. */
export const endsInMcp = (address: string): boolean => /\/mcp\/?(?:\?|$)/i.test(address);

export const hasMcpName = (url: URL): boolean => endsInMcp(url.pathname) || url.hostname.startsWith('mcp.');
