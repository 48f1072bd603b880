// Faults in a card's security schemes, and in the requirements that name them.
import type { Cursor } from '../../../document/claim.ts';
import { asObject, isEmpty, isObject } from '../../../json/values.ts';
import { error, type Linted, type LintFinding, quoted, type Rule, warning } from '../../lint-finding.ts';
import { isKnownScheme, requirementsOf, unwrap } from '../schemes.ts';
import { bearerScheme, requiredMembers, requirementsFor, requirementsMember, schemeFor } from './scheme-shapes.ts';

const ownersOf = (card: Cursor) => [card, ...card.get('skills').items()];

/** The JavaScript SDK holds a scheme in this form in memory, and its card handler serves whatever it is given. */
export const schemesInSdkForm = (card: Cursor): Cursor[] =>
  card
    .get('securitySchemes')
    .members()
    .filter((scheme) => scheme.get('scheme').get('$case').exists);

export const SERVE_THE_FILE =
  "Give the SDK's card handler the card's own JSON, and not the result of AgentCard.fromJSON: agentCardHandler({ agentCardProvider: async () => json }).";

function missingMembers(scheme: Cursor, { site }: Linted): LintFinding[] {
  const { body, type: { value: type = '' } = {} } = unwrap(scheme);
  return Object.entries(requiredMembers(type, body !== scheme, site)).flatMap(([name, example]) => {
    const { value, pointer } = body.get(name);
    const isPlace = name === 'in' || name === 'location';
    if (isPlace && !isEmpty(value) && !body.get(name).oneOf(['header', 'query', 'cookie'])) {
      const message = 'An API key goes in a "header", a "query" or a "cookie", and this names none of them.';
      return error('bad-key-location', pointer, message, 'Name one of the three.', { [name]: example });
    }
    const message = `A scheme of the type ${type} needs "${name}", or callers cannot use it.`;
    return isEmpty(value)
      ? error('empty-scheme', pointer, message, 'Add it, with your own value.', { [name]: example })
      : [];
  });
}

function judgeScheme(scheme: Cursor, linted: Linted): LintFinding[] {
  const { pointer, key } = scheme;
  const { version } = linted;
  if (!isKnownScheme(scheme)) {
    const kinds = 'an API key, HTTP authentication, OAuth 2, OpenID Connect or mutual TLS';
    const fix = 'Describe it as one of those, as this does for a bearer token, or remove it.';
    const [rule, lead] = isEmpty(scheme.value)
      ? ['empty-scheme', 'It is empty']
      : ['unknown-scheme-type', 'It is of no known type'];
    return [error(rule, pointer, `${lead}. A2A's schemes are ${kinds}.`, fix, { [key]: bearerScheme(version) })];
  }
  const { body, type: { value: type = '' } = {} } = unwrap(scheme);
  if (scheme.get('scheme').get('$case').exists) {
    const message =
      "The server wrote this in the SDK's in-memory form, with $case. That is not A2A, so other clients, and the SDK's own signature check, see an empty scheme.";
    return [warning('sdk-memory-form', pointer, message, SERVE_THE_FILE)];
  }
  // A card for clients of both versions gives a scheme both shapes at once.
  const isInShape = version === '1.0' ? body !== scheme : scheme.get('type').exists;
  if (isInShape || version === '0.1') return missingMembers(scheme, linted);
  const message = `This is how A2A ${version === '1.0' ? '0.3' : '1.0'} writes a scheme, and the card is A2A ${version}.`;
  const snippet = { [key]: schemeFor(version, type, asObject(body.value)) };
  return [error('scheme-other-version', pointer, message, 'Write it like this.', snippet)];
}

export const schemes: Rule = (linted) =>
  linted.card
    .get('securitySchemes')
    .members()
    .flatMap((scheme) => judgeScheme(scheme, linted));

export const undefinedSchemes: Rule = ({ card, version }) => {
  const defined = new Set(Object.keys(asObject(card.get('securitySchemes').value)));
  return ownersOf(card)
    .flatMap((owner) => requirementsOf(owner).flatMap(({ needs }) => needs))
    .filter(({ key }) => !defined.has(key))
    .map(({ pointer, key }) =>
      error(
        'undefined-scheme',
        pointer,
        `It requires ${quoted(key)}, which securitySchemes does not define.`,
        'Define it in securitySchemes, as this does for a bearer token, or remove the requirement.',
        { [key]: bearerScheme(version) },
      ),
    );
};

/** Requirements under the other version's name, or in its shape. Clients then take it that nothing is required. */
function judgeRequirements(owner: Cursor, { version }: Linted): LintFinding[] {
  const name = requirementsMember(version);
  const [own, other] = [owner.get(name), owner.get(requirementsMember(version === '1.0' ? '0.3' : '1.0'))];
  const snippet = { [name]: requirementsFor(version, owner) };
  if (own.items().length === 0 && other.items().some(({ value }) => isObject(value))) {
    const message = `A2A ${version} clients ignore "${other.key}".`;
    return [warning('requirement-other-version', other.pointer, message, `Say it in ${name} too.`, snippet)];
  }
  const isMisshapen = ({ value }: Cursor) =>
    isObject(value) && !isEmpty(value) && isObject(value.schemes) !== (version === '1.0');
  const message = `This is not how A2A ${version} writes a requirement.`;
  return own
    .items()
    .filter(isMisshapen)
    .slice(0, 1)
    .map(() => error('requirement-other-version', own.pointer, message, 'Write it like this.', snippet));
}

export const requirementShapes: Rule = (linted) =>
  linted.version === '0.1' ? [] : ownersOf(linted.card).flatMap((owner) => judgeRequirements(owner, linted));
