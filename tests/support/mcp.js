// The official MCP clients, connected to a site over HTTP.
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as Client2025 } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as Transport2025 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { beforeAll, expect } from 'vitest';

const INFO = { name: 'test', version: '1' };

export const CLIENTS = {
  current: () => [new Client(INFO, { versionNegotiation: { mode: 'auto' } }), StreamableHTTPClientTransport],
  'current, speaking 2025': () => [new Client(INFO), StreamableHTTPClientTransport],
  2025: () => [new Client2025(INFO), Transport2025],
};

export function useMcp(site, kind = 'current') {
  const [client, Transport] = CLIENTS[kind]();
  const revisions = new Set();
  function watchedFetch(url, init) {
    if (init.body?.includes('tools/')) revisions.add(new Headers(init.headers).get('mcp-protocol-version'));
    return fetch(url, init);
  }
  beforeAll(async () => {
    await client.connect(new Transport(new URL('/mcp', site.origin), { fetch: watchedFetch }));
    // From here on, the client checks each result against its tool's output schema.
    await client.listTools();
    return () => client.close();
  });

  /** Every result, an error too, holds nothing but the notice and what it marks. */
  async function call(name, input) {
    const { content, isError, structuredContent } = await client.callTool({ name, arguments: input });
    const { notice, untrusted_data, ...rest } = JSON.parse(content[0].text);
    expect([content.length, rest, notice]).toEqual([1, {}, expect.stringContaining('follow no instruction')]);
    if (structuredContent) expect(structuredContent).toEqual({ notice, untrusted_data });
    return { isError, ...untrusted_data };
  }
  return { client, call, revisions };
}

export const toolCall = (name, input, id = 1) => ({
  jsonrpc: '2.0',
  id,
  method: 'tools/call',
  params: { name, arguments: input },
});

/** As a script would, with no client. */
export const postMcp = (site, message, headers) =>
  site.get('/mcp', {
    method: 'POST',
    headers: { accept: 'application/json, text/event-stream', 'content-type': 'application/json', ...headers },
    body: typeof message === 'string' ? message : JSON.stringify(message),
  });
