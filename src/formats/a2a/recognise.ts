// Whether a JSON object is an agent card, and where in its file the card stands.
import { type Cursor, cursorOver } from '../../document/claim.ts';
import { asList, asObject, asText, type Json, type JsonObject, memberOf } from '../../json/values.ts';
import { cardName } from './claims.ts';

/** An OpenAPI file gives its version under these names. A manifest gives the address of one. */
const isVersion = (value: Json | undefined) =>
  typeof value === 'number' || /^\d+(\.\d+){0,2}$/.test(asText(value) ?? '');

/** Each is known by its own structure. An agent's manifest may use one of the same names to mention such a thing. */
const LOOKALIKES: [string, (value: JsonObject) => unknown][] = [
  ['an npm package.json', (value) => value.dependencies ?? value.devDependencies ?? value.scripts],
  [
    'an OpenAPI description',
    (value) => isVersion(value.openapi ?? value.swagger) && (value.info ?? value.paths ?? !value.name),
  ],
  ['a web app manifest', (value) => value.start_url],
  ['a JSON-RPC message', (value) => value.jsonrpc && (value.method ?? value.result ?? value.error ?? !value.name)],
  ['a key or key set', (value) => value.kty ?? (value.keys && !value.name)],
  ['an MCP client configuration', (value) => value.mcpServers && !value.name],
  ['a JSON Schema', (value) => value.$schema && value.properties],
  ['a list of agents, not one agent', (value) => asList(value.agents).length],
];

/** It has nothing that a card would have, except perhaps a name. */
export const isThin = (card: Cursor) =>
  !card.get('skills', 'capabilities', 'supportedInterfaces', 'protocolVersion', 'slot').exists;

/** A record in AGNTCY's directory has skills of its own kind, and holds the whole card in one of its modules. */
const cardInModules = (record: Cursor) =>
  record
    .get('modules', 'extensions')
    .items()
    .map((module) => module.get('data').get('cardData'))
    .find((card) => cardName(card) && !isThin(card));

/** A registry's entry may wrap the card, and may have a name of its own. */
export function rootOfCard(file: Json): string {
  const outer = cursorOver(file);
  const outerName = cardName(outer)?.value;
  const wrapper = ['agentCard', 'agent_card', 'card'].find((key) => {
    const inner = cursorOver(asObject(memberOf(file, key)));
    const name = cardName(inner)?.value;
    return name !== undefined && (outerName === undefined || (isThin(outer) && (outerName === name || !isThin(inner))));
  });
  if (wrapper) return `/${wrapper}`;
  return (outer.get('schemaVersion').exists ? cardInModules(outer)?.pointer : undefined) ?? '';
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
