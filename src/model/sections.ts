// The sections as we write them. Other assemblers' sections may hold anything.
import { z } from 'zod';

const text = z.string();
const texts = z.array(text);
const sourceId = text.describe('The id of an entry in `sources`.');
const some = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape).partial();

export type Quoted = string | number | boolean | Quoted[] | Pair;
export type Pair = { name: string; value: Quoted };
const quoted: z.ZodType<Quoted> = z
  .lazy(() => z.union([text, z.number(), z.boolean(), z.array(quoted), z.object({ name: text, value: quoted })]))
  .meta({ id: 'Quoted', description: 'A free-form value from a source. Objects become lists of name and value.' });
const pairs = z.array(z.object({ name: text, value: quoted }));

export const GRADES = ['enforced', 'evidence', 'recorded'] as const;
const grade = z.enum(GRADES).describe("How a clause is held to, in Agent SoW's words. It does not grade the agent.");

export const STATES = ['declared', 'confirmed', 'failed'] as const;
const checkable = {
  state: z.enum(STATES),
  confirmed_at: text,
  confirmed_by: sourceId,
  failed_at: text,
  failed_by: sourceId,
  observed_by: sourceId.describe('An observation that settled nothing.'),
};

const exchange = some({ id: text, asks: text, answer_carries: texts, ...checkable });

const price = some({
  arrangement: text.describe('fixed_fee, time_and_materials or no_charge.'),
  currency: text,
  per_task: z.number(),
  amount_micro: z.number(),
  ceiling: some({ amount: z.number(), period: text }),
  schedule: z.array(
    some({ meter: text, per: z.number(), unit: text, per_unit: z.number(), pass_through: z.boolean() }),
  ),
  cap: some({ amount: z.number() }),
  reservation: some({ window_days: z.number() }),
  grade,
  own_words: pairs.describe('What the card or the terms say of the price in fields of their own.'),
});

const artifact = some({
  name: text,
  kind: text,
  media_type: text,
  required: z.boolean(),
  when: text,
  about: text,
  one_of: text,
  max_bytes: z.number(),
  external: z.boolean(),
  access: text,
  grant: text,
  provider: text,
  via: z.union([text, texts]),
  due: text,
  recurrence: some({ every: text, due_by_day: z.number() }),
  grade,
  details: pairs,
});
const artifacts = z.array(artifact);

const ceiling = some({
  most: z.union([z.number(), some({ amount_micro: z.number(), currency: text })]),
  decided_by: z.enum(['rule', 'model']),
});

const termsOfOffering = {
  price,
  volume: some({ per_hour: z.number(), per_day: z.number(), grade }),
  deliverables: some({ per_task: artifacts, interim: artifacts, grade }),
  inputs_by_terms: artifacts.describe("The terms' inputs, where `inputs` holds the Descriptor's."),
};

const offering = some({
  id: text,
  name: text,
  scope: z.enum(['task-specific', 'open-with-focus', 'open-ended']),
  does: text,
  tags: texts,
  examples: texts,
  input_modes: texts,
  output_modes: texts,
  inputs: artifacts,
  outputs: artifacts,
  ...termsOfOffering,
  other_terms: z.array(some(termsOfOffering)).describe('Further proposals for the same offering.'),
  steps: z.array(some({ id: text, name: text, does: text, inputs: artifacts, outputs: artifacts })),
  trial: some({ offered: z.boolean(), who: text, limits: pairs, shape: pairs }),
  revisions: pairs,
  samples: z.array(some({ id: text, title: text, agent_version: text, made_at: text, kind: z.literal('stated') })),
  focus: text,
  role: text,
  workspace: z.array(some({ kind: text, access: text, system: text, for: text })),
  authority: texts,
  authority_decided_by: z.enum(['rule', 'model']),
  ceilings: some({ job_seconds: ceiling, cost_per_job: ceiling, spend_per_job: ceiling, messages_per_job: ceiling }),
  evaluated_against: z.array(
    some({ set: some({ name: text, version: text, digest: text }), result: pairs, record: sourceId }),
  ),
  details: pairs,
  ...checkable,
});

const endpoint = { address: text, transport: text, protocol_version: text, tenant: text };

const scheme = {
  name: text,
  type: text,
  scheme: text,
  description: text,
  scopes: texts,
  details: pairs,
};

const handlingTerms = {
  processed_in: texts,
  retention_max_days: z.number(),
  retention_clause: some({ grade }),
  processors: z.array(some({ service: text, domain: text, purpose: text, processed_in: texts })),
  promises: some({
    no_training: z.boolean(),
    no_third_party_sharing: z.boolean(),
    no_human_reading: z.boolean(),
    grade,
  }),
  transport: some({ sealed: z.boolean(), grade }),
};

const vocabulary = { vocabulary_uri: text, vocabulary_name: text };
const axis = some({
  value: text,
  label: text,
  values: z.array(some({ term: text, weight: z.number(), label: text })),
  ...vocabulary,
});

export const AXES = ['socialOrient', 'ruleFollowing', 'riskAppetite', 'autonomy', 'conflictMode'] as const;

export const DOMAIN_PROOFS = ['dns-txt', 'lake-json', 'did-web', 'did-configuration'] as const;

export const SECTION_SHAPES = {
  identity: some({
    name: text,
    operator: text,
    url: text,
    description: text,
    summary: text,
    version: text,
    handle: text,
    agent_id: text,
    documentation: text,
    icon: text,
    acts_for: z.enum(['person', 'organization', 'anyone']),
    organization_name: text,
    fleet: z.boolean(),
    contact: pairs,
    built_with: pairs,
  }),
  shape: some({ interaction: z.enum(['service', 'interactive']) }),
  asked: some({
    interfaces: z.array(
      some({ name: text, version: text, definition: text, declared_in: sourceId, exchanges: z.array(exchange) }),
    ),
  }),
  role: some({ name: text, declared_in: sourceId, ...checkable }),
  sells: some({
    scopes: texts,
    offerings: z.array(offering).describe('An empty list says that the agent takes no work.'),
    incomplete_offerings: z.array(offering).describe('Open offerings that lack what the format requires of one.'),
    input_modes: texts.describe("The card's default, for offerings that name none."),
    output_modes: texts,
    samples_ref: text,
    menu: z.array(some({ sku: text, label: text, price: some({ currency: text, value: z.number() }), unit: text })),
    own_words: some({ price: pairs }),
  }),
  access: some({
    ...endpoint,
    protocol: z.literal('a2a'),
    other_addresses: z.array(some(endpoint)),
    schemes: z.array(some({ ...scheme, all_of: z.array(some(scheme)) })).describe('Alternatives: any one will do.'),
    other_schemes: z.array(some(scheme)).describe('Defined by the card, and named in none of its requirements.'),
    capabilities: some({
      streaming: z.boolean(),
      push_notifications: z.boolean(),
      state_transition_history: z.boolean(),
      extended_card: z.boolean(),
    }),
    extensions: z.array(some({ uri: text, description: text, required: z.boolean() })),
    limits: some({
      requests_per_hour: z.union([z.number(), ceiling]),
      model_budget_per_day: z.union([z.number(), ceiling]),
      past_them: text,
    }),
    own_words: some({ limits: pairs, endpoints: pairs }),
  }),
  refuses: some({
    statement: z.union([text, texts]),
    kind: z.enum(['prose', 'clause']),
    out_of_scope: z.array(some({ examples: texts, kind: z.literal('clause'), grade })),
    hands_over: texts,
    own_words: some({ refusals: pairs }),
    ...checkable,
  }),
  reaches: some({
    systems: z.array(some({ name: text, access: text, needs: text, leaves: z.boolean() })),
    ceilings: z.array(some({ system: text, per: text, suggested: quoted })),
  }),
  leaves: some({ records: z.array(some({ name: text, when: text, file: text, ...checkable })) }),
  configs: some({
    settings: z.array(
      some({
        name: text,
        kind: text,
        label: text,
        about: text,
        default: quoted,
        allowed: quoted,
        job_may_set: z.boolean(),
        details: pairs,
      }),
    ),
    tested_models: texts,
    named: z.array(some({ name: text, digest: text })),
    replay: quoted,
  }),
  triggers: some({
    events: z.array(some({ system: text, kind: text, does: text, ...checkable })),
    schedules: z.array(some({ every: text, does: text, ...checkable })),
    sets_own: z.boolean(),
    contacts: texts,
  }),
  handling: some({
    ...handlingTerms,
    by_terms: z
      .array(some({ terms: sourceId, offerings: texts, ...handlingTerms }))
      .describe('Where proposals disagree on a member, what each says of it.'),
    hosted_in: texts,
    memory: z.enum(['remembers-across-jobs', 'starts-clean-each-job']),
    learns_from: z.enum(['each-caller', 'every-caller']),
    own_words: some({ privacy: pairs, retention: pairs, region: pairs, promises: pairs }),
  }),
  standing: some({
    entries: z.array(
      some({
        kind: z.enum(['bureau', 'badge', 'reputation-report', 'eval-record']),
        by: text,
        about: text,
        as_of: text,
        expires_at: text,
        credential: text,
        conforms: z.boolean(),
        unmatched_cases: z.array(some({ id: text, verdict: text })),
        record: sourceId,
      }),
    ),
  }),
  lake: some({
    role: text,
    web_id: text,
    owner_domain: text,
    tags: texts,
    packs: texts,
    version: text,
    key_id: text,
    domain_proofs: z.array(some({ kind: z.enum(DOMAIN_PROOFS), ...checkable, record: sourceId })),
  }),
  eidos: some({
    slot: axis,
    disposition: some({
      socialOrient: axis,
      ruleFollowing: axis,
      riskAppetite: axis,
      autonomy: axis,
      conflictMode: axis,
      canDelegate: z.boolean(),
    }),
    profile: some({
      vocabulary_uri: text,
      functions: z.array(some({ term: text, weight: z.number(), role: text, details: pairs })),
      derived_mbti_type: text,
    }),
    archetype: some({ value: text, label: text, description: text, adjectives: texts }),
    frameworks: z.array(some({ uri: text, name: text, description: text })),
    goals: z.array(some({ name: text, description: text, priority: text })),
    constraints: z.array(some({ name: text, description: text, severity: text })),
  }),
};

export type Sections = { [Name in keyof typeof SECTION_SHAPES]: z.infer<(typeof SECTION_SHAPES)[Name]> };
export type Offering = z.infer<typeof offering>;
export type Price = z.infer<typeof price>;
export type Artifact = z.infer<typeof artifact>;
export type Exchange = z.infer<typeof exchange>;
export type Ceiling = z.infer<typeof ceiling>;
export type Axis = z.infer<typeof axis>;
export type Scheme = z.infer<z.ZodObject<typeof scheme>>;
export type Checkable = Partial<z.infer<z.ZodObject<typeof checkable>>>;
export type HandlingTerms = Partial<z.infer<z.ZodObject<typeof handlingTerms>>>;
