// Which topic a field of a source's own speaks to, judged by its name. Its value is only ever quoted.
import type { Json } from '../../json/values.ts';
import { asWords, hasWords } from '../../quantities/names.ts';

export type Topic =
  'price' | 'retention' | 'region' | 'promises' | 'privacy' | 'refusals' | 'limits' | 'built_with' | 'contact';

/** Names are matched in snake_case, without a leading `x-`. */
interface Rule {
  name: RegExp;
  unless?: RegExp;
  /** For a name that is not enough alone: what the value, written as JSON, has to match, or must not. */
  holding?: RegExp;
  unlessHolding?: RegExp;
  /** `payment: false` is a feature flag, but `retention: false` is a statement. */
  flagsCount?: boolean;
  /** Counts only this near the top, where it can be about the agent itself. */
  shallow?: boolean;
  /** Where it applies: inside a field on one of these topics, outside every topic, or both. Outside, unless stated. */
  within?: (Topic | 'outside')[] | 'anywhere';
}

const RETENTION: Rule[] = [
  {
    name: /retention|(^|_)(retain(s|ed)?_(data|for|days)|data_(retained|ttl|kept)|deleted?_after|kept_for)(_|$)/,
    unless:
      /(customer|user|employee|talent|client|audience|player|subscriber|context|knowledge)_retention|retention_(rate|analy|market|strateg|campaign|cohort|curve)/,
    flagsCount: true,
    within: 'anywhere',
  },
];

const REGION: Rule[] = [
  {
    name: hasWords(
      'residency|data_sovereignty|(processed|hosted|stored)_in',
      '(data|processing|storage|hosting)_(regions?|locations?|countr(y|ies))',
    ),
    unless: /(tax|user|customer|medical|visa)_residency/,
    within: 'anywhere',
  },
  {
    name: /(^|_)(regions?|locations?|jurisdictions?|countr(y|ies))$/,
    unless: hasWords('user|geo|track\\w*|collect\\w*'),
    within: ['privacy'],
  },
];

const PROMISES: Rule[] = [
  {
    name: hasWords(
      'no_(model_|ai_)?training|trains?_on|training_on_\\w+|(used?_for|data|data_for)_(model_|ai_)?training|training_opt_out',
      'third_party_sharing|data_sharing|no_human_reading',
    ),
    flagsCount: true,
    within: 'anywhere',
  },
  { name: hasWords('training|sharing|promises'), flagsCount: true, within: ['privacy'] },
];

/** Names of something that the agent does with other people's prices and payments. */
const WORK_ON_PRICES =
  /^(get|fetch|check|list|lookup|compare|track|calculate|search|create|make|send|process|verify|predict)_|_(feeds?|lookup|alerts?|history|oracles?|tracking|predictions?|analysis|optimi[sz]ation|estimation|comparison|monitoring)$/;
const BILLING_CONTACT = /^(billing|payments?|pricing|sales)_(contacts?|email|support|phone)(_|$)/;

const PRICE: Rule[] = [
  { name: /^(pricing|free|is_free|paid|is_paid|payment_required|requires_payment)$/, flagsCount: true },
  {
    name: hasWords(
      'prices?|pricing|costs?|fees?|(micro)?payments?|billing|tariffs?|x402|monetization|rate_card|free_tier|max_amount_required',
    ),
    unless: new RegExp(`${WORK_ON_PRICES.source}|${BILLING_CONTACT.source}`),
  },
  // An x402 quote. Elsewhere, `accepts` lists media types.
  { name: /^accepts$/, holding: /"(payTo|pay_to|maxAmountRequired|asset)":/ },
  { name: /^(plans?|tiers?|subscriptions?|rates?|charges?)$/, holding: /[$€£] ?\d|\d ?(USD|EUR|GBP)|"currency":/ },
];

const PRIVACY: Rule[] = [
  {
    name: hasWords(
      'privacy|gdpr|hipaa|pii|confidentiality|data_(policy|policies|handling|use|usage|protection|deletion|storage|collection)|stores_data',
    ),
    flagsCount: true,
  },
];

const CONTACT: Rule[] = [
  { name: hasWords('contacts?|email|telegram'), shallow: true },
  { name: /^support(_url)?$/, shallow: true },
  { name: BILLING_CONTACT, shallow: true, within: ['outside', 'price'] },
  { name: /^(contacts?|(contact_|support_)?email|support)$/, holding: /@|https?:/, shallow: true, within: ['price'] },
];

const LIMITS: Rule[] = [
  {
    name: hasWords(
      'rate_?limit(s|ing)?|quotas?|limits|(daily|hourly|monthly|request|usage)_limit|throttling|max_(parallel|concurren\\w+|requests|\\w+_bytes)',
      '(requests|calls)_per_(second|sec|minute|min|hour|day|month)',
    ),
    within: ['outside', 'refusals'],
  },
  // Constraints and limitations that are rates or sizes refuse no kind of work.
  {
    name: hasWords('max|maximum|limit|size|bytes|timeout|rate|concurren\\w+|rp[smd]|per_(second|minute|hour|day)'),
    holding: /\d/,
    within: ['refusals'],
  },
  {
    name: /^(|limitations?|constraints|restrictions)$/,
    holding:
      /^".*\d ?([kmg]i?b\b|bytes|tokens|characters|concurrent|rp[sm]\b|[a-z ]{0,16}(\/| per )(s\b|sec|min|h\b|hour|day|month))/i,
    unlessHolding: /\b(not|never|no(?! more))\b|n't|[.;] /i,
    within: ['outside', 'refusals'],
  },
];

const REFUSALS: Rule[] = [
  {
    name: hasWords(
      'limitations?|forbidden|prohibited|not_to_use|do_not_use|not_for|boundary|boundaries|constraints|restrictions|exclu(des|ded|sions)',
      'out_of_scope|non_goals|non_capabilities|refus(es?|als?)|will_not|wont_do|never_do|disallowed|not_(allowed|supported|suitable)|unsupported|does_not|cannot|disabled_interactions|guardrails',
    ),
  },
];

const BUILT_WITH: Rule[] = [
  {
    name: hasWords('framework|model|llm|runtime|platform|stack|harness|built_with|powered_by'),
    unless:
      /(access|business|trust|threat|data|security|revenue|governance|permission|custody|service|auth\w*)_model|(legal|compliance|governance)_framework|model_(catalog\w*|list|count)|(^|_)models(_|$)/,
    shallow: true,
  },
  // A list of models with an entry for each, or one that is on offer, is a catalogue.
  {
    name: /^((llm|ai|base|underlying)_)?models(_used)?$/,
    unlessHolding: /^\[\{|:\{|^"(\/|https?:|[A-Z]{3,6} \/)/,
    shallow: true,
  },
];

/** The first topic with a rule that applies is the field's. */
const RULES: [Topic, Rule[]][] = [
  ['retention', RETENTION],
  ['region', REGION],
  ['promises', PROMISES],
  ['price', PRICE],
  ['privacy', PRIVACY],
  ['contact', CONTACT],
  ['limits', LIMITS],
  ['refusals', REFUSALS],
  ['built_with', BUILT_WITH],
];

/** Fields that are on no topic alone, and are quoted when they stand beside a field on this one. */
export const BESIDE: Partial<Record<Topic, RegExp>> = {
  price:
    /^(currency(_code)?|denomination|units?|per|period|interval|quantity|decimals|network|chain(_id)?|testnet|asset|token|scheme|amount)$/,
  retention: /^units?$/,
  limits: /^(window|period|interval)(_\w+)?$/,
};
/** The same, for fields that apply to everything below them as well. */
export const AROUND: Partial<Record<Topic, RegExp>> = { price: /^((default_)?currency(_code)?|testnet)$/ };

/** The topic of a member, given the topic of what holds it. A list's item has the name "". */
export function topicOf(
  key: string,
  value: Json | undefined,
  depth: number,
  outer: Topic | undefined,
): Topic | undefined {
  const name = asWords(key);
  const applies = ({ within = ['outside'], ...rule }: Rule) =>
    (within === 'anywhere' || within.includes(outer ?? 'outside')) &&
    (typeof value !== 'boolean' || rule.flagsCount) &&
    (!rule.shallow || depth <= 2) &&
    rule.name.test(name) &&
    !rule.unless?.test(name) &&
    (rule.holding?.test(JSON.stringify(value)) ?? true) &&
    !rule.unlessHolding?.test(JSON.stringify(value));
  return RULES.find(([, rules]) => rules.some(applies))?.[0] ?? outer;
}
