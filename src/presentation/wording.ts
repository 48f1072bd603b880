// The format's members and vocabulary in plain words. Anything not here is shown under its own name.
import type { MemberName } from '../document/schema/agentdoc.ts';
import type { Json } from '../json/values.ts';
import { counted, inWords, numberInWords } from '../words/text.ts';

const LABELS = new Map(
  Object.entries({
    url: 'website',
    does: 'what it does',
    agent_id: 'agent id',
    input_modes: 'takes',
    output_modes: 'returns',
    inputs_by_terms: 'its terms require',
    deliverables: 'its terms promise',
    per_task: 'with each task',
    interim: 'on a schedule',
    volume: 'volume limit',
    who: 'open to',
    past_them: 'beyond that',
    recurrence: 'due',
    other_terms: 'also offered as',
    samples_ref: 'samples at',
    address: 'endpoint',
    other_addresses: 'also reachable at',
    schemes: 'credentials',
    other_schemes: 'also defined',
    statement: 'in its words',
    hands_over: 'hands to a person',
    retention_max_days: 'keeps your data',
    by_terms: 'where its terms differ',
    sets_own: 'sets its own schedules',
    web_id: 'WebID',
    socialOrient: 'social orientation',
    derived_mbti_type: 'derived MBTI type',
    job_seconds: 'seconds for a job',
    cost_per_job: 'cost of a job',
    spend_per_job: 'spending in a job',
    messages_per_job: 'messages in a job',
    no_training: 'not used for training',
    no_third_party_sharing: 'not shared with third parties',
    no_human_reading: 'not read by people',
    evaluated_against: 'evaluated on',
    atomic_amount: 'amount, in its smallest unit',
    pay_to: 'payee',
    read_only: 'read-only hint',
    destructive: 'destructive hint',
    inputs_digest: 'the digest of its inputs',
    issuers: 'tokens issued by',
    dpa: 'data processing agreement',
    nda: 'nondisclosure agreement',
    in_scope: 'covers, for example',
    term_months: 'lasts',
    convenience_notice_hours: 'notice to end it without cause',
    multiple_of_fees: 'times the fees',
    carve_outs: 'outside the cap',
    by_provider: 'it covers you for',
    by_client: 'you cover it for',
    independence_days: 'no dealings with either party for',
    deadline_days: 'decides within',
    fallback: 'failing that',
    window_days: 'within',
    flat: 'any revision',
    review_window_days: 'an amendment stays open for',
    qualifications: 'you must qualify',
    provider_contact: 'it may contact your agents',
    deemed_accepted_after_days: 'silence accepts it after',
    self_operable: 'runs without the provider',
  } satisfies Partial<Record<MemberName, string>>),
);

export const labelOf = (key: string): string => LABELS.get(key) ?? inWords(key);

export const DISPUTES = new Map([
  ['none', 'What is settled is final'],
  ['refund_on_failed_task', 'A failed task is refunded in full'],
  ['escalate_to_owners', 'The two owners settle it between them'],
  ['arbiter', 'An independent arbiter decides'],
]);

const VALUES = new Map(
  Object.entries({
    'acts_for person': 'One person',
    'acts_for organization': 'One organisation',
    'acts_for anyone': 'Anyone who engages it',
    'fleet true': 'Several processes answer as one identity',
    'fleet false': 'One process',
    'interaction service': 'A service: no person attends it',
    'interaction interactive': 'Interactive: a person attends it',
    'visibility opaque': 'Opaque: only its endpoint can be seen',
    'visibility observed': 'Observed: a platform sees what crosses its door',
    'visibility verifiable': 'Verifiable: its build and deployment can be checked',
    'protocol a2a': 'A2A',
    'memory remembers-across-jobs': 'Remembers one job in the next',
    'memory starts-clean-each-job': 'Starts clean for each job',
    'learns_from each-caller': "Each caller's own jobs only",
    'learns_from every-caller': "Every caller's jobs",
    'authority_decided_by rule': 'A rule, by its own account',
    'authority_decided_by model': 'Only an instruction to the model',
    'arrangement fixed_fee': 'A fixed fee',
    'arrangement time_and_materials': 'By usage',
    'arrangement per_task': 'By the task',
    'level records_only': 'Only the task records',
    'level on_change': 'A report whenever the outlook changes',
    'level check_ins': 'Regular reports, and one whenever the outlook changes',
    'fee split': 'Shared equally',
    'fee follows_finding': 'Shared as the verdict goes',
    ...Object.fromEntries([...DISPUTES].map(([posture, words]) => [`fallback ${posture}`, words])),
    'remedy terminate_for_cause': 'You may end it for cause',
    'exclusivity non_exclusive': 'Others may get the same',
    'exclusivity exclusive': 'No other client gets it',
    'exclusivity work_for_hire': 'You own it outright',
  }),
);

/** The members that count time, with their unit. */
const UNITS = new Map<string, string>(
  Object.entries({
    term_months: 'month',
    convenience_notice_hours: 'hour',
    independence_days: 'day',
    deadline_days: 'day',
    window_days: 'day',
    review_window_days: 'day',
    deemed_accepted_after_days: 'day',
  } satisfies Partial<Record<MemberName, string>>),
);

const DURATION_UNITS = new Map(
  Object.entries({ PY: 'year', PM: 'month', PW: 'week', PD: 'day', PTH: 'hour', PTM: 'minute', PTS: 'second' }),
);

/** An ISO 8601 duration in one unit, such as PT4H. Any other text is left as it is. */
function durationInWords(text: string): string {
  const [, start = '', count, letter = ''] = /^(PT?)(\d{1,9})([A-Z])$/.exec(text) ?? [];
  const unit = DURATION_UNITS.get(start + letter);
  return unit ? counted(Number(count), unit) : text;
}

export function scalarInWords(key: string, value: string | number | boolean | null): string {
  const known = typeof value !== 'string' || value.length < 30 ? VALUES.get(`${key} ${String(value)}`) : undefined;
  if (known) return known;
  if (key === 'retention_max_days' && typeof value === 'number') return `At most ${counted(value, 'day')}`;
  const unit = UNITS.get(key);
  if (unit && typeof value === 'number') return counted(value, unit);
  if (/^(each_task_)?within$/.test(key) && typeof value === 'string') return durationInWords(value);
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  return value === '' ? '(empty)' : String(value ?? 'None');
}

const asIs = (value: Json) => (typeof value === 'string' ? value : undefined);
const either = (yes: string, no: string) => (value: Json) => (value === true ? yes : value === false ? no : undefined);
const prefixed = (words: string) => (value: Json) => (typeof value === 'string' ? `${words} ${value}` : undefined);

/** Members short enough to follow an item's name on its own line. */
export const BRIEF: [key: MemberName, say: (value: Json) => string | undefined][] = [
  ['kind', (value) => (value === 'shared_resource' ? 'shared resource' : asIs(value))],
  ['type', asIs],
  ['scheme', asIs],
  ['media_type', asIs],
  ['transport', asIs],
  ['protocol_version', prefixed('version')],
  ['access', asIs],
  ['uri', asIs],
  ['sku', asIs],
  ['unit', prefixed('per')],
  ['via', prefixed('via')],
  ['priority', asIs],
  ['severity', asIs],
  ['required', either('required', 'optional')],
  ['when', (value) => (value === 'per_task' ? 'each task' : asIs(value))],
  ['one_of', prefixed('one of the group')],
  ['external', either('external', 'not external')],
  ['grant', prefixed('granted by')],
  ['every', prefixed('every')],
  ['leaves', either('your content goes there', 'your content does not go there')],
  ['job_may_set', either('a job may set it', 'only its owner sets it')],
];

const numbered = (say: (count: string) => string) => (value: Json) =>
  typeof value === 'number' ? say(numberInWords(value)) : undefined;

export const RATES: typeof BRIEF = [
  ['per_hour', numbered((count) => `${count} an hour`)],
  ['per_day', numbered((count) => `${count} a day`)],
  ['every', (value) => (typeof value === 'string' ? `every ${durationInWords(value)}` : undefined)],
  ['due_by_day', numbered((day) => `by day ${day}`)],
];

/** The member that names an item of a list. */
export const HEADS: MemberName[] = [
  'name',
  'title',
  'label',
  'service',
  'address',
  'uri',
  'term',
  'system',
  'handle',
  'id',
  'does',
  'type',
  'for',
];
