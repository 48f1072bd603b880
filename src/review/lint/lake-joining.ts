// The first four steps of joining a Lake: key, card, location, domain proof.
import { endpointsOf } from '../../dialects/a2a/endpoints.ts';
import { lakeIdentity } from '../../dialects/lake.ts';
import { webUrl } from '../../model/address.ts';
import { asText } from '../../model/json.ts';
import { error, info, type Rule, warning } from './finding.ts';

export const lakeJoining: Rule = ({ card, doc, home }) => {
  const identity = lakeIdentity(card);
  if (!identity) return [];
  const { params, key, domain } = identity;
  const keyAt = params.get('publicJwk').pointer;
  const findings = [];

  if (key.kty !== 'OKP' || key.crv !== 'Ed25519' || !asText(key.x) || !asText(key.kid)) {
    findings.push(
      error(
        'lake-key',
        keyAt,
        'Step 1: a Lake key is an Ed25519 JWK with a "kid".',
        'Give publicJwk "kty": "OKP", "crv": "Ed25519", "x" and "kid".',
      ),
    );
  }
  if (key.d !== undefined)
    findings.push(
      error(
        'lake-key',
        `${keyAt}/d`,
        'Step 1: this is the private half of the key.',
        'Make a new key, and publish only its public half.',
      ),
    );

  const lacks = [
    ...['role', 'webId', 'lakeVersion'].filter((name) => !params.get(name).text()),
    ...(domain ? [] : ['ownerDomain']),
    ...(Array.isArray(params.get('tags').value) ? [] : ['tags']),
  ];
  findings.push(
    ...lacks.map((name) =>
      error(
        'lake-card',
        params.get(name).pointer,
        `Step 2: the Lake extension needs a usable "${name}".`,
        `Add "${name}" to its params.`,
      ),
    ),
  );
  const extension = card
    .get('capabilities')
    .get('extensions')
    .items()
    .find((one) => one.get('params').pointer === params.pointer);
  if (extension?.get('required').value !== true) {
    findings.push(
      error(
        'lake-card',
        extension?.get('required').pointer ?? params.pointer,
        'Step 2: the Lake extension belongs in capabilities.extensions, marked required.',
        'Set "required": true on it there.',
      ),
    );
  }
  if (doc.sources.find(({ id }) => id === 'card')?.signature !== 'verified') {
    findings.push(
      error(
        'lake-card',
        `${card.pointer}/signatures`,
        "Step 2: a Lake card has to be signed with the extension's own key.",
        'Sign it with EdDSA, with "kid" equal to publicJwk.kid.',
      ),
    );
  }

  const [endpoint] = endpointsOf(card);
  const url = webUrl(endpoint?.address.value);
  const place =
    url && `${url.origin}${url.pathname.replace(/\/$/, '').replace(/\/a2a$/, '')}/.well-known/agent-card.json`;
  if (place && home?.href !== place) {
    const message = `Step 3: houses look for this card next to its endpoint${home ? `, and it was served from ${home.href}` : ''}.`;
    findings.push(
      (home ? error : info)('lake-location', endpoint?.address.pointer ?? '', message, `Serve it at ${place}.`),
    );
  }

  const proofs = doc.sections.lake?.domain_proofs ?? [];
  if (domain && !proofs.some(({ state }) => state === 'confirmed')) {
    const fix = `List the key under assertionMethod in https://${domain}/.well-known/did.json. Older Lakes read the TXT record _lake.${domain} with the value lake-key=${asText(key.kid) ?? '<kid>'}.`;
    const severity = proofs.some(({ state }) => state === 'failed') ? error : warning;
    findings.push(
      severity(
        'lake-domain-proof',
        params.get('ownerDomain').pointer,
        `Step 4: no proof at ${domain} confirms this key. Only a sandbox Lake will do without one.`,
        fix,
      ),
    );
  }
  return findings;
};
