// The `mcp` interface. Like A2A's, its exchanges come from a list of our own.
import { Cursor, observed } from '../../document/claim.ts';
import type { Claims } from '../../document/draft.ts';
import { CARD, usedSources } from '../../document/evidence.ts';
import type { Format, LinkContext, ReadContext } from '../format.ts';
import { readDefinition } from '../interface-definition/claims.ts';
import { interfaceDefinition } from '../interface-definition/index.ts';
import { INTERFACE, ownListLink } from '../interface-definition/links.ts';
import { chooseMcpEndpoint, mcpEndpointsIn } from './endpoints.ts';
import { INTERFACE_NAME, MCP_SERVER, MCP_SERVER_CARD } from './kinds.ts';
import { openingIn } from './server.ts';

const LIST_ID = 'iface-mcp';

const linkToList = (_from: Cursor, context: LinkContext) => [ownListLink(LIST_ID, 'mcp.json', context)];
const linkIfNamed = (from: Cursor, context: LinkContext) =>
  mcpEndpointsIn(from).length > 0 ? linkToList(from, context) : [];

function readInterface(list: Cursor, { evidence }: ReadContext): Claims {
  if (list.source.id !== LIST_ID || !list.source.via?.link.bytes) return {};
  const probes = evidence.probes.filter((probe) => probe.interface === INTERFACE_NAME);
  const [[probe], [server]] = [probes, usedSources(evidence, MCP_SERVER)];
  const isAlone = server === evidence.sources[0];
  const address = isAlone
    ? probe && observed(probe.observation, probe.url)
    : chooseMcpEndpoint(evidence.sources, evidence.home);
  if (!address) return {};
  const opening = server && openingIn(Cursor.over(server));
  const mcp = {
    name: list.get('interface').text(),
    ...readDefinition(list, address.source, probes),
    version: opening?.get('protocolVersion').text(),
    address,
    instructions: opening?.get('instructions').text(),
  };
  return { asked: { interfaces: [mcp] }, access: isAlone ? { address } : undefined };
}

export const mcpInterface: Format = {
  source: interfaceDefinition.source,
  links: { [CARD]: linkIfNamed, [MCP_SERVER_CARD]: linkIfNamed, [MCP_SERVER]: linkToList },
  claims: { [INTERFACE]: readInterface },
};
