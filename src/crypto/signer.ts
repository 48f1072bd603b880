import { createPrivateKey, createPublicKey, generateKeyPairSync, sign } from 'node:crypto';
import type { JsonObject } from '../json/values.ts';
import { Problem } from '../runtime/problem.ts';
import { ed25519Jwk, thumbprintOf } from './jwk.ts';
import { base64url } from './jws.ts';
import { toNkey } from './nkey.ts';

export const newPrivateKey = (): string =>
  generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();

function readKey(pem: string) {
  try {
    // Only the body matters, so a key still reads once its line breaks were lost in an environment variable.
    const der = Buffer.from(pem.replace(/-----[A-Z ]+-----|\\n/g, ''), 'base64');
    const key = createPrivateKey({ key: der, format: 'der', type: 'pkcs8' });
    if (key.asymmetricKeyType === 'ed25519') return key;
  } catch {
    // Reported below, without the key's text.
  }
  throw new Problem(
    'bad_request',
    'The signing key is not an Ed25519 private key in PEM. `agentdoc keygen` makes one.',
  );
}

export type Signer = ReturnType<typeof createSigner>;

export function createSigner(pem: string) {
  const privateKey = readKey(pem);
  const publicKey = Buffer.from(createPublicKey(privateKey).export({ format: 'jwk' }).x ?? '', 'base64url');
  const nkey = toNkey(publicKey);
  const kid = thumbprintOf(ed25519Jwk(publicKey));
  const signText = (text: string) => sign(null, Buffer.from(text), privateKey);
  const signBody = (tag: string, body: string) => signText(`${tag}\n${body}`).toString('base64');

  return {
    nkey,
    jwk: { ...ed25519Jwk(publicKey), kid, alg: 'EdDSA', use: 'sig' } as JsonObject,
    signBody,

    /** An entry for `signatures`, over a body that is already canonical. */
    entry: (tag: string, body: string) => ({ tag, by: nkey, alg: 'ed25519', sig: signBody(tag, body) }),

    /** A JWS with its payload left off, as A2A and Lake both use. */
    detached(header: JsonObject, payload: string) {
      const head = base64url(JSON.stringify({ alg: 'EdDSA', kid, ...header }));
      return { protected: head, signature: signText(`${head}.${base64url(payload)}`).toString('base64url') };
    },
  };
}
