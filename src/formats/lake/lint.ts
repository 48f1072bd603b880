// The first four steps of joining a Lake: key, card, location, domain proof.
import { isPrivateHost, webUrl } from '../../addresses/web-address.ts';
import { parentOf } from '../../json/pointer.ts';
import { asText, type JsonObject } from '../../json/values.ts';
import { endpointsOf } from '../a2a/endpoints.ts';
import { extensionsOf } from '../a2a/extensions.ts';
import { error, type Linted, type LintFinding, type Rule, warning } from '../lint-finding.ts';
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

const cardStep: Step = ({ params, domain }, { card, doc, site }) => {
  const fault = (pointer: string, message: string, fix: string, snippet?: JsonObject) =>
    error('lake-card', pointer, `Step 2: ${message}`, fix, snippet);
  const examples: JsonObject = {
    role: 'visitor',
    webId: `${site}/#agent`,
    lakeVersion: '0.1.0',
    ownerDomain: new URL(site).hostname,
    tags: [],
  };
  const lacks = [
    ...['role', 'webId', 'lakeVersion'].filter((name) => !params.get(name).text()),
    ...(domain ? [] : ['ownerDomain']),
    ...(Array.isArray(params.get('tags').value) ? [] : ['tags']),
  ];
  const findings = lacks.map((name) =>
    fault(params.get(name).pointer, `the Lake extension needs a usable "${name}".`, `Add "${name}" to its params.`, {
      [name]: examples[name],
    }),
  );
  const required = extensionsOf(card)
    .find((one) => one.get('params').pointer === params.pointer)
    ?.get('required');
  if (!required?.pointer.startsWith(card.get('capabilities').pointer)) {
    const fix = 'Move it into that list, with "required": true.';
    findings.push(fault(parentOf(params.pointer), 'the Lake extension belongs in capabilities.extensions.', fix));
  } else if (required.value !== true) {
    findings.push(
      fault(required.pointer, 'the Lake extension has to be marked required.', 'Set it like this.', { required: true }),
    );
  }
  // A signature that fails has a finding of its own.
  if (doc.sources.find(({ id }) => id === 'card')?.signature === 'unsigned') {
    const fix = 'Sign it with the private half of publicJwk: agentdoc sign agent-card.json -o agent-card.json';
    findings.push(
      fault(`${card.pointer}/signatures`, "a Lake card has to be signed with the extension's own key.", fix),
    );
  }
  return findings;
};

const locationStep: Step = (_identity, { card, home }) => {
  const address = endpointsOf(card)[0]?.address;
  const url = webUrl(address?.value);
  // A card in a file stands nowhere yet, and one on a local server is not where it will be.
  if (!url || !home || (isPrivateHost(home) && !isPrivateHost(url))) return [];
  const place = `${url.origin}${url.pathname.replace(/\/$/, '').replace(/\/a2a$/, '')}/.well-known/agent-card.json`;
  if (home.href === place) return [];
  const message = `Step 3: houses look for this card next to its endpoint, and it was served from ${home.href}.`;
  return [error('lake-location', address?.pointer ?? '', message, `Serve it at ${place}.`)];
};

const proofStep: Step = ({ params, key, domain }, { doc }) => {
  const states = (doc.sections.lake?.domain_proofs ?? []).map(({ state }) => state);
  const isVerified = doc.sources.find(({ id }) => id === 'card')?.signature === 'verified';
  const { pointer } = params.get('ownerDomain');
  if (domain && states.includes('failed')) {
    const message = `Step 4: a proof at ${domain} vouches for another key.`;
    return [error('lake-domain-proof', pointer, message, 'Put this key in that proof, or take the proof down.')];
  }
  // No proof can confirm a card whose signature does not verify, and step 2 has said that.
  if (!domain || states.includes('confirmed') || (!isVerified && states.length > 0)) return [];
  const message = `Step 4: no proof at ${domain} confirms this key. Only a sandbox Lake will do without one.`;
  const id = `did:web:${domain}`;
  const { kty, crv, x } = key;
  const method = { id: `${id}#key`, type: 'JsonWebKey2020', controller: id, publicKeyJwk: { kty, crv, x } };
  const snippet = { id, verificationMethod: [method], assertionMethod: [method.id] };
  return [
    warning('lake-domain-proof', pointer, message, `Serve this at https://${domain}/.well-known/did.json.`, snippet),
  ];
};

export const lakeJoining: Rule = (linted) => {
  const identity = lakeIdentity(linted.card);
  return identity ? [keyStep, cardStep, locationStep, proofStep].flatMap((step) => step(identity, linted)) : [];
};
