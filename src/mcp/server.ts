// This folder is the site's MCP server: its tools, and the brief forms in which they answer. It speaks Streamable HTTP
// with no session, in the 2026-07-28 revision and the earlier ones. Each request gets a server of its own.
import {
  createMcpHandler,
  isLegacyRequest,
  McpServer,
  ProtocolErrorCode,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import type { Json } from '../json/values.ts';
import { VERSION } from '../runtime/version.ts';
import { faultIn, parseMessage } from './message.ts';
import { createResults, NOTICE } from './results.ts';
import type { Caller } from './tool.ts';
import { TOOLS } from './tools.ts';

function serverFor(caller: Caller): McpServer {
  const server = new McpServer(
    { name: 'agentdoc-viewer', version: VERSION },
    { instructions: NOTICE, capabilities: { tools: { listChanged: false } } },
  );
  const resultOf = createResults(caller);
  for (const [name, tool] of Object.entries(TOOLS)) {
    const { description, input: inputSchema, output: outputSchema, fetches = false } = tool;
    const annotations = { readOnlyHint: !fetches, destructiveHint: false, openWorldHint: fetches };
    server.registerTool(name, { description, inputSchema, outputSchema, annotations }, (given) =>
      resultOf(tool, given),
    );
  }
  return server;
}

/** The SDK's own handler would answer the earlier revisions with an event stream, where scripts rely on plain JSON. */
async function answerEarlierRevision(caller: Caller, request: Request, parsedBody: Json): Promise<Response> {
  const server = serverFor(caller);
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: undefined,
    enableJsonResponse: true,
  });
  await server.connect(transport);
  try {
    return await transport.handleRequest(request, { parsedBody });
  } finally {
    await server.close();
  }
}

const refusal = (code: ProtocolErrorCode, message: string) =>
  Response.json({ jsonrpc: '2.0', id: null, error: { code, message } }, { status: 400 });

export async function answerMcp(caller: Caller, request: Request, body: Buffer): Promise<Response> {
  let parsedBody: Json;
  try {
    parsedBody = await parseMessage(body);
  } catch (error) {
    return refusal(ProtocolErrorCode.ParseError, caller.report(error).message);
  }
  const fault = faultIn(parsedBody);
  if (fault) return refusal(ProtocolErrorCode.InvalidRequest, fault);
  if (await isLegacyRequest(request, parsedBody)) return answerEarlierRevision(caller, request, parsedBody);
  // The tools never change, so a subscription would only hold a connection open.
  const handler = createMcpHandler(() => serverFor(caller), { legacy: 'reject', maxSubscriptions: 0 });
  return handler.fetch(request, { parsedBody });
}
