// An MCP server card, in the shapes that servers publish: the proposed one, the registry's server.json, and mcp.json.
import { WELL_KNOWN } from '../../addresses/typed-address.ts';
import { Cursor } from '../../document/claim.ts';
import type { Claims } from '../../document/draft.ts';
import { firstStated } from '../../document/merge.ts';
import { auth } from '../../topics/auth.ts';
import { limits } from '../../topics/limits.ts';
import { price } from '../../topics/price.ts';
import { readIdentity } from '../a2a/claims.ts';
import { readSchemes, statedSchemes } from '../a2a/schemes.ts';
import type { Format, ReadContext } from '../format.ts';
import { readSiteFields } from '../own-fields/site-file.ts';
import { siteLinksIn } from '../own-fields/site-links.ts';
import { jsonProse, jsonSiteKind } from '../site-kind.ts';
import { chooseMcpEndpoint } from './endpoints.ts';
import { MCP_SERVER_CARD } from './kinds.ts';
import { isServerCard, isServerCardAt } from './recognise.ts';

const FILES = ['mcp/server-card.json', 'mcp.json'];

/** Where it stands in for an agent card, it also says who the agent is, and the tools that it lists are the offerings. */
function readAsAgent(card: Cursor, { evidence }: ReadContext): Claims {
  const [general, server] = [readIdentity(card), readIdentity(card.get('serverInfo'))];
  const offerings = card
    .get('tools')
    .items()
    .map((tool) => ({
      id: tool.text() ?? tool.get('name').text(),
      name: tool.get('title').text(),
      does: tool.get('description').text(),
    }));
  return {
    identity: {
      ...firstStated([general, server]),
      name:
        card.get('title', 'displayName').text() ??
        card.get('serverInfo').get('title').text() ??
        general.name ??
        server.name,
    },
    sells: { offerings: offerings.filter(({ id }) => id) },
    access: { address: chooseMcpEndpoint(evidence.sources, evidence.home) },
  };
}

/** Server cards write their credentials in the ways that agent cards do. */
function readServerCard(card: Cursor, context: ReadContext): Claims {
  const own = readSiteFields(card, context);
  const agent = card.source === context.evidence.sources[0] ? readAsAgent(card, context) : {};
  return {
    ...own,
    identity: agent.identity,
    sells: { ...agent.sells, ...own.sells },
    access: { ...agent.access, ...own.access, schemes: statedSchemes(readSchemes(card), context).schemes },
  };
}

const part = {
  id: 'mcp-card',
  name: 'MCP server card',
  paths: FILES.map((file) => WELL_KNOWN.slice(1) + file),
  mayAnswer: [price, auth, limits],
};

export const mcpServerCard: Format = {
  source: {
    kind: MCP_SERVER_CARD,
    name: part.name,
    proves: "The operator's unsigned description of an MCP server, which may differ from an A2A endpoint of theirs.",
    couldFill: [],
    standsAlone: { id: 'server-card', files: FILES, isAt: isServerCardAt },
    site: jsonSiteKind({ 'mcp-card': part }, isServerCard, 'It is not an MCP server card.'),
    siteLinks: (source) => siteLinksIn(Cursor.over(source)),
    prose: jsonProse('api'),
  },
  claims: { [MCP_SERVER_CARD]: readServerCard },
};
