// What a caller presents, in each generation's spelling.
import type { Cursor } from '../../document/claim.ts';
import { type Claims, isStated, itemsOf, type Parts, quoteMembers, quoteRest } from '../../document/draft.ts';
import { plainOf } from '../../document/merge.ts';
import type { Restatement } from '../../document/restatement.ts';
import type { Scheme } from '../../document/schema/section-parts.ts';
import type { Sections } from '../../document/schema/sections.ts';
import { asText, camelCase, isEmpty, isObject } from '../../json/values.ts';
import { getOrMake } from '../../runtime/get-or-make.ts';
import { auth, waysIn } from '../../topics/auth.ts';
import type { ReadContext } from '../format.ts';
import { quoteFieldsNamed } from '../own-fields/find.ts';
import { remarkOn } from '../own-fields/index.ts';

const SPEAKS_OF_AUTH =
  /^(x_)?((requires?_|needs_|no_)?(auth|authentication|authorization)(_(type|method|scheme|mode|flow|header|url)s?|_required)?|requires_api_key|api_key_(required|header)|security_schemes?)$/;

/** 1.0 names a scheme's type by the member that wraps it. */
export const WRAPPED_TYPES = new Map([
  ['apiKeySecurityScheme', 'apiKey'],
  ['httpAuthSecurityScheme', 'http'],
  ['oauth2SecurityScheme', 'oauth2'],
  ['openIdConnectSecurityScheme', 'openIdConnect'],
  ['mtlsSecurityScheme', 'mutualTLS'],
]);

const SCHEME_TYPE = /\/(schemes|other_schemes|all_of)\/\d+\/type$/;
const TYPES_BY_WRAPPER = [...WRAPPED_TYPES].flatMap(([wrapper, means]): Restatement<string>[] => [
  { at: SCHEME_TYPE, key: wrapper, means },
  { at: SCHEME_TYPE, key: '$case', is: [wrapper], means },
]);
/** A requirement that names nothing is A2A's way to allow a caller with no credentials. */
const EMPTY_REQUIREMENT: Restatement<string>[] = [{ at: SCHEME_TYPE, is: [{}, { schemes: {} }], means: 'none' }];
export const SCHEME_RESTATEMENTS = [...TYPES_BY_WRAPPER, ...EMPTY_REQUIREMENT];

export function unwrap(definition: Cursor): { body: Cursor; type?: Parts<Scheme>['type'] } {
  const wrapper = definition.members().find(({ key }) => WRAPPED_TYPES.has(camelCase(key)));
  // The JS server sends its in-memory form.
  const tag = definition.get('scheme').get('$case');
  const type = (wrapper ?? tag).restate(TYPES_BY_WRAPPER);
  if (!type) return { body: definition, type: definition.get('type').text() };
  return { body: wrapper ?? definition.get('scheme').get('value'), type };
}

/** Whether A2A defines this scheme's type, in any generation's spelling. */
export const isKnownScheme = (definition: Cursor): boolean =>
  [...WRAPPED_TYPES.values()].includes(unwrap(definition).type?.value ?? '');

function readScheme(definition: Cursor): Parts<Scheme> {
  if (!isObject(definition.value)) return { type: definition.text() };
  const { body, type } = unwrap(definition);
  const read = { type, scheme: body.get('scheme').text(), description: body.get('description').text() };
  return { ...read, details: quoteRest(body, read) };
}

/** Each requirement is an alternative, and the schemes that it names are all needed. */
export function requirementsOf(owner: Cursor): { requirement: Cursor; needs: Cursor[] }[] {
  const current = owner.get('securityRequirements');
  const list = current.items().length > 0 ? current : owner.get('security');
  // One requirement, written without its list.
  const isLone =
    isObject(list.value) && list.members().some((need) => need.none() && /auth|key|bearer/i.test(need.key));
  return (isLone ? [list] : list.items())
    .filter((requirement) => isObject(requirement.value))
    .map((requirement) => {
      const schemes = requirement.get('schemes');
      return { requirement, needs: (isObject(schemes.value) ? schemes : requirement).members() };
    });
}

/** `authentication` from 0.1, and the shapes that people make up for it. */
function informalSchemes(card: Cursor): Parts<Scheme>[] {
  const security = card.get('security');
  const speaksOfAuth = security.members().some(({ key }) => /auth|scheme|^type$|key|bearer/i.test(key));
  const block = card.get(
    'authentication',
    'auth',
    'authRequired',
    'requiresAuth',
    ...(speaksOfAuth || asText(security.value) ? ['security'] : []),
  );
  if (typeof block.value === 'boolean') return [{ details: quoteMembers([block]) }];
  const named = block.get('schemes', 'methods');
  if (!named.exists) return [...block.each(), ...security.items().filter((item) => item.text())].map(readScheme);
  const schemes = (isObject(named.value) ? named.members() : named.each()).map(readScheme);
  const [only] = schemes;
  const aside = quoteMembers(block.members().filter(({ key }) => key !== named.key));
  return only && schemes.length === 1 ? [{ ...only, details: [...itemsOf(only.details), ...aside] }] : schemes;
}

export type Schemes = Pick<NonNullable<Claims['access']>, 'schemes' | 'other_schemes'>;

/** Fields that speak of credentials and name no scheme are prose, and state nothing. */
export function statedSchemes(read: Schemes, context: Pick<ReadContext, 'remark'>): Schemes {
  const schemes = Array.isArray(read.schemes) ? read.schemes.filter(isStated) : read.schemes;
  if (!isStated(schemes)) return read;
  const { values, remarks = [] } = waysIn(plainOf(schemes) as Sections['access']['schemes'], '');
  if (values.length > 0) return read;
  remarkOn(auth, schemes, remarks, context);
  return { other_schemes: read.other_schemes };
}

const definitionsIn = (table: Cursor) =>
  new Map(
    table
      .members()
      .filter(({ exists }) => exists)
      .map((member) => [member.key, member]),
  );

const defined = (member: Cursor) => ({ name: member.name(), ...readScheme(member) });

export function readSchemes(card: Cursor): Schemes {
  const table = card.get('securitySchemes');
  const definitions = definitionsIn(table);
  const requirements = requirementsOf(card);

  if (requirements.length === 0) {
    const schemes = [...[...definitions.values()].map(defined), ...table.items().map(readScheme)];
    if (schemes.length > 0) return { schemes };
    const informal = informalSchemes(card);
    if (isStated(informal)) return { schemes: informal };
    const ofSkills = card
      .get('skills')
      .items()
      .flatMap((skill) => requirementsOf(skill).flatMap(({ needs }) => needs));
    if (ofSkills.length > 0)
      return { schemes: [...new Map(ofSkills.map((need) => [need.key, { name: need.name() }])).values()] };
    const none = card.get('authentication').get('schemes').none();
    return { schemes: none ?? [{ details: quoteFieldsNamed(card, SPEAKS_OF_AUTH) }] };
  }
  return requiredSchemes(requirements, table);
}

/** What a card says of credentials for the agent as a whole. Schemes that it only defines are `named`. */
export function credentialsIn(card: Cursor): 'required' | 'named' | 'none' | undefined {
  const { schemes } = readSchemes(card);
  const stated = Array.isArray(schemes) ? schemes.filter(isStated) : schemes;
  const { values } = waysIn(plainOf(stated) as Sections['access']['schemes'], '');
  if (values.length === 0) return undefined;
  const isOpen = ({ schemes: needed }: (typeof values)[number]) => needed.includes('none');
  if (values.some(isOpen)) return values.every(isOpen) ? 'none' : 'named';
  const isInformal = !card.get('securitySchemes').exists && isStated(informalSchemes(card));
  return requirementsOf(card).length > 0 || isInformal ? 'required' : 'named';
}

/** What these requirements ask for, as a table of schemes defines it. A2A took this shape from OpenAPI. */
export function requiredSchemes(requirements: ReturnType<typeof requirementsOf>, table: Cursor): Schemes {
  const definitions = definitionsIn(table);
  const described = new Set<string>();
  const read = new Map<string, Parts<Scheme>>();
  const needed = (need: Cursor): Parts<Scheme> => {
    const definition = definitions.get(need.key);
    const scheme = definition && getOrMake(read, need.key, () => readScheme(definition));
    // Said in full once, so that many requirements cannot multiply one long definition.
    const shown = described.has(need.key) ? { type: scheme?.type, scheme: scheme?.scheme } : scheme;
    described.add(need.key);
    return { name: need.name(), ...shown, scopes: (need.get('list').exists ? need.get('list') : need).texts() };
  };
  const schemes = requirements.map(({ requirement, needs }) => {
    if (needs.length === 0) return { type: requirement.restate(EMPTY_REQUIREMENT) };
    if (needs.some(({ value }) => typeof value === 'string' && !isEmpty(value))) return readScheme(requirement);
    return needs.length === 1 ? needs.map(needed)[0] : { all_of: needs.map(needed) };
  });
  const unnamed = [...definitions.values()].filter(({ key }) => !described.has(key));
  return { schemes, other_schemes: [...unnamed.map(defined), ...table.items().map(readScheme)] };
}
