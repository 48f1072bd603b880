// An MCP server card, in the shapes that servers publish: the proposed one, the registry's server.json, and mcp.json.
import { Cursor } from '../../document/claim.ts';
import { auth } from '../../topics/auth.ts';
import { limits } from '../../topics/limits.ts';
import { price } from '../../topics/price.ts';
import type { Format } from '../format.ts';
import { siteLinksIn } from '../own-fields/site-links.ts';
import { jsonProse, jsonSiteKind } from '../site-kind.ts';
import { readServerCard } from './claims.ts';
import { isServerCard } from './recognise.ts';

const MCP_SERVER_CARD = 'agentdoc:mcp-server-card';

const part = {
  id: 'mcp-card',
  name: 'MCP server card',
  paths: ['.well-known/mcp/server-card.json', '.well-known/mcp.json'],
  mayAnswer: [price, auth, limits],
};

export const mcpServerCard: Format = {
  source: {
    kind: MCP_SERVER_CARD,
    name: part.name,
    proves: "The operator's unsigned description of an MCP server, which may differ from the agent's A2A endpoint.",
    couldFill: [],
    site: jsonSiteKind({ 'mcp-card': part }, isServerCard, 'It is not an MCP server card.'),
    siteLinks: (source) => siteLinksIn(Cursor.over(source)),
    prose: jsonProse('api'),
  },
  claims: { [MCP_SERVER_CARD]: readServerCard },
};
