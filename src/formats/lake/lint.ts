// The first four steps of joining a Lake: key, card, location, domain proof.
import { webUrl } from '../../addresses/web-address.ts';
import { asText } from '../../json/values.ts';
import { endpointsOf } from '../a2a/endpoints.ts';
import { extensionsOf } from '../a2a/extensions.ts';
import { error, info, type Linted, type LintFinding, type Rule, warning } from '../lint-finding.ts';
import { type LakeIdentity, lakeIdentity } from './identity.ts';

type Step = (identity: LakeIdentity, linted: Linted) => LintFinding[];

const keyStep: Step = ({ params, key }) => {
  const { pointer } = params.get('publicJwk');
  const findings: LintFinding[] = [];
  if (key.kty !== 'OKP' || key.crv !== 'Ed25519' || !asText(key.x) || !asText(key.kid)) {
    const fix = 'Give publicJwk "kty": "OKP", "crv": "Ed25519", "x" and "kid".';
    findings.push(error('lake-key', pointer, 'Step 1: a Lake key is an Ed25519 JWK with a "kid".', fix));
  }
  if (key.d !== undefined) {
    const fix = 'Make a new key, and publish only its public half.';
    findings.push(error('lake-key', `${pointer}/d`, 'Step 1: this is the private half of the key.', fix));
  }
  return findings;
};

const cardStep: Step = ({ params, domain }, { card, doc }) => {
  const fault = (pointer: string, message: string, fix: string) =>
    error('lake-card', pointer, `Step 2: ${message}`, fix);
  const lacks = [
    ...['role', 'webId', 'lakeVersion'].filter((name) => !params.get(name).text()),
    ...(domain ? [] : ['ownerDomain']),
    ...(Array.isArray(params.get('tags').value) ? [] : ['tags']),
  ];
  const findings = lacks.map((name) =>
    fault(params.get(name).pointer, `the Lake extension needs a usable "${name}".`, `Add "${name}" to its params.`),
  );
  const required = extensionsOf(card)
    .find((one) => one.get('params').pointer === params.pointer)
    ?.get('required');
  if (required?.value !== true || !required.pointer.startsWith(card.get('capabilities').pointer)) {
    const message = 'the Lake extension belongs in capabilities.extensions, marked required.';
    findings.push(fault(required?.pointer ?? params.pointer, message, 'Set "required": true on it there.'));
  }
  if (doc.sources.find(({ id }) => id === 'card')?.signature !== 'verified') {
    const fix = 'Sign it with EdDSA, with "kid" equal to publicJwk.kid.';
    findings.push(
      fault(`${card.pointer}/signatures`, "a Lake card has to be signed with the extension's own key.", fix),
    );
  }
  return findings;
};

const locationStep: Step = (_identity, { card, home }) => {
  const address = endpointsOf(card)[0]?.address;
  const url = webUrl(address?.value);
  if (!url) return [];
  const place = `${url.origin}${url.pathname.replace(/\/$/, '').replace(/\/a2a$/, '')}/.well-known/agent-card.json`;
  if (home?.href === place) return [];
  const message = `Step 3: houses look for this card next to its endpoint${home ? `, and it was served from ${home.href}` : ''}.`;
  return [(home ? error : info)('lake-location', address?.pointer ?? '', message, `Serve it at ${place}.`)];
};

const proofStep: Step = ({ params, key, domain }, { doc }) => {
  const states = (doc.sections.lake?.domain_proofs ?? []).map(({ state }) => state);
  if (!domain || states.includes('confirmed')) return [];
  const message = `Step 4: no proof at ${domain} confirms this key. Only a sandbox Lake will do without one.`;
  const fix = `List the key under assertionMethod in https://${domain}/.well-known/did.json. Older Lakes read the TXT record _lake.${domain} with the value lake-key=${asText(key.kid) ?? '<kid>'}.`;
  const severity = states.includes('failed') ? error : warning;
  return [severity('lake-domain-proof', params.get('ownerDomain').pointer, message, fix)];
};

export const lakeJoining: Rule = (linted) => {
  const identity = lakeIdentity(linted.card);
  return identity ? [keyStep, cardStep, locationStep, proofStep].flatMap((step) => step(identity, linted)) : [];
};
