// Whether a key may verify anything now. A2A §8.4.3 bars expired and revoked keys and does not say how they are
// marked, so this reads the marks of RFC 7517, OpenID Federation and DID documents, and the usual variations on them.
import { asText, camelCase, type Json, type JsonObject, textsIn } from '../json/values.ts';
import { leafKeyOf } from './jwk.ts';

const ENDS = ['exp', 'expires', 'expiresAt', 'expiry', 'expirationDate', 'validUntil', 'notAfter'];
const STARTS = ['nbf', 'validFrom', 'notBefore'];
const WITHDRAWN = /^(revoked|expired|compromised|deactivated|disabled|inactive|suspended)$/i;
/** As seconds this is past the year 5000, so a larger number counts milliseconds. */
const MOST_SECONDS = 1e11;

/** NaN for anything that is no time, which then compares as neither past nor future. */
function millisecondsOf(time: Json | undefined): number {
  const count = typeof time === 'string' && /^\d+$/.test(time) ? Number(time) : time;
  if (typeof count !== 'number') return Date.parse(asText(time) ?? '');
  return count > MOST_SECONDS ? count : count * 1000;
}

/** Why a key, or the entry or file that publishes it, is not in force. It reads after "The key". */
export function whyNotInForce(holder: JsonObject, now: Date): string | undefined {
  const marks = new Map(Object.entries(holder).map(([name, value]) => [camelCase(name), value]));
  const isAhead = (name: string) => millisecondsOf(marks.get(name)) > now.getTime();
  const isSet = (name: string) => Boolean(marks.get(name)) && marks.get(name) !== 'false' && !isAhead(name);
  if (['revoked', 'revokedAt', 'deactivated'].some(isSet) || marks.get('active') === false) return 'has been revoked';
  const status = asText(marks.get('status')) ?? '';
  if (WITHDRAWN.test(status)) return `is marked as ${status.toLowerCase()}`;
  if (ENDS.some((name) => millisecondsOf(marks.get(name)) <= now.getTime())) return 'has expired';
  return STARTS.some(isAhead) ? 'is not valid yet' : undefined;
}

const algorithmOf = (alg: Json | undefined) => (alg === 'Ed25519' ? 'EdDSA' : alg);

/** Why a JWK verifies no signature, or none by this algorithm. It reads after "The key". */
export function whyKeyVerifiesNothing(jwk: JsonObject, now: Date, alg?: string): string | undefined {
  const isForOtherOperations =
    Array.isArray(jwk.key_ops) && !textsIn(jwk.key_ops).some((op) => op === 'verify' || op === 'sign');
  if ((asText(jwk.use) ?? 'sig') !== 'sig' || isForOtherOperations) return 'is not meant for signing';
  if (alg && asText(jwk.alg) && algorithmOf(jwk.alg) !== algorithmOf(alg)) return `is not meant for ${alg}`;
  const certified = jwk.x5c === undefined ? undefined : leafKeyOf(jwk.x5c);
  return whyNotInForce(jwk, now) ?? (certified && whyNotInForce(certified, now));
}
