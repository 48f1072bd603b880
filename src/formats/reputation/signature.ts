import { hash } from 'node:crypto';
import { webUrl } from '../../addresses/web-address.ts';
import { toNkey } from '../../crypto/nkey.ts';
import { refuseRepeatedKey } from '../../crypto/repeated-keys.ts';
import { checkTagged, taggedMessage } from '../../crypto/tagged-signature.ts';
import { failed, notChecked, UNSIGNED, type Verdict } from '../../crypto/verdict.ts';
import type { Parsed } from '../../json/parse.ts';
import { isWithin, valueAt } from '../../json/pointer.ts';
import { asObject, asText, objectsIn, textsIn } from '../../json/values.ts';
import type { VerifyContext } from '../format.ts';
import { expiryOf, type Inspect, inspection, partyAt, signatureRemark, withoutText } from '../inspection.ts';

/** Agent Reputations §8.1: the bureau's key travels with the report, and the signature covers the report alone. */
export function verifyReport({ value, text }: Parsed): Verdict {
  const envelope = asObject(value);
  if ((envelope.bureau_sig ?? null) === null) return UNSIGNED;
  const [member, tag] = envelope.report ? ['report', 'fdbk-report-v1'] : ['organization_report', 'fdbk-org-report-v1'];
  const publicKey = Buffer.from(asText(envelope.bureau_key) ?? '', 'base64');
  if (publicKey.length !== 32) return notChecked('It carries no usable bureau key.');
  const kid = hash('sha256', asText(envelope.bureau_key) ?? '').slice(0, 12);
  if ((envelope.bureau_kid ?? kid) !== kid)
    return failed('Its "bureau_kid" names another key than the one that it carries.');
  const covers = (pointer: string) => isWithin(pointer, `/${member}`);
  return (
    refuseRepeatedKey(text) ??
    checkTagged(taggedMessage(tag, envelope[member]), toNkey(publicKey), envelope.bureau_sig, covers)
  );
}

/** Anyone can sign a report, so its key has to be one that the named bureau publishes. */
export async function verifyWithBureau(parsed: Parsed, { loadKeys }: VerifyContext): Promise<Verdict> {
  const verdict = verifyReport(parsed);
  if (verdict.state !== 'verified') return verdict;
  const url = `${webUrl(valueAt(parsed.value, '/report/bureau'))?.origin ?? ''}/api/bureau-key`;
  const loaded = await loadKeys(url);
  if ('why' in loaded) return notChecked(`The bureau's keys could not be had from ${url}. ${loaded.why}`);
  const { keys, key_set } = asObject(loaded.value);
  const { bureau_key } = asObject(parsed.value);
  const listed = objectsIn(key_set).filter(({ key }) => key === bureau_key);
  if (listed.some(({ status }) => status === 'revoked')) return notChecked('The bureau has revoked its key.');
  return listed.length > 0 || textsIn(keys).some((key) => key === bureau_key)
    ? { ...verdict, keyPlace: loaded.place }
    : notChecked('Its key is not one that the bureau publishes.');
}

export const inspectReport: Inspect = (document, now) => {
  const verdict = verifyReport(withoutText(document));
  const body = asObject(document.report ?? document.organization_report);
  const { expired, remark } = expiryOf(new Date(asText(body.expires_at) ?? NaN), now);
  const facts = [
    signatureRemark(
      'Signature',
      verdict,
      'The key travels with the report; whether the bureau publishes it was not checked here.',
    ),
    remark,
  ];
  return inspection(
    'reputation-report',
    `${partyAt(body, '/bureau')} reports on ${partyAt(body, '/subject', '/anchor')}.`,
    verdict,
    facts,
    body,
    expired,
  );
};
