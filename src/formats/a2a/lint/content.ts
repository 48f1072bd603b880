// Faults in what a well-formed card says.
import { isPrivateHost, isSameSite, webUrl } from '../../../addresses/web-address.ts';
import { error, info, type Linted, type LintFinding, type Rule, warning } from '../../lint-finding.ts';
import { type Endpoint, endpointsOf } from '../endpoints.ts';
import { isKnownScheme, requirementsOf } from '../schemes.ts';

export const skillIds: Rule = ({ card }) => {
  const ids = card
    .get('skills')
    .items()
    .flatMap((skill) => skill.get('id').label() ?? []);
  return [...Map.groupBy(ids, ({ value }) => value).values()]
    .flatMap((same) => same.slice(1))
    .map(({ pointer = '', value }) =>
      error(
        'duplicate-skill-id',
        pointer,
        `An earlier skill is also called "${value}".`,
        'Give each skill an id of its own.',
      ),
    );
};

export const securitySchemes: Rule = ({ card }) => {
  const defined = new Set(
    card
      .get('securitySchemes')
      .members()
      .map(({ key }) => key),
  );
  return [card, ...card.get('skills').items()]
    .flatMap((owner) => requirementsOf(owner).flatMap(({ needs }) => needs))
    .filter(({ key }) => !defined.has(key))
    .map(({ pointer, key }) =>
      error(
        'undefined-scheme',
        pointer,
        `It requires "${key}", which securitySchemes does not define.`,
        `Define "${key}" in securitySchemes, or remove this requirement.`,
      ),
    );
};

export const schemeTypes: Rule = ({ card, version }) => {
  const fix =
    version === '1.0'
      ? 'Wrap it in a member such as httpAuthSecurityScheme or apiKeySecurityScheme.'
      : 'Give it a "type": apiKey, http, oauth2, openIdConnect or mutualTLS.';
  return card
    .get('securitySchemes')
    .members()
    .filter((scheme) => !isKnownScheme(scheme))
    .map(({ pointer }) => error('unknown-scheme-type', pointer, 'This is no kind of scheme that A2A defines.', fix));
};

/** RFC 6838 §4.2, with parameters and wildcards. */
const MEDIA_TYPE = /^(\*|[a-z\d][\w!#$&^.+-]*)\/(\*|[a-z\d][\w!#$&^.+-]*)(\s*;.*)?$/i;

export const mediaTypes: Rule = ({ card }) =>
  [
    card.get('defaultInputModes'),
    card.get('defaultOutputModes'),
    ...card
      .get('skills')
      .items()
      .flatMap((skill) => [skill.get('inputModes'), skill.get('outputModes')]),
  ]
    .flatMap((modes) => modes.items().flatMap((mode) => mode.text() ?? []))
    .filter(({ value }) => !MEDIA_TYPE.test(value))
    .map(({ pointer = '', value }) =>
      warning(
        'bad-media-type',
        pointer,
        `"${value}" is not a media type.`,
        'Use one such as text/plain or application/json.',
      ),
    );

const FULL_ADDRESS = 'Give the full https:// address at which callers reach the agent.';

function judgeEndpoint({ address: { value, pointer = '' }, a2a }: Endpoint, { card, home }: Linted): LintFinding[] {
  if (!a2a) return [];
  const url = webUrl(value);
  if (!url) {
    // gRPC is addressed by host and port, and a binding that we do not know may have a scheme of its own.
    const needsNoWebAddress = a2a.binding === 'GRPC' || (!a2a.binding && URL.canParse(value));
    if (needsNoWebAddress) return [];
    return [error('endpoint-relative', pointer, `"${value}" is not an absolute web address.`, FULL_ADDRESS)];
  }
  if (isPrivateHost(url)) {
    const severity = home && isPrivateHost(home) ? info : error;
    const message = `${url.host} is a private address, which nobody else can reach.`;
    return [severity('endpoint-private', pointer, message, FULL_ADDRESS)];
  }

  const findings: LintFinding[] = [];
  if (url.protocol === 'http:')
    findings.push(warning('endpoint-insecure', pointer, 'The endpoint is plain HTTP.', 'Serve it over https.'));
  const site = home ?? webUrl(card.get('provider').get('url').value);
  if (site && !isSameSite(url, site)) {
    const message = `The endpoint is on ${url.hostname}, another site than ${home ? "the card's" : "the provider's"}, ${site.hostname}.`;
    const fix = "Serve the card from the endpoint's own site. Until then the endpoint is not probed.";
    findings.push((home ? warning : info)('endpoint-elsewhere', pointer, message, fix));
  }
  return findings;
}

export const endpoints: Rule = (linted) => endpointsOf(linted.card).flatMap((one) => judgeEndpoint(one, linted));
