// A lone SoW or standing proposal, laid out for a person.
import { withoutSignatures } from '../../crypto/canonical.ts';
import { UNSIGNED } from '../../crypto/verdict.ts';
import { priceLines } from '../../document/price-words.ts';
import { valueAt } from '../../json/pointer.ts';
import { asObject, asText } from '../../json/values.ts';
import { expiryOf, type Inspect, inspection, partyAt, signatureRemark, withoutText } from '../inspection.ts';
import { validate } from './clause.ts';
import { PRICE } from './price.ts';
import { verifyTerms } from './signature.ts';

export const inspectTerms: Inspect = (document, now) => {
  const { client, offered_to } = asObject(document.parties);
  const seats = (client ? (['provider', 'client'] as const) : (['provider'] as const)).map((seat) => ({
    seat,
    verdict: verifyTerms(withoutText(document), seat),
  }));
  const facts = seats.map(({ seat, verdict }) => {
    const binding = valueAt(document, `/parties/${seat}/owner_key`)
      ? "That is the seat's owner key. Owner unconfirmed: any key can name itself so, and no registry was asked."
      : 'The seat names no owner key, so nothing ties this key to it.';
    return signatureRemark(`${seat === 'client' ? 'Client' : 'Provider'}'s signature`, verdict, binding);
  });
  const { expired, remark } = expiryOf(
    new Date(asText(document.ends_at ?? asObject(offered_to).expires_at) ?? NaN),
    now,
  );
  const whom =
    (client ?? offered_to) ? partyAt(asObject(client ?? offered_to), '/owner', '/handle', '/agent') : 'anyone';
  const clause = validate(document.price ?? {}, PRICE);
  const lines = 'known' in clause ? priceLines(document.price) : [];
  const price = lines.map(({ text }) => text).join('; ') || 'no readable price';
  const isAgreed = seats.length === 2 && seats.every((one) => one.verdict.state === 'verified');
  const summary = `${partyAt(document, '/parties/provider/owner', '/parties/provider/agent')} ${isAgreed ? 'works for' : 'offers work to'} ${whom}: ${price}.`;
  const verdict = (seats.find((one) => one.verdict.state === 'failed') ?? seats[0])?.verdict ?? UNSIGNED;
  return inspection(
    client ? 'sow' : 'sow-standing-proposal',
    summary,
    verdict,
    [
      ...facts,
      ...('why' in clause && document.price ? [{ what: 'Price', holds: false, text: clause.why }] : []),
      remark,
    ],
    withoutSignatures(document),
    expired,
  );
};
