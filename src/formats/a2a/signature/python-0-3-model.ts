// What survives the Python 0.3 SDK's model of a card: known fields that are neither empty nor at their default.
import { asObject, asText, isObject, type Json, type JsonObject, memberOf } from '../../../json/values.ts';

type Filter = (value: Json | undefined) => Json | undefined;

const listOf =
  (item: Filter): Filter =>
  (value) =>
    Array.isArray(value) ? value.map((one) => item(one) ?? null) : value;
const mapOf =
  (member: (value: Json | undefined, key: string) => Json | undefined): Filter =>
  (value) =>
    isObject(value)
      ? Object.fromEntries(Object.entries(value).map(([key, child]) => [key, member(child, key)]))
      : value;
const unless =
  (byDefault: string): Filter =>
  (value) =>
    value === byDefault ? undefined : value;

function model(plain: string, nested: Record<string, Filter> = {}): Filter {
  const kept = new Set(plain.split(' '));
  const filters = new Map(Object.entries(nested));
  return mapOf((value, key) => (kept.has(key) ? value : filters.get(key)?.(value)));
}

const flow = model('authorizationUrl refreshUrl scopes tokenUrl');
const flows = model('', { authorizationCode: flow, clientCredentials: flow, implicit: flow, password: flow });

/** Each scheme's `type` is its class's default, so it is left out too. */
const SCHEME_FIELDS: JsonObject = {
  apiKey: 'description in name',
  http: 'description bearerFormat scheme',
  oauth2: 'description oauth2MetadataUrl',
  openIdConnect: 'description openIdConnectUrl',
  mutualTLS: 'description',
};
const scheme: Filter = (value) => {
  const type = asText(asObject(value).type) ?? '';
  const fields = asText(memberOf(SCHEME_FIELDS, type));
  return fields ? model(fields, type === 'oauth2' ? { flows } : {})(value) : value;
};

const card = model(
  'name description version url documentationUrl iconUrl defaultInputModes defaultOutputModes security supportsAuthenticatedExtendedCard',
  {
    protocolVersion: unless('0.3.0'),
    preferredTransport: unless('JSONRPC'),
    provider: model('organization url'),
    additionalInterfaces: listOf(model('transport url')),
    capabilities: model('streaming pushNotifications stateTransitionHistory', {
      extensions: listOf(model('uri description required params')),
    }),
    securitySchemes: mapOf(scheme),
    skills: listOf(model('id name description tags examples inputModes outputModes security')),
  },
);

export function withoutEmpties(value: Json | undefined): Json | undefined {
  if (typeof value !== 'object' || value === null) return value === '' ? undefined : (value ?? undefined);
  const entries = Object.entries(value)
    .map(([key, child]) => [key, withoutEmpties(child)] as const)
    .filter((entry): entry is [string, Json] => entry[1] !== undefined);
  if (entries.length === 0) return undefined;
  return Array.isArray(value) ? entries.map(([, child]) => child) : Object.fromEntries(entries);
}

export const throughPythonModel = (served: JsonObject): JsonObject => asObject(withoutEmpties(card(served)));

export const PYTHON_DEFAULTS = /^\/(protocolVersion|preferredTransport|securitySchemes\/[^/]+\/type)$/;
