// What a reputation bureau has published on an agent. It is carried and attributed, and no score is copied (§9.5).
import { whyUnverified } from '../../crypto/verdict.ts';
import { Cursor } from '../../document/claim.ts';
import { type Claims, reference, word } from '../../document/draft.ts';
import { CARD, type Evidence, type Source, usedSources } from '../../document/evidence.ts';
import { valueAt } from '../../json/pointer.ts';
import { asObject, asText, isObject, type Json } from '../../json/values.ts';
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

function whyAnotherAgents({ value }: Source, evidence: Evidence): string | undefined {
  const handles = [
    ...usedSources(evidence, DESCRIPTOR).map((descriptor) => valueAt(descriptor.value, '/subject/handle')),
    ...usedSources(evidence, CARD).flatMap((card) =>
      bureausOf(Cursor.over(card)).map((one) => one.get('subject').value),
    ),
  ];
  const subject = asText(valueAt(value, '/report/subject'));
  return subject && handles.includes(subject)
    ? undefined
    : "Its subject is not a handle that this agent's card or Descriptor gives.";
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
    whyUnusable: ({ verdict }) => whyUnverified(verdict),
    whyAnotherAgents,
  },
  extension: EXTENSION,
  claims: { [CARD]: readBureaus, [KIND]: readReport },
  advice: [
    [
      /^standing$/,
      "the card's capabilities.extensions, once a bureau reports on you",
      { uri: EXTENSION, params: { bureaus: [{ bureau: 'https://…', subject: '…' }] } },
    ],
  ],
  inspect: oneByOne(isReport, inspectReport),
};
