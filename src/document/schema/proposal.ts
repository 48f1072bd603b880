// The clauses of a standing proposal that bear on the engagement as a whole, under Agent SoW's own names.
import { z } from 'zod';
import { grade, some, sourceId, termsOfOffering, text, texts } from './section-parts.ts';

const number = z.number();
const revisionPrice = some({ model: text, amount_micro: number, currency: text });

export const proposal = some({
  record: sourceId,
  offerings: texts,
  process: some({ id: text, version: text }).describe('The scope, where it is a process and not offerings.'),
  in_scope: texts.describe('Examples of requests that it covers.'),
  owner: text,
  handle: text,
  organization: text,
  owner_tied_by: sourceId.describe("Another source that the owner's key signed. Without it, the owner is unconfirmed."),
  ...termsOfOffering,
  term_months: number,
  starts_at: text,
  ends_at: text,
  termination: some({ convenience_notice_hours: number, grade }),
  liability: some({
    cap: some({ multiple_of_fees: number, amount: number, currency: text }),
    carve_outs: texts,
    indemnification: some({ by_provider: texts, by_client: texts }),
    grade,
  }),
  disputes: some({
    posture: text,
    arbiter: some({
      role: text,
      agent: text,
      independence_days: number,
      deadline_days: number,
      fee: text,
      fallback: text,
    }),
    grade,
  }),
  subcontracting: some({
    posture: text,
    subcontractors: z.array(some({ handle: text, agent: text, role: text, scope: text })),
    grade,
  }),
  service_floors: some({
    floors: z.array(some({ id: text, each_task_within: text })),
    breach: some({ misses: number, within: text, remedy: text }),
    grade,
  }),
  reporting: some({ level: text, every: text, additions: texts, grade }),
  revisions: some({
    included: some({ count: number, window_days: number }),
    steps: z.array(some({ id: text, price: revisionPrice })),
    flat: revisionPrice,
    grade,
  }),
  change_control: some({ review_window_days: number, approval: some({ formation: text, amendment: text }), grade }),
  qualifications: z.array(some({ id: text, kind: text, statement: text, grade })),
  provider_contact: some({ grants: texts, per_hour: number, per_day: number, grade }),
  nda: some({ id: text, version: number, ref: text, digest: text, grade }),
}).describe('A price, volume, inputs or deliverables stand here only where the terms are for no offering.');

export type Proposal = z.infer<typeof proposal>;
