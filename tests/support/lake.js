// Invented Lake agents and what they sign.
import { canonical } from '../../src/crypto/canonical.ts';
import { signCard } from '../../src/formats/a2a/signature/sign.ts';
import { cardFor } from './agents.js';

export const webIdOf = (domain) => `https://${domain}/#agent`;

export function lakeCard(domain, signer, { host = domain, ...more } = {}) {
  const params = {
    role: 'visitor',
    webId: webIdOf(domain),
    ownerDomain: domain,
    publicJwk: signer.jwk,
    tags: ['research'],
    lakeVersion: '0.1.0',
    ...more,
  };
  const extensions = [{ uri: 'https://lake.doneinfifty.com/ext/lake/v0', required: true, params }];
  return signCard(cardFor(host, { capabilities: { extensions } }), signer, {});
}

export function jwt(signer, claims, header) {
  const text = JSON.stringify(claims);
  const { protected: head, signature } = signer.detached({ typ: 'vc+jwt', ...header }, text);
  return `${head}.${Buffer.from(text).toString('base64url')}.${signature}`;
}

export const envelope = (signer, payload) => ({
  payload,
  jws: signer.detached({ typ: 'lake+jws' }, canonical(payload)),
});
