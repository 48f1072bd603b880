// The clauses that bear on an engagement as a whole, and what Agent SoW requires of each.
import { z } from 'zod';
import type { Cursor } from '../../document/claim.ts';
import { itemsOf, type Parts } from '../../document/draft.ts';
import type { Proposal } from '../../document/schema/proposal.ts';
import { some } from '../../document/schema/section-parts.ts';
import {
  type ClauseRule,
  count,
  digest,
  positive,
  prose,
  proseList,
  readClause,
  readGraded,
  type Report,
} from './clause.ts';

const instant = prose.refine((text) => !Number.isNaN(Date.parse(text)), 'is not a time');
const duration = z.iso.duration('is not an ISO 8601 duration');
const approver = z.enum(['agent', 'person', 'agent_then_person']);
const revisionPrice = z.object({ model: prose.optional(), amount_micro: count, currency: prose });
const FALLBACKS = ['none', 'refund_on_failed_task', 'escalate_to_owners'] as const;

const liability = some({
  cap: z.xor(
    [z.object({ multiple_of_fees: positive }), z.object({ amount: count, currency: prose })],
    'is not either a multiple of the fees or an amount with its currency',
  ),
  carve_outs: proseList,
  indemnification: some({ by_provider: proseList, by_client: proseList }),
});

const disputes = z
  .object({
    posture: z.enum([...FALLBACKS, 'arbiter']),
    arbiter: some({ agent: prose, independence_days: count, deadline_days: count })
      .extend({ role: prose, fee: z.enum(['split', 'follows_finding']).optional(), fallback: z.enum(FALLBACKS) })
      .optional(),
  })
  .refine(({ posture, arbiter }) => posture !== 'arbiter' || arbiter, 'names no arbiter');

const subcontracting = z
  .object({
    posture: z.enum(['none', 'disclosed', 'approved']),
    subcontractors: z.array(some({ handle: prose, agent: prose, role: prose, scope: prose })).optional(),
  })
  .refine(
    ({ posture, subcontractors = [] }) => posture !== 'none' || subcontractors.length === 0,
    'says that nothing is delegated, and names subcontractors',
  );

const serviceFloors = z.object({
  floors: z.array(z.object({ id: prose.optional(), each_task_within: duration })),
  breach: some({ misses: positive, within: duration, remedy: prose }).optional(),
});

const reporting = z.object({
  level: z.enum(['records_only', 'on_change', 'check_ins']),
  every: duration.optional(),
  additions: proseList.optional(),
});

const revisions = some({
  included: z.object({ count, window_days: count.optional() }),
  steps: z.array(z.object({ id: prose, price: revisionPrice })),
  flat: revisionPrice,
});

const changeControl = some({ review_window_days: count, approval: some({ formation: approver, amendment: approver }) });

const providerContact = some({ per_hour: positive, per_day: positive }).extend({
  grants: z.array(z.enum(['messages', 'scheduling', 'share'])).min(1, 'is empty'),
});

const nda = some({ id: prose, version: positive, ref: prose }).extend({ digest });

const qualifications = z.array(some({ id: prose, kind: prose, statement: prose }));

export function readEngagement(root: Cursor, unread: Report): Parts<Proposal> {
  const plain = <Shape>(name: string, cite: string, shape: z.ZodType<Shape>) =>
    readClause(root.get(name), { name: `"${name}"`, cite, shape, section: 'terms' }, unread);
  const graded = <Shape extends object>(
    name: string,
    cite: string,
    shape: z.ZodType<Shape>,
    strongest?: ClauseRule['strongest'],
  ) => readGraded(root.get(name), { name: `"${name}" clause`, cite, shape, strongest, section: 'terms' }, unread);

  const conditions = root.get('qualifications').items();
  return {
    term_months: plain('term_months', '§5.7', positive),
    starts_at: plain('starts_at', '§5.7', instant),
    ends_at: plain('ends_at', '§5.7', instant),
    termination: graded('termination', '§5.9', some({ convenience_notice_hours: count })),
    liability: graded('liability', '§5.13', liability, 'recorded'),
    disputes: graded('disputes', '§5.10', disputes),
    subcontracting: graded('subcontracting', '§5.15', subcontracting, 'evidence'),
    service_floors: graded('service_floors', '§5.14', serviceFloors, 'evidence'),
    reporting: graded('reporting', '§5.12', reporting, 'evidence'),
    revisions: graded('revisions', '§5.4.3', revisions),
    change_control: graded('change_control', '§5.8', changeControl),
    // §12.1: a condition that a client only asserts is never shown as enforced, and nothing marks which those are.
    qualifications: itemsOf(plain('qualifications', '§12.1', qualifications)).map((condition, index) => ({
      ...condition,
      grade: conditions[index]?.get('grade').oneOf(['evidence', 'recorded']),
    })),
    provider_contact: graded('provider_contact', '§5.18', providerContact),
    nda: graded('nda', '§5.16', nda, 'evidence'),
  };
}
