// The sections as we write them. Other assemblers' sections may hold anything.
import { z } from 'zod';
import { proposal } from './proposal.ts';
import {
  axis,
  ceiling,
  checkable,
  endpoint,
  exchange,
  grade,
  handlingTerms,
  offering,
  pairs,
  paymentQuote,
  quoted,
  scheme,
  some,
  sourceId,
  text,
  texts,
  tool,
} from './section-parts.ts';

export type * from './section-parts.ts';

export const AXES = ['socialOrient', 'ruleFollowing', 'riskAppetite', 'autonomy', 'conflictMode'] as const;

export const DOMAIN_PROOFS = ['dns-txt', 'lake-json', 'did-web', 'did-configuration'] as const;

const schemes = z.array(some({ ...scheme, all_of: z.array(some(scheme)) })).describe('Alternatives: any one will do.');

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
    terms_of_service: text,
    privacy_policy: text,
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
      some({
        name: text,
        version: text,
        definition: text,
        declared_in: sourceId,
        address: text.describe('Where it is answered, if the interface has an address of its own.'),
        instructions: text.describe('What an MCP server tells the models that use it.'),
        exchanges: z.array(exchange),
      }),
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
    tools: z.array(tool).describe('What its MCP server listed when it was asked.'),
    quotes: z.array(paymentQuote).describe('What its endpoint asked to be paid for a probe, with x402.'),
    own_words: some({ price: pairs }),
  }),
  access: some({
    ...endpoint,
    protocol: z.literal('a2a'),
    other_addresses: z.array(some(endpoint)),
    schemes,
    schemes_elsewhere: z
      .array(some({ declared_in: sourceId, schemes }))
      .describe('What each further source states, whether or not it agrees with `schemes`.'),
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
    statement: z.union([text, texts]).describe('One string. Only older documents hold a list.'),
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
  terms: some({ proposals: z.array(proposal) }),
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

export type Interface = NonNullable<Sections['asked']['interfaces']>[number];
