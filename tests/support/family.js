// Invented documents of the AgentDoc family. The Descriptor and the terms use every member.
import { canonical } from '../../src/crypto/canonical.ts';
import { termsFor } from './agents.js';

export const focused = {
  id: 'survey',
  name: 'Survey the records',
  does: 'Looks for patterns.',
  scope: 'open-with-focus',
  focus: 'data',
  inputs: [
    { name: 'log', kind: 'url', external: true, access: 'read', grant: 'key', endpoint: 'https://buyer.test/db' },
  ],
  outputs: [{ name: 'findings', kind: 'text/markdown', when: 'per_task' }],
  workspace: [{ system: 'gauges', for: 'past levels' }],
  authority: ['reads-systems'],
  authority_decided_by: 'rule',
  ceilings: {
    job_seconds: { most: 300, decided_by: 'rule' },
    cost_per_job: { most: { amount_micro: 750000, currency: 'EUR' }, decided_by: 'model' },
  },
};

export const fullDescriptor = {
  format: 'agent-descriptor-v1',
  agent_version: '1.0.0',
  name: 'Tide Clerk',
  summary: 'Tides, quickly.',
  does: 'Looks up tide times for a harbour.',
  subject: { handle: 'tides@harbour.test' },
  acts_for: 'organization',
  organization_name: 'Harbour Office',
  fleet: false,
  interaction: 'service',
  role: 'role-bookkeeper',
  hosted_in: ['ie'],
  offerings: [
    {
      id: 'tides',
      name: 'Tide times',
      inputs: [{ name: 'chart', kind: 'application/pdf', required: true, max_bytes: 9000 }],
      outputs: [{ name: 'table', kind: 'text/csv', when: 'per_task' }],
      steps: [{ id: 'read', name: 'Read the chart' }],
      trial: { who: 'anyone', limits: { per_day: 20 } },
      revisions: { included: { count: 2, window_days: 7 } },
    },
    focused,
  ],
  refusals: 'Gives no advice on navigation.',
  will_not: ['Predict storms.'],
  escalates: ['A gauge that is down.'],
  systems: [{ role: 'gauges', access: 'read', needs: 'levels', leaves: false }],
  ceilings: [{ system: 'gauges', per: 'hour', suggested: 60 }],
  records: [{ name: 'chart received', when: 'per_task', file: '*/chart.pdf' }],
  limits: { requests_per_hour: 60, model_budget_per_day: { most: 5, decided_by: 'rule' }, past_them: 'refused' },
  run_config: {
    settings: [{ name: 'units', kind: 'preference', default: 'm', allowed: ['m', 'ft'] }],
    tested_models: ['small-1'],
    named: [{ name: 'metric', settings: { units: 'm' }, digest: 'sha256:ab' }],
  },
  triggers: {
    events: [{ system: 'gauges', kind: 'surge', does: 'Warns the owner.' }],
    schedules: [],
    sets_own: false,
    contacts: ['owner'],
  },
};

export const fullTerms = termsFor({
  scope: { offerings: ['tides'], examples: { out_of_scope: ['river levels'] }, grade: 'evidence' },
  inputs: [{ name: 'harbour', media_type: 'text/plain', when: 'per_task' }],
  deliverables: { per_task: [{ name: 'table', media_type: 'text/csv' }], grade: 'enforced' },
  volume: { per_hour: 5, per_day: 20, grade: 'enforced' },
  confidentiality: {
    transport: { sealed: true, grade: 'enforced' },
    retention: { max_days: 0, grade: 'evidence' },
    processed_in: ['eu', 'de'],
    processors: [{ service: 'Chart OCR', purpose: 'reading charts', processed_in: ['de'] }],
    promises: { no_training: true, no_human_reading: false, grade: 'recorded' },
  },
});

export const workerInterface = {
  interface: 'interface-worker',
  version: '1',
  exchanges: [
    { id: 'free', asks: 'are you free?', answer_carries: ['yes or no'] },
    { id: 'take', asks: 'take this job' },
  ],
};

export function evaluationOf(agent_key, evaluator, members) {
  const body = {
    record: 'v1',
    role: 'agent-evaluator',
    subject: { agent_key },
    produced_at: '2026-09-01T10:00:00Z',
    by: evaluator.nkey,
    cases: [],
    ...members,
  };
  return { ...body, signatures: [evaluator.entry('agent-eval-record-v1', canonical(body))] };
}

/** The members of a card that says where reports on it are kept. */
export const namingBureau = (bureau, subject) => ({
  capabilities: {
    extensions: [
      { uri: 'https://agentreputations.com/extensions/a2a-reputation/v1', params: { bureaus: [{ bureau, subject }] } },
    ],
  },
});

export const inMinutes = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString();

export function reportOn(subject, bureau, members) {
  const report = {
    subject,
    bureau: 'https://bureau.test',
    quality: { mean: 0.93 },
    issued_at: inMinutes(-1),
    expires_at: inMinutes(60),
    ...members,
  };
  const bureau_key = Buffer.from(bureau.jwk.x, 'base64url').toString('base64');
  return { report, bureau_key, bureau_sig: bureau.signBody('fdbk-report-v1', canonical(report)) };
}

const sha256 = (letter) => `sha256:${letter.repeat(64)}`;
const flatPrice = (amount_micro) => ({ model: 'flat', amount_micro, currency: 'EUR' });

/** The clauses of Agent SoW that bear on an engagement as a whole. */
export const engagementClauses = {
  term_months: 6,
  termination: { convenience_notice_hours: 48, grade: 'enforced' },
  liability: {
    cap: { amount: 250000, currency: 'EUR' },
    carve_outs: ['A table that was knowingly falsified'],
    indemnification: { by_provider: ['Claims over the tide model'], by_client: ['Claims over the charts sent'] },
    grade: 'recorded',
  },
  disputes: {
    posture: 'arbiter',
    arbiter: { role: 'role-arbiter', independence_days: 60, deadline_days: 21, fee: 'split', fallback: 'none' },
    grade: 'evidence',
  },
  subcontracting: {
    posture: 'approved',
    subcontractors: [{ handle: 'gauges@pilots.test', scope: 'reading river gauges' }],
    grade: 'evidence',
  },
  service_floors: {
    floors: [{ id: 'reply', each_task_within: 'PT2H' }],
    breach: { misses: 4, within: 'P14D', remedy: 'terminate_for_cause' },
    grade: 'evidence',
  },
  reporting: { level: 'check_ins', every: 'P2W', additions: ['Gauges that were down'], grade: 'evidence' },
  revisions: {
    included: { count: 2, window_days: 7 },
    steps: [{ id: 'read', price: flatPrice(300000) }],
    grade: 'enforced',
  },
  change_control: { review_window_days: 5, approval: { formation: 'agent', amendment: 'person' }, grade: 'enforced' },
  qualifications: [{ id: 'licence', kind: 'asserted', statement: "Holds a pilot's licence", grade: 'evidence' }],
  provider_contact: { grants: ['messages'], per_day: 12, grade: 'enforced' },
  nda: { id: 'nda_harbour', version: 2, digest: sha256('a'), grade: 'evidence' },
};

export const termsWithEveryClause = {
  ...fullTerms,
  ...engagementClauses,
  id: 'sow_t1de5t1de5t1de50',
  language: { id: 'agent-sow-standard-language', version: 4, sha256: 'c'.repeat(64) },
  scope: { ...fullTerms.scope, examples: { in_scope: ['High water at Dover'], out_of_scope: ['river levels'] } },
  inputs: [...fullTerms.inputs, { name: 'log', kind: 'shared_resource', access: 'read', via: 'mcp', when: 'standing' }],
  deliverables: {
    per_task: [
      {
        name: 'table',
        media_type: 'text/csv',
        rights: { exclusivity: 'non_exclusive', modify: true, grade: 'recorded' },
        acceptance: {
          measure: 'times within five minutes',
          threshold: { min_fraction: 0.9 },
          test_set: { digest: sha256('d'), withheld: true },
          deemed_accepted_after_days: 3,
          grade: 'evidence',
        },
      },
    ],
    interim: [{ name: 'almanac', media_type: 'application/pdf', recurrence: { every: 'month', due_by_day: 3 } }],
    grade: 'enforced',
  },
  confidentiality: { ...fullTerms.confidentiality, dpa: { title: 'Harbour DPA', digest: sha256('b') } },
};
