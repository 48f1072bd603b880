// Whether a JSON object is an agent card, and where in its file the card stands.
import { type Cursor, cursorOver } from '../../document/claim.ts';
import { asList, asObject, type Json, type JsonObject, memberOf } from '../../json/values.ts';
import { cardName } from './claims.ts';

const LOOKALIKES: [string, (value: JsonObject) => unknown][] = [
  ['an npm package.json', (value) => value.dependencies ?? value.devDependencies ?? value.scripts],
  ['an OpenAPI description', (value) => value.openapi ?? value.swagger],
  ['a web app manifest', (value) => value.start_url],
  ['a JSON-RPC message', (value) => value.jsonrpc],
  ['a key or key set', (value) => value.keys ?? value.kty],
  ['an MCP client configuration', (value) => value.mcpServers],
  ['a JSON Schema', (value) => value.$schema && value.properties],
  ['a list of agents, not one agent', (value) => asList(value.agents).length],
];

/** It has nothing that a card would have, except perhaps a name. */
export const isThin = (card: Cursor) =>
  !card.get('skills', 'capabilities', 'supportedInterfaces', 'protocolVersion', 'slot').exists;

/** A registry's entry may wrap the card, and may repeat its name. */
export function rootOfCard(file: Json): string {
  const outer = cursorOver(file);
  const outerName = cardName(outer)?.value;
  const wrapper = ['agentCard', 'agent_card', 'card'].find((key) => {
    const name = cardName(cursorOver(asObject(memberOf(file, key))))?.value;
    return name !== undefined && (outerName === undefined || (outerName === name && isThin(outer)));
  });
  return wrapper ? `/${wrapper}` : '';
}

export type RecognisedCard =
  | { kind: 'card'; root: string; thin: boolean }
  /** `isBroken`: it is meant as a file that we know, and cannot be read as one. */
  | { kind: 'unknown'; why: string; isBroken?: boolean };

export function recogniseCard(file: JsonObject): RecognisedCard {
  const root = rootOfCard(file);
  const card = cursorOver(file, root);
  const thin = isThin(card);
  const [lookalike] = (thin && LOOKALIKES.find(([, matches]) => matches(file))) || [];
  if (cardName(card) && !lookalike) return { kind: 'card', root, thin };
  if (!thin) return { kind: 'unknown', why: 'It looks like an agent card, but it has no "name".', isBroken: true };
  const looks = lookalike
    ? `It looks like ${lookalike}.`
    : `It is ${Object.keys(file).length ? 'a' : 'an empty'} JSON object that names no agent.`;
  return {
    kind: 'unknown',
    why: `${looks} A card needs "name", with "skills" or an endpoint; an AgentDoc needs "agentdoc", "sources" and "sections".`,
  };
}
