import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { newPrivateKey } from '../../crypto/signer.ts';

/** Writes a new key that only its owner can read. It appears whole or not at all, and never replaces another. */
export function writeNewKey(path: string): boolean {
  const draft = `${path}.${process.pid}`;
  writeFileSync(draft, newPrivateKey(), { mode: 0o600, flush: true });
  try {
    linkSync(draft, path);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  } finally {
    rmSync(draft);
  }
}

export function readOrMakeKey(path: string): string {
  if (!existsSync(path)) writeNewKey(path);
  return readFileSync(path, 'utf8');
}
