// An evaluator's signed record of testing an agent (§8.4). Nothing links to one, so it is given with `--with`.
import { withoutSignatures } from '../../crypto/canonical.ts';
import { verifyTagged } from '../../crypto/tagged-signature.ts';
import { type Verdict, whyUnverified } from '../../crypto/verdict.ts';
import type { Cursor } from '../../document/claim.ts';
import { type Claims, reference, word } from '../../document/draft.ts';
import type { Evidence, Source } from '../../document/evidence.ts';
import type { Parsed } from '../../json/parse.ts';
import { valueAt } from '../../json/pointer.ts';
import { asObject, type Json } from '../../json/values.ts';
import { agentKeyIn } from '../descriptor/binding-warnings.ts';
import type { Format } from '../format.ts';
import { type Inspect, inspection, oneByOne, partyAt, signatureRemark, withoutText } from '../inspection.ts';
import { applyEvaluation } from './cases.ts';

const KIND = 'eval-record';

function isEvaluation(value: Json): boolean {
  const { record, cases, role } = asObject(value);
  return typeof record === 'string' && (Array.isArray(cases) || role === 'agent-evaluator');
}

const verifyEvaluation = (parsed: Parsed): Verdict =>
  verifyTagged(parsed, 'agent-eval-record-v1', {
    key: asObject(parsed.value).by,
    whose: 'the evaluator that it names',
  });

const inspectEvaluation: Inspect = (document) => {
  const verdict = verifyEvaluation(withoutText(document));
  const facts = [
    signatureRemark('Signature', verdict, 'That is the evaluator that it names. Anyone can sign an evaluation.'),
  ];
  const summary = `${partyAt(document, '/by')} reports on its evaluation of ${partyAt(document, '/subject/handle', '/subject/agent_key')}.`;
  return inspection('eval-record', summary, verdict, facts, withoutSignatures(document));
};

function whyAnotherAgents({ value }: Source, evidence: Evidence): string | undefined {
  const key = agentKeyIn(evidence);
  return key && valueAt(value, '/subject/agent_key') === key
    ? undefined
    : "Its subject is not the key of this agent's verified Descriptor.";
}

function readEvaluation(record: Cursor): Claims {
  const entry = {
    kind: word(KIND),
    by: record.get('by').text(),
    as_of: record.get('produced_at').text(),
    conforms: record.get('conforms').boolean(),
    record: reference(record.source),
  };
  return { standing: { entries: [entry] } };
}

export const evaluation: Format = {
  recognise: isEvaluation,
  source: {
    kind: KIND,
    name: 'Evaluation record',
    proves: "One evaluator's findings, case by case. Anyone can sign one.",
    couldFill: ['standing'],
    suppliedAs: 'evaluation',
    verify: verifyEvaluation,
    whyUnusable: ({ verdict }) => whyUnverified(verdict),
    whyAnotherAgents,
  },
  claims: { [KIND]: readEvaluation },
  amend: applyEvaluation,
  inspect: oneByOne(isEvaluation, inspectEvaluation),
};
