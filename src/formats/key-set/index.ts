// A published set of public keys: a JWKS, a DID document, or a map of PEMs. Verifying a signature leads to one.
import { KEY_SET } from '../../document/evidence.ts';
import { asObject, type Json } from '../../json/values.ts';
import type { Format, SourceKind } from '../format.ts';

export function holdsKeys(value: Json): boolean {
  const { keys, key_set, kty, verificationMethod, assertionMethod, ...named } = asObject(value);
  return (
    Boolean(keys ?? key_set ?? kty ?? verificationMethod ?? assertionMethod) ||
    Object.values(named).some((pem) => typeof pem === 'string' && pem.includes('-----BEGIN'))
  );
}

export const keySet: Format & { source: SourceKind } = {
  source: {
    kind: KEY_SET,
    name: 'Public keys',
    proves: 'Whoever controls this address published these keys. That is all it shows.',
    couldFill: [],
    whenUnrecognised: 'It holds no keys.',
    isNeverQuoted: true,
  },
};
