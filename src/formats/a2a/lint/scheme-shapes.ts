// How each A2A version writes a security scheme and a requirement. 1.0 wraps a scheme in a member that names its
// type, and earlier versions give it a "type".
import type { Cursor } from '../../../document/claim.ts';
import type { JsonObject } from '../../../json/values.ts';
import type { Linted } from '../../lint-finding.ts';
import type { A2aVersion } from '../endpoints.ts';
import { requirementsOf, WRAPPED_TYPES } from '../schemes.ts';

const WRAPPERS = new Map([...WRAPPED_TYPES].map(([wrapper, type]) => [type, wrapper]));

export const requirementsMember = (version: A2aVersion) => (version === '1.0' ? 'securityRequirements' : 'security');

/** The members that a type of scheme cannot do without, each with an example. */
export function requiredMembers(type: string, isWrapped: boolean, site: string): JsonObject {
  const required: Record<string, JsonObject> = {
    apiKey: { [isWrapped ? 'location' : 'in']: 'header', name: 'X-API-Key' },
    http: { scheme: 'Bearer' },
    oauth2: { flows: { clientCredentials: { tokenUrl: `${site}/oauth/token`, scopes: {} } } },
    openIdConnect: { openIdConnectUrl: `${site}/.well-known/openid-configuration` },
  };
  return required[type] ?? {};
}

export function schemeFor(version: A2aVersion, type: string, body: JsonObject): JsonObject {
  const { type: _type, in: older, location = older, ...rest } = body;
  return version === '1.0' ? { [WRAPPERS.get(type) ?? type]: { location, ...rest } } : { type, in: location, ...rest };
}

/** `needs` gives the scopes of each scheme that a caller needs. */
export function requirementFor(version: A2aVersion, needs: [scheme: string, scopes: string[]][]): JsonObject {
  if (version !== '1.0') return Object.fromEntries(needs);
  return { schemes: Object.fromEntries(needs.map(([scheme, list]) => [scheme, { list }])) };
}

/** The requirements of a card or a skill, whichever way it wrote them, as this version writes them. */
export const requirementsFor = (version: A2aVersion, owner: Cursor): JsonObject[] =>
  requirementsOf(owner).map(({ needs }) =>
    requirementFor(
      version,
      needs.map((need) => [need.key, (need.get('list').exists ? need.get('list') : need).texts()?.value ?? []]),
    ),
  );

export const bearerScheme = (version: A2aVersion): JsonObject => schemeFor(version, 'http', { scheme: 'Bearer' });

/** How a card of this version says what a caller presents. */
export function credentialsAdvice({ card, version }: Linted): { pointer: string; fix: string; snippet: JsonObject } {
  if (version === '0.1') {
    const fix = 'Add this to the card, with your own scheme. If callers need no credentials, leave the list empty.';
    return { pointer: card.get('authentication').pointer, fix, snippet: { authentication: { schemes: ['Bearer'] } } };
  }
  const member = requirementsMember(version);
  return {
    pointer: card.get('securitySchemes').pointer,
    fix: `Add this to the card, with your own scheme. If callers need no credentials, add only "${member}": [{}].`,
    snippet: {
      securitySchemes: { token: bearerScheme(version) },
      [member]: [requirementFor(version, [['token', []]])],
    },
  };
}
