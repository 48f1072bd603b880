import type { Inspection, Remark } from '../../model/results.ts';
import { timeInWords } from '../../model/value-words.ts';
import type { Verdict } from '../../model/verdict.ts';

export const signatureOf = (verdict: Verdict): Pick<Inspection, 'signature' | 'why' | 'key'> => ({
  signature: verdict.state,
  why: 'why' in verdict ? verdict.why : undefined,
  key: verdict.state === 'verified' ? verdict.key : undefined,
});

export function signatureRemark(what: string, verdict: Verdict, whenVerified: string): Remark {
  if (verdict.state === 'verified')
    return { what, holds: true, text: `Verified with key ${verdict.key}. ${whenVerified}` };
  if (verdict.state === 'unsigned') return { what, holds: null, text: 'There is no signature.' };
  return { what, holds: verdict.state === 'failed' ? false : null, text: verdict.why };
}

/** Expiry is a fact of its own: an expired document's signature still verifies. */
export function expiryOf(until: Date, now: Date): { expired?: boolean; remark: Remark } {
  if (Number.isNaN(until.getTime()))
    return { remark: { what: 'Expiry', holds: null, text: 'It states no readable expiry.' } };
  const expired = until < now;
  const text = `${expired ? 'It expired' : 'It expires'} on ${timeInWords(until.toISOString())}.${expired ? ' That does not affect its signature.' : ''}`;
  return { expired, remark: { what: 'Expiry', holds: !expired, text } };
}
