// The shapes that sections are built from.
import { z } from 'zod';

export const text = z.string();
export const texts = z.array(text);
export const sourceId = text.describe('The id of an entry in `sources`.');
export const some = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape).partial();

export type Quoted = string | number | boolean | Quoted[] | Pair;
export type Pair = { name: string; value: Quoted };
export const quoted: z.ZodType<Quoted> = z
  .lazy(() => z.union([text, z.number(), z.boolean(), z.array(quoted), z.object({ name: text, value: quoted })]))
  .meta({ id: 'Quoted', description: 'A free-form value from a source. Objects become lists of name and value.' });
export const pairs = z.array(z.object({ name: text, value: quoted }));

export const GRADES = ['enforced', 'evidence', 'recorded'] as const;
export const grade = z
  .enum(GRADES)
  .describe("How a clause is held to, in Agent SoW's words. It does not grade the agent.");

export const STATES = ['declared', 'confirmed', 'failed'] as const;
export const checkable = {
  state: z.enum(STATES),
  confirmed_at: text,
  confirmed_by: sourceId,
  failed_at: text,
  failed_by: sourceId,
  observed_by: sourceId.describe('An observation that settled nothing.'),
};

export const exchange = some({ id: text, asks: text, answer_carries: texts, ...checkable });

const price = some({
  arrangement: text.describe('fixed_fee, time_and_materials or no_charge.'),
  currency: text,
  per_task: z.number(),
  amount_micro: z.number(),
  unit: text.describe('What `per_task` is charged for. Only other assemblers write this.'),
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
  rights: some({
    exclusivity: text,
    modify: z.boolean(),
    redistribute: z.boolean(),
    self_operable: z.boolean(),
    grade,
  }),
  acceptance: some({
    measure: text,
    threshold: some({ min_fraction: z.number() }),
    test_set: some({ digest: text, ref: text, withheld: z.boolean() }),
    deemed_accepted_after_days: z.number(),
    grade,
  }),
  details: pairs,
});
const artifacts = z.array(artifact);

export const ceiling = some({
  most: z.union([z.number(), some({ amount_micro: z.number(), currency: text })]),
  decided_by: z.enum(['rule', 'model']),
});

export const termsOfOffering = {
  price,
  volume: some({ per_hour: z.number(), per_day: z.number(), grade }),
  deliverables: some({ per_task: artifacts, interim: artifacts, grade }),
  inputs_by_terms: artifacts.describe("The terms' inputs, where `inputs` holds the Descriptor's."),
};

export const offering = some({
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

export const paymentQuote = some({
  id: text,
  exchange: text.describe('The request that it was quoted for. Other requests may cost another amount.'),
  scheme: text,
  network: text,
  asset: text,
  atomic_amount: text.describe("A whole number of the asset's smallest unit."),
  pay_to: text,
});

export const tool = some({
  name: text,
  title: text,
  does: text,
  read_only: z.boolean().describe("The server's own hint, which nothing checks."),
  destructive: z.boolean(),
  inputs_digest: text.describe('`sha256:` and the hash of its canonical input schema, which a model reads too.'),
});

export const endpoint = { address: text, transport: text, protocol_version: text, tenant: text };

export const scheme = {
  name: text,
  type: text,
  scheme: text,
  description: text,
  scopes: texts,
  issuers: texts.describe('The authorization servers whose tokens it takes.'),
  details: pairs,
};

export const handlingTerms = {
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
  dpa: some({ title: text, ref: text, digest: text }).describe('A data processing agreement, named by its digest.'),
};

const vocabulary = { vocabulary_uri: text, vocabulary_name: text };
export const axis = some({
  value: text,
  label: text,
  values: z.array(some({ term: text, weight: z.number(), label: text })),
  ...vocabulary,
});

export type Offering = z.infer<typeof offering>;
export type PaymentQuote = z.infer<typeof paymentQuote>;
export type Tool = z.infer<typeof tool>;
export type Price = z.infer<typeof price>;
export type Artifact = z.infer<typeof artifact>;
export type Exchange = z.infer<typeof exchange>;
export type Ceiling = z.infer<typeof ceiling>;
export type Axis = z.infer<typeof axis>;
export type Scheme = z.infer<z.ZodObject<typeof scheme>>;
export type Checkable = Partial<z.infer<z.ZodObject<typeof checkable>>>;
export type HandlingTerms = Partial<z.infer<z.ZodObject<typeof handlingTerms>>>;
