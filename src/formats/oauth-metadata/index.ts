// OAuth metadata, of a protected resource (RFC 9728) or of an authorization server (RFC 8414).
import { webUrl } from '../../addresses/web-address.ts';
import { Cursor } from '../../document/claim.ts';
import type { Claims } from '../../document/draft.ts';
import type { Link, Probe } from '../../document/evidence.ts';
import type { Restatement } from '../../document/restatement.ts';
import { asObject, asText, type Json } from '../../json/values.ts';
import { auth } from '../../topics/auth.ts';
import type { Format, ReadContext } from '../format.ts';
import { siteLinksIn } from '../own-fields/site-links.ts';
import { jsonSiteKind } from '../site-kind.ts';

const OAUTH_METADATA = 'agentdoc:oauth-metadata';

const SCHEME_TYPE = /\/schemes\/\d+\/type$/;
const SCHEMES_BY_MEMBER: Restatement<string>[] = [
  { at: SCHEME_TYPE, key: 'authorization_servers', means: 'oauth2' },
  { at: SCHEME_TYPE, key: 'bearer_methods_supported', means: 'bearer' },
];

const isMetadata = (value: Json) => asText(asObject(value).resource ?? asObject(value).issuer) !== undefined;

/**
 * A resource that names a server for its tokens takes them. A server's own metadata shows only that the host issues
 * tokens, and not that the agent asks for one, so it is quoted and states nothing.
 */
function readMetadata(file: Cursor, { remark }: ReadContext): Claims {
  const identity = {
    terms_of_service: file.get('resource_tos_uri', 'op_tos_uri').text(),
    privacy_policy: file.get('resource_policy_uri', 'op_policy_uri').text(),
  };
  const [servers, methods] = [file.get('authorization_servers'), file.get('bearer_methods_supported')];
  if (!file.get('resource').exists || !servers.texts()) {
    const endpoint = file.get('token_endpoint', 'authorization_endpoint');
    const address = endpoint.text();
    if (address) remark(auth, address, endpoint.key);
    return { identity };
  }
  const schemes = [
    {
      type: servers.restate(SCHEMES_BY_MEMBER),
      issuers: servers.texts(),
      scopes: file.get('scopes_supported').texts(),
    },
    { type: methods.texts() && methods.restate(SCHEMES_BY_MEMBER) },
  ];
  return { identity, access: { schemes } };
}

/** RFC 9728 §3.3 wants the very address asked. MCP lets a server name any folder above it on its host. */
function isAbout(endpoint: URL | undefined, metadata: Json): boolean {
  const resource = webUrl(asObject(metadata).resource);
  const asFolder = ({ origin, pathname }: URL) => `${origin}${pathname.replace(/\/?$/, '/')}`;
  return resource !== undefined && endpoint !== undefined && asFolder(endpoint).startsWith(asFolder(resource));
}

function linksOfProbe({ challenges = [], url }: Probe): Link[] {
  const metadata = challenges.find((challenge) => challenge.metadata)?.metadata;
  if (!metadata) return [];
  const address = URL.parse(metadata, url)?.href ?? metadata;
  const accepts = (value: Json) => isAbout(webUrl(url), value);
  return [{ name: 'oauth-resource', url: address, accepts, affects: ['access.schemes'] }];
}

const part = {
  id: 'oauth',
  name: 'OAuth metadata',
  paths: ['.well-known/oauth-protected-resource', '.well-known/oauth-authorization-server'],
  mayAnswer: [auth],
};

export const oauthMetadata: Format = {
  source: {
    kind: OAUTH_METADATA,
    name: part.name,
    proves: 'Something on this host takes or issues OAuth tokens. It does not show that the agent asks for one.',
    couldFill: [],
    whenUnrecognised: 'It is not the OAuth metadata of the endpoint that named it.',
    site: jsonSiteKind({ oauth: part }, isMetadata, 'It is not OAuth metadata.'),
    siteLinks: (source) => siteLinksIn(Cursor.over(source)),
  },
  claims: { [OAUTH_METADATA]: readMetadata },
  linksOfProbe,
  restatements: SCHEMES_BY_MEMBER,
};
