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

export function reportOn(subject, bureau) {
  const report = {
    subject,
    bureau: 'https://bureau.test',
    quality: { mean: 0.93 },
    issued_at: '2026-09-01T10:00:00Z',
    expires_at: '2026-09-01T11:00:00Z',
  };
  const bureau_key = Buffer.from(bureau.jwk.x, 'base64url').toString('base64');
  return { report, bureau_key, bureau_sig: bureau.signBody('fdbk-report-v1', canonical(report)) };
}
