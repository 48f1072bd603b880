// What a reputation bureau has published on an agent. It is carried and attributed, and no score is copied (§9.5).
import { webUrl } from '../../addresses/web-address.ts';
import { whyUnverified } from '../../crypto/verdict.ts';
import { Cursor } from '../../document/claim.ts';
import { type Claims, reference, word } from '../../document/draft.ts';
import { CARD, type Evidence, type Source, usedSources } from '../../document/evidence.ts';
import { valueAt } from '../../json/pointer.ts';
import { asObject, asText, isObject, type Json } from '../../json/values.ts';
import { timestamp } from '../../words/text.ts';
import { paramsOf } from '../a2a/extensions.ts';
import { DESCRIPTOR } from '../descriptor/binding-warnings.ts';
import type { Format } from '../format.ts';
import { oneByOne } from '../inspection.ts';
import { inspectReport, verifyWithBureau } from './signature.ts';

const KIND = 'reputation-report';
const EXTENSION = 'https://agentreputations.com/extensions/a2a-reputation/v1';

const bureausOf = (card: Cursor) => paramsOf(card, EXTENSION).flatMap((params) => params.get('bureaus').items());

function isReport(value: Json): boolean {
  const envelope = asObject(value);
  return isObject(envelope.report ?? envelope.organization_report) && 'bureau_key' in envelope;
}

/** A report lasts about an hour, so the clocks of a bureau and of this machine are allowed to differ a little. */
const CLOCK_DIFFERENCE_MS = 5 * 60 * 1000;

/** Agent Reputations §8.2: a report holds only from its issue to its expiry. */
function whyOutOfDate({ value }: Source, now: Date): string | undefined {
  const { issued_at, expires_at } = asObject(asObject(value).report);
  const [issued, expires] = [Date.parse(asText(issued_at) ?? ''), Date.parse(asText(expires_at) ?? '')];
  if (Number.isNaN(issued + expires)) return 'It lacks a readable time of issue or of expiry.';
  if (issued > now.getTime() + CLOCK_DIFFERENCE_MS) return 'Its time of issue has not come yet.';
  return expires > now.getTime()
    ? undefined
    : `It expired at ${timestamp(new Date(expires))}. Get a fresh one from the bureau.`;
}

/** Anyone can run a bureau, and a handle means something only at the bureau that the card gives it for. */
function whyAnotherAgents({ value }: Source, evidence: Evidence): string | undefined {
  const { bureau, subject } = asObject(asObject(value).report);
  const entries = usedSources(evidence, CARD)
    .flatMap((card) => bureausOf(Cursor.over(card)))
    .filter((entry) => webUrl(entry.get('bureau').value)?.origin === webUrl(bureau)?.origin);
  if (entries.length === 0) return "It comes from a bureau that this agent's card does not name.";
  const handle = asText(valueAt(usedSources(evidence, DESCRIPTOR)[0]?.value, '/subject/handle'));
  const isOnCard = entries.some((entry) => (entry.get('subject').value ?? handle) === subject);
  return asText(subject) && isOnCard && (handle ?? subject) === subject
    ? undefined
    : "Its subject is not the handle that this agent's card gives for that bureau, or not its Descriptor's.";
}

/** The card says where reports on it are kept. */
function readBureaus(card: Cursor): Claims {
  const entries = bureausOf(card).map((entry) => {
    const by = entry.get('bureau').text();
    const [about, as_of] = [entry.get('subject').text(), entry.get('as_of').text()];
    return by && { kind: word('bureau'), by, about, as_of, record: reference(card.source) };
  });
  return { standing: { entries } };
}

function readReport(envelope: Cursor): Claims {
  const report = envelope.get('report');
  const entry = {
    kind: word(KIND),
    by: report.get('bureau').text(),
    about: report.get('subject').text(),
    as_of: report.get('issued_at').text(),
    expires_at: report.get('expires_at').text(),
    record: reference(envelope.source),
  };
  return { standing: { entries: [entry] } };
}

export const reputation: Format = {
  recognise: isReport,
  source: {
    kind: KIND,
    name: 'Reputation report',
    proves: "A bureau's word as of one moment. It is carried here, not audited.",
    couldFill: ['standing'],
    suppliedAs: 'report',
    verify: verifyWithBureau,
    whyUnusable: (source, now) => whyUnverified(source.verdict) ?? whyOutOfDate(source, now),
    whyAnotherAgents,
  },
  extension: EXTENSION,
  claims: { [CARD]: readBureaus, [KIND]: readReport },
  inspect: oneByOne(isReport, inspectReport),
};
