// A lone Descriptor, SoW, evaluation record or reputation report.
import { withoutSignatures } from '../../crypto/canonical.ts';
import { verifyDescriptor, verifyEvaluation, verifyReport, verifyTerms } from '../../crypto/tagged-signature.ts';
import { UNSIGNED, type Verdict } from '../../crypto/verdict.ts';
import { priceLines } from '../../document/price-words.ts';
import { valueAt } from '../../json/pointer.ts';
import { asObject, asText, type Json, type JsonObject } from '../../json/values.ts';
import { expiryOf, type Inspection, type Remark, signatureOf, signatureRemark } from '../inspection.ts';

type Inspect = (document: JsonObject, now: Date) => Inspection;

const parsed = (value: Json) => ({ value, text: '' });
const textAt = (document: Json, ...pointers: string[]) =>
  pointers.map((pointer) => asText(valueAt(document, pointer))).find(Boolean) ?? 'an unnamed party';

const inspection = (
  kind: string,
  summary: string,
  verdict: Verdict,
  facts: Remark[],
  content: Json | undefined,
  expired?: boolean,
): Inspection => ({
  kind,
  summary,
  ...signatureOf(verdict),
  expired,
  facts,
  content,
  nested: [],
  links: [],
});

const descriptor: Inspect = (document) => {
  const verdict = verifyDescriptor(parsed(document));
  const facts = [
    signatureRemark('Signature', verdict, 'That is its own subject. It names no site, so anyone can re-serve it.'),
  ];
  const summary =
    `The Descriptor of ${textAt(document, '/name', '/subject/handle', '/subject/id')}. ${asText(document.does) ?? ''}`.trim();
  return inspection('agent-descriptor', summary, verdict, facts, withoutSignatures(document));
};

const terms: Inspect = (document, now) => {
  const { client, offered_to } = asObject(document.parties);
  const seats = (client ? (['provider', 'client'] as const) : (['provider'] as const)).map((seat) => ({
    seat,
    verdict: verifyTerms(parsed(document), seat),
  }));
  const facts = seats.map(({ seat, verdict }) => {
    const binding = valueAt(document, `/parties/${seat}/owner_key`)
      ? "That is the seat's owner key."
      : 'The seat names no owner key, so nothing ties this key to it.';
    return signatureRemark(`${seat === 'client' ? 'Client' : 'Provider'}'s signature`, verdict, binding);
  });
  const { expired, remark } = expiryOf(
    new Date(asText(document.ends_at ?? asObject(offered_to).expires_at) ?? NaN),
    now,
  );
  const whom =
    (client ?? offered_to) ? textAt(asObject(client ?? offered_to), '/owner', '/handle', '/agent') : 'anyone';
  const price =
    priceLines(document.price)
      .map(({ text }) => text)
      .join('; ') || 'no readable price';
  const isAgreed = seats.length === 2 && seats.every((one) => one.verdict.state === 'verified');
  const summary = `${textAt(document, '/parties/provider/owner', '/parties/provider/agent')} ${isAgreed ? 'works for' : 'offers work to'} ${whom}: ${price}.`;
  const verdict = (seats.find((one) => one.verdict.state === 'failed') ?? seats[0])?.verdict ?? UNSIGNED;
  return inspection(
    client ? 'sow' : 'sow-standing-proposal',
    summary,
    verdict,
    [...facts, remark],
    withoutSignatures(document),
    expired,
  );
};

const evaluation: Inspect = (document) => {
  const verdict = verifyEvaluation(parsed(document));
  const facts = [
    signatureRemark('Signature', verdict, 'That is the evaluator that it names. Anyone can sign an evaluation.'),
  ];
  const summary = `${textAt(document, '/by')} reports on its evaluation of ${textAt(document, '/subject/handle', '/subject/agent_key')}.`;
  return inspection('eval-record', summary, verdict, facts, withoutSignatures(document));
};

const report: Inspect = (document, now) => {
  const verdict = verifyReport(parsed(document));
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
    `${textAt(body, '/bureau')} reports on ${textAt(body, '/subject', '/anchor')}.`,
    verdict,
    facts,
    body,
    expired,
  );
};

export const FAMILY_INSPECTORS = { descriptor, terms, evaluation, report };
