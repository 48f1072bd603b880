import { cursorOver } from '../../document/claim.ts';
import type { Json } from '../../json/values.ts';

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
