// Which topic a field of a card's own speaks to, judged by its name. Its value is only ever quoted.

export type Topic =
  'price' | 'retention' | 'region' | 'promises' | 'privacy' | 'refusals' | 'limits' | 'built_with' | 'contact';

/** Matches whole words of a name that has been turned into snake_case. */
const words = (alternatives: string) => new RegExp(`(?:^|_)(?:${alternatives})(?:_|$)`);

interface Rule {
  topic: Topic;
  name: RegExp;
  unless?: RegExp;
  /** `payment: false` is a feature flag, but `retention: false` is a statement. */
  flagsCount?: boolean;
  /** Counts only this near the top, where it can be about the agent itself. */
  shallow?: boolean;
}

const HANDLING: Rule[] = [
  {
    topic: 'retention',
    name: /retention|(^|_)(retain(s|ed)?_(data|for|days)|data_(retained|ttl|kept)|deleted?_after|kept_for)(_|$)/,
    unless:
      /(customer|user|employee|talent|client|audience|player|subscriber|context|knowledge)_retention|retention_(rate|analy|market|strateg|campaign)/,
    flagsCount: true,
  },
  {
    topic: 'region',
    name: words('residency|processed_in|(data|processing|storage)_(regions?|locations?|countr(y|ies))'),
  },
  {
    topic: 'promises',
    name: words(
      'no_training|trains?_on|(used_for|data)_training|training_opt_out|third_party_sharing|data_sharing|no_human_reading',
    ),
    flagsCount: true,
  },
];

/** Inside a privacy block, plainer names are enough. */
const WITHIN_PRIVACY: Rule[] = [
  ...HANDLING,
  {
    topic: 'region',
    name: /(^|_)(regions?|locations?|jurisdictions?|countr(y|ies))$/,
    unless: words('user|geo|track\\w*|collect\\w*'),
  },
  { topic: 'promises', name: words('training|sharing|promises'), flagsCount: true },
];

/** Names of something that the agent does with other people's prices and payments. */
const WORK_ON_PRICES =
  /^(get|fetch|check|list|lookup|compare|track|calculate|search|create|make|send|process|verify|predict)_|_(feeds?|lookup|alerts?|history|oracles?|tracking|predictions?|analysis|optimi[sz]ation|estimation|comparison|monitoring)$/;

const RULES: Rule[] = [
  ...HANDLING,
  { topic: 'price', name: /^(pricing|free|is_free|paid|is_paid|payment_required|requires_payment)$/, flagsCount: true },
  {
    topic: 'price',
    name: words(
      'prices?|pricing|costs?|fees?|(micro)?payments?|billing|tariffs?|x402|monetization|rate_card|free_tier|max_amount_required',
    ),
    unless: WORK_ON_PRICES,
  },
  {
    topic: 'privacy',
    name: words(
      'privacy|gdpr|hipaa|pii|confidentiality|data_(policy|policies|handling|use|usage|protection|deletion|storage|collection)|stores_data',
    ),
    flagsCount: true,
  },
  { topic: 'contact', name: words('contacts?|email|telegram'), shallow: true },
  { topic: 'contact', name: /^support(_url)?$/, shallow: true },
  {
    topic: 'limits',
    name: words(
      'rate_?limit(s|ing)?|quotas?|limits|(daily|hourly|monthly|request|usage)_limit|throttling|max_(parallel|concurren\\w+|requests|\\w+_bytes)',
    ),
  },
  {
    topic: 'refusals',
    name: words(
      'limitations?|forbidden|prohibited|not_to_use|do_not_use|not_for|boundary|boundaries|constraints|restrictions|exclu(des|ded|sions)|' +
        'out_of_scope|non_goals|non_capabilities|refus(es?|als?)|will_not|wont_do|never_do|disallowed|not_(allowed|supported|suitable)|unsupported|does_not|cannot|disabled_interactions|guardrails',
    ),
  },
  {
    topic: 'built_with',
    name: words('framework|models?|llm|runtime|platform|stack|harness|built_with|powered_by'),
    unless:
      /(access|business|trust|threat|data|security|revenue|governance|permission|custody|service|auth\w*)_model|(legal|compliance|governance)_framework/,
    shallow: true,
  },
];

export const asWords = (key: string) =>
  key
    .slice(-100)
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_');

/** The topic of a member, given the topic of what holds it. Only handling is named more exactly further in. */
export function topicOf(key: string, isFlag: boolean, depth: number, outer: Topic | undefined): Topic | undefined {
  const name = asWords(key);
  const inner = outer === 'privacy' ? WITHIN_PRIVACY : HANDLING;
  const rules = outer === undefined ? RULES : inner;
  const applies = (rule: Rule) =>
    (!isFlag || rule.flagsCount) && (!rule.shallow || depth <= 2) && rule.name.test(name) && !rule.unless?.test(name);
  return rules.find(applies)?.topic ?? outer;
}
