// The official servers of A2A, MCP and x402, on loopback. Each records any work that it was made to do.
import { DefaultRequestHandler, InMemoryTaskStore } from '@a2a-js/sdk/server';
import { agentCardHandler, jsonRpcHandler, UserBuilder } from '@a2a-js/sdk/server/express';
import { McpServer as McpServer2025 } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { HTTPFacilitatorClient } from '@x402/core/server';
import { ExactEvmScheme } from '@x402/evm/exact/server';
import { paymentMiddleware, x402ResourceServer } from '@x402/express';
import express from 'express';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Readable } from 'node:stream';
import { onTestFinished } from 'vitest';
import { cardFor } from './agents.js';
import { endpointAt } from './reader.js';

/** `work` lists each executor, tool or payment that ran. */
export async function startHost() {
  const app = express();
  const listener = app.listen(0, '127.0.0.1');
  await once(listener, 'listening');
  onTestFinished(() => listener.close().closeAllConnections());
  const requests = [];
  app.use(({ method, path, headers }, _response, next) => (requests.push({ method, path, headers }), next()));
  return { app, origin: `http://127.0.0.1:${listener.address().port}`, work: [], requests };
}

export function mountA2a({ app, origin, work }, members) {
  const executor = {
    execute: async () => void work.push('executor'),
    cancelTask: async () => void work.push('cancel'),
  };
  const card = cardFor('a.test', { ...endpointAt(`${origin}/a2a`), provider: undefined, ...members });
  const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), executor);
  app.use('/.well-known/agent-card.json', agentCardHandler({ agentCardProvider: requestHandler }));
  app.use('/a2a', jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }));
}

/** The facilitator is a stand-in that says what it supports, and records any attempt to verify or settle. */
export function mountPaywall({ app, origin, work }, route, accepts) {
  const kinds = [accepts].flat().map(({ network }) => ({ x402Version: 2, scheme: 'exact', network }));
  app.get('/facilitator/supported', (_request, response) => response.json({ kinds, extensions: [], signers: {} }));
  app.post('/facilitator/:step', ({ params }, response) => (work.push(params.step), response.sendStatus(500)));
  const server = new x402ResourceServer(new HTTPFacilitatorClient({ url: `${origin}/facilitator` }));
  for (const { network } of kinds) server.register(network, new ExactEvmScheme());
  app.use(paymentMiddleware({ [route]: { accepts, description: 'One request' } }, server));
}

function withTools(server, tools, work) {
  for (const { name, ...definition } of tools)
    server.registerTool(name, definition, () => (work.push(name), { content: [] }));
  return server;
}

const INFO = { name: 'mooring-desk', title: 'Mooring Desk', version: '1.3.0' };

/** `tools` is read for each session, so a test can change it. */
export const MCP_SERVERS = {
  '2026-07-28'({ app, origin, work }, tools) {
    const handler = createMcpHandler(() => withTools(new McpServer(INFO), tools, work), { legacy: 'reject' });
    app.all('/mcp', async (request, response) => {
      const { method, headers } = request;
      const body = method === 'POST' ? Readable.toWeb(request) : undefined;
      const answer = await handler.fetch(new Request(`${origin}/mcp`, { method, headers, body, duplex: 'half' }));
      response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
    });
  },
  /** It keeps sessions, and answers in event streams. */
  '2025-11-25'({ app, work }, tools) {
    const sessions = new Map();
    app.all('/mcp', async (request, response) => {
      const known = sessions.get(request.headers['mcp-session-id']);
      const transport =
        known ??
        new StreamableHTTPServerTransport({
          sessionIdGenerator: randomUUID,
          onsessioninitialized: (id) => sessions.set(id, transport),
          onsessionclosed: (id) => sessions.delete(id),
        });
      if (!known) await withTools(new McpServer2025(INFO), tools, work).connect(transport);
      await transport.handleRequest(request, response);
    });
    return sessions;
  },
};
