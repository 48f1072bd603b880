import { hashes, verify } from '@noble/ed25519';
import { hash } from 'node:crypto';

hashes.sha512 = (message) => new Uint8Array(hash('sha512', message, 'buffer'));

/** RFC 8032 §5.1.7, strictly: under ZIP-215, a small-order key would verify every message. */
export function verifyEd25519(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean {
  return signature.length === 64 && publicKey.length === 32 && verify(signature, message, publicKey, { zip215: false });
}
