// NATS user nkeys, the family's spelling of an Ed25519 public key: a prefix byte, the key, and a CRC, in base32.
import { base32nopad } from '@scure/base';

const USER_PREFIX = 0xa0;

/** CRC-16/XMODEM. */
function checksum(bytes: number[]): number {
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = (crc & 0x8000 ? (crc << 1) ^ 0x1021 : crc << 1) & 0xffff;
  }
  return crc;
}

export function toNkey(publicKey: Uint8Array): string {
  const body = [USER_PREFIX, ...publicKey];
  const crc = checksum(body);
  return base32nopad.encode(Uint8Array.from([...body, crc & 0xff, crc >> 8]));
}

export function fromNkey(nkey: unknown): Uint8Array | undefined {
  if (typeof nkey !== 'string' || !/^U[A-Z2-7]{55}$/.test(nkey)) return undefined;
  const publicKey = base32nopad.decode(nkey).slice(1, 33);
  return toNkey(publicKey) === nkey ? publicKey : undefined;
}
