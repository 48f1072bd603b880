// What kind of document a piece of JSON is.
import { UNSIGNED } from '../crypto/verdict.ts';
import { Cursor } from '../document/claim.ts';
import { KINDS, type Source } from '../document/evidence.ts';
import { asList, asObject, asText, isObject, type Json, type JsonObject, objectsIn } from '../json/values.ts';
import { BUNDLE_LIMIT, DOCUMENT_LIMIT, type SizeLimit, SOURCE_LIMIT } from '../runtime/limits.ts';
import { cardName } from './a2a/claims.ts';

export const BUNDLE_FORMAT = 'agentdoc-bundle-v1';

export type Inspectable =
  'descriptor' | 'terms' | 'evaluation' | 'report' | 'message' | 'sealed' | 'credential' | 'several';

export type Recognised =
  /** `thin`: it has a name and nothing else that a card would have. */
  | { kind: 'card'; root: string; thin: boolean }
  | { kind: 'agentdoc'; doc: JsonObject }
  | { kind: 'bundle' | Inspectable }
  /** `isBroken`: it is meant as a card or a Descriptor, and cannot be read as one. */
  | { kind: 'unknown'; why: string; isBroken?: boolean };

/** Where the card stands in its file. One too broken to be recognised is taken to be the whole file. */
export const cardRoot = (is: Recognised): string => (is.kind === 'card' ? is.root : '');

/** For reading JSON that is no source of any document. */
export const cursorOver = (value: Json, root = ''): Cursor => {
  const source: Source = {
    id: '',
    entry: { kind: KINDS.card, digest: '' },
    bytes: new Uint8Array(),
    value,
    root,
    verdict: UNSIGNED,
  };
  return Cursor.over(source);
};

/** Only what calls itself an AgentDoc is parsed under the larger limit. */
export const limitFor = (bytes: Uint8Array): SizeLimit => {
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (text.includes(`"${BUNDLE_FORMAT}"`)) return BUNDLE_LIMIT;
  return text.includes('"agentdoc') || text.includes('"not_stated"') ? DOCUMENT_LIMIT : SOURCE_LIMIT;
};

const isAgentDoc = (value: JsonObject) =>
  typeof value.agentdoc === 'string' ||
  (isObject(value.sections) && (Array.isArray(value.sources) || Array.isArray(value.not_stated)));

export const isWrappedAgentDoc = (value: JsonObject): boolean =>
  value.format === 'agentdoc-signed-v1' && isObject(value.doc);

/** The AgentDoc itself, out of the signed wrapper if it is in one. */
export const unwrapped = (doc: JsonObject): JsonObject => (isWrappedAgentDoc(doc) ? asObject(doc.doc) : doc);

const isJwt = (value: Json | undefined) => typeof value === 'string' && /^eyJ[\w-]+\.[\w-]+\.[\w-]*$/.test(value);

/** The Lake message in an A2A call or reply, as it is captured on the wire. */
export function lakePartIn(value: Json): JsonObject | undefined {
  const { params, result } = asObject(value);
  const { parts } = asObject(asObject(params ?? result).message);
  return objectsIn(parts)
    .map(({ data }) => asObject(data))
    .find(({ lake }) => lake !== undefined);
}

const SIGNED_KINDS: [Inspectable, (value: JsonObject) => boolean][] = [
  ['descriptor', ({ format }) => format === 'agent-descriptor-v1'],
  ['terms', ({ sow, parties }) => typeof sow === 'string' && isObject(parties)],
  [
    'evaluation',
    ({ record, cases, role }) => typeof record === 'string' && (Array.isArray(cases) || role === 'agent-evaluator'),
  ],
  ['report', (value) => isObject(value.report ?? value.organization_report) && 'bureau_key' in value],
  ['sealed', ({ lake, sealed }) => lake !== undefined && typeof sealed === 'string'],
  [
    'message',
    ({ envelope, payload, jws }) => isObject(asObject(envelope).payload) || (isObject(payload) && isObject(jws)),
  ],
  ['credential', ({ credential }) => isJwt(credential)],
];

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

const isThin = (card: Cursor) =>
  !card.get('skills', 'capabilities', 'supportedInterfaces', 'protocolVersion', 'slot').exists;

/** A registry's entry may wrap the card, and may repeat its name. */
function rootOfCard(file: JsonObject): string {
  const outer = cursorOver(file);
  const outerName = cardName(outer)?.value;
  const wrapper = ['agentCard', 'agent_card', 'card'].find((key) => {
    const name = cardName(cursorOver(asObject(file[key])))?.value;
    return name !== undefined && (outerName === undefined || (outerName === name && isThin(outer)));
  });
  return wrapper ? `/${wrapper}` : '';
}

const isMeantAsDescriptor = ({ format, does, offerings }: JsonObject) =>
  asText(format)?.startsWith('agent-descriptor') === true || (does !== undefined && Array.isArray(offerings));

function recogniseCard(file: JsonObject): Recognised {
  const root = rootOfCard(file);
  const card = cursorOver(file, root);
  const thin = isThin(card);
  if (thin && isMeantAsDescriptor(file))
    return {
      kind: 'unknown',
      why: 'It looks like a Descriptor, but its "format" is not "agent-descriptor-v1".',
      isBroken: true,
    };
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

export function recognise(value: Json): Recognised {
  if (isJwt(value)) return { kind: 'credential' };
  if (!isObject(value)) {
    const kinds = asList(value).map((item) => (Array.isArray(item) ? 'unknown' : recognise(item).kind));
    if (kinds.some((kind) => SIGNED_KINDS.some(([signed]) => signed === kind))) return { kind: 'several' };
    const what = Array.isArray(value) ? 'a JSON list' : `the JSON value ${JSON.stringify(value).slice(0, 40)}`;
    return { kind: 'unknown', why: `It is ${what}. A card or an AgentDoc is one JSON object.` };
  }
  if (value.format === BUNDLE_FORMAT) return { kind: 'bundle' };
  if (isWrappedAgentDoc(value) || isAgentDoc(value)) return { kind: 'agentdoc', doc: value };
  // Our own API's answer, saved to a file.
  if (isObject(value.agentdoc) && isAgentDoc(value.agentdoc)) return { kind: 'agentdoc', doc: value.agentdoc };
  const [kind] = SIGNED_KINDS.find(([, matches]) => matches(lakePartIn(value) ?? value)) ?? [];
  return kind ? { kind } : recogniseCard(value);
}
