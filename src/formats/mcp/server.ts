// What an MCP server answered: how it opened, and its tools. It stands in for a card where the agent has none.
import { WELL_KNOWN } from '../../addresses/typed-address.ts';
import { canonical, digestOf } from '../../crypto/canonical.ts';
import { Cursor, observed } from '../../document/claim.ts';
import type { Claims, Parts } from '../../document/draft.ts';
import type { Observation } from '../../document/evidence.ts';
import type { Tool } from '../../document/schema/section-parts.ts';
import { yieldToEventLoop } from '../../runtime/event-loop.ts';
import { PAGE_LIMIT } from '../../runtime/limits.ts';
import { limits } from '../../topics/limits.ts';
import { price } from '../../topics/price.ts';
import type { Format, ReadContext } from '../format.ts';
import { jsonProse } from '../site-kind.ts';
import { INTERFACE_NAME, MCP_SERVER } from './kinds.ts';
import { reachedBy, toolChanges, toolsLayout } from './tools.ts';

/** Each takes up to six citations, and a document has room for 20,000. */
export const MOST_TOOLS = 1000;

/** A tool's description often gives a price or a limit. */
export const COULD_FILL = ['sells.tools', ...[price, limits].flatMap(({ silence }) => silence?.path ?? [])];

const resultsIn = (messages: Cursor) => messages.items().map((message) => message.get('result'));

export const openingIn = (messages: Cursor): Cursor | undefined => resultsIn(messages)[0];

export const toolsIn = (messages: Cursor): Cursor[] =>
  resultsIn(messages).flatMap((result) => result.get('tools').items());

function readTool(tool: Cursor, observation: Observation | undefined): Parts<Tool> {
  const [hints, inputs] = [tool.get('annotations'), tool.get('inputSchema').value];
  return {
    name: tool.get('name').label(),
    title: tool.get('title').text() ?? hints.get('title').text(),
    does: tool.get('description').text(),
    // A hint that is left out has a default in MCP, and a default is no statement.
    read_only: hints.get('readOnlyHint').boolean(),
    destructive: hints.get('destructiveHint').boolean(),
    inputs_digest: observation && inputs ? observed(observation, digestOf(canonical(inputs))) : undefined,
  };
}

/** Revision 2026-07-28 moved the server's name into `_meta`. */
function readIdentity(opening: Cursor | undefined): Claims['identity'] {
  const moved = opening?.get('_meta').get('io.modelcontextprotocol/serverInfo');
  const server = moved?.exists ? moved : opening?.get('serverInfo');
  return {
    name: server?.get('title').text() ?? server?.get('name').text(),
    description: server?.get('description').text(),
    version: server?.get('version').label(),
    url: server?.get('websiteUrl').text(),
  };
}

async function readAnswers(messages: Cursor, { evidence }: ReadContext): Promise<Claims> {
  const { observation } = evidence.probes.find((probe) => probe.interface === INTERFACE_NAME) ?? {};
  const tools: Parts<Tool>[] = [];
  for (const tool of toolsIn(messages).slice(0, MOST_TOOLS)) {
    await yieldToEventLoop();
    if (tool.get('name').label()) tools.push(readTool(tool, observation));
  }
  const none = resultsIn(messages).at(-1)?.get('tools').none();
  return {
    identity: messages.source === evidence.sources[0] ? readIdentity(openingIn(messages)) : undefined,
    sells: { tools: tools.length > 0 ? tools : none },
  };
}

/** A server at /mcp or /api/v1/mcp has its host to itself. One at /acme/mcp has only that folder. */
function wellKnownFolder(url: URL): URL {
  const folders = url.pathname.split('/').filter(Boolean);
  const own = folders.findLastIndex((name) => !/^(?:mcp|api|rpc|http|stream\w*|v\d+)$/i.test(name));
  const pathname = ['', ...folders.slice(0, own + 1)].join('/') + WELL_KNOWN;
  return Object.assign(new URL(url), { pathname });
}

export const mcpServer: Format = {
  source: {
    kind: MCP_SERVER,
    name: "MCP server's answers",
    proves:
      "What the server said of itself and its tools when it was asked. No tool was run, so it is the server's word.",
    couldFill: COULD_FILL,
    standsAlone: { id: 'mcp', files: [], wellKnownFolder },
    isProbeAnswer: true,
    reachedBy,
    limit: PAGE_LIMIT,
    prose: jsonProse('api'),
  },
  claims: { [MCP_SERVER]: readAnswers },
  layouts: { sells: toolsLayout },
  itemLists: { 'sells.tools': toolChanges },
  searchValues: ({ sections }) => ({ q: (sections.sells?.tools ?? []).flatMap(({ name, does }) => [name, does]) }),
};
