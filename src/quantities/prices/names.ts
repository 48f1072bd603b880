// What a field's name says about the amount in it or below it.
import { remembering } from '../../runtime/remember.ts';
import { currencyOfWord } from '../money/currencies.ts';
import { asWords, hasWords, isOneOf, isRoute, NOTE } from '../names.ts';
import { periodOfAdverb } from '../time-units.ts';
import { unitOf } from './units.ts';

const PRICE_WORD = isOneOf('prices?|pricing|costs?|fees?|tariffs?|charges?|rates?');
/** These may stand beside a price word and leave its meaning alone. Any other word may be a currency or a scale. */
const NEUTRAL = isOneOf(
  'amount|value|in|flat|fixed|default|standard|list|unit|info|range|table|card|schedule|display|formatted|human|readable',
  'api|service|agent|skill|tool|call|request|query|task|usage|access|subscription|(micro)?payments?|billing|x402',
);
/** Units that are some fraction of a currency, or of unknown worth. */
export const SCALED = hasWords(
  'm?cents?|pence|micros?|milli\\w*|nanos?|atomic|atoms|minor|smallest|raw|g?wei|lamports|msats?|u_?usdc?|micro_?usdc?',
  'base_units?|units|unit_amount(_decimal)?|e\\d+|credits?|points|coins',
);
/** Kinds of fee that come on top of a price, or in place of one. */
export const PART_OF_THE_COST =
  'platform|protocol|network|transaction|tx|processing|facilitator|withdrawal|listing|trading|swap|registration|hosting|shipping';
/** Amounts that are not what a caller pays for the work, or are only part of it. */
const NOT_THE_PRICE = hasWords(
  'min|minimum|max|maximum|from|start(s|ing)|base|floor|ceiling|cap|threshold|up_to|free|freemium|trials?|promo\\w*|intro\\w*',
  'discounts?|discounted|savings?|off|coupons?|bonus|rebates?|refunds?|rewards?|payouts?|earn\\w+|revenue|referrals?|affiliates?',
  'balances?|budgets?|spend\\w*|deposits?|top_?ups?|stakes?|staking|escrow|bount(y|ies)|donations?|tips?|suggested',
  'percent\\w*|pct|bps|commissions?|share|split|margin|markup|multipliers?|factor|ratio|tax(es)?|vat|exchange|conversion',
  'estimated?s?|indicative|approx\\w*|typical|average|avg|median|examples?|samples?|old|previous|original|was|future|planned',
  'overages?|surcharges?|extra|additional(?!_(properties|info|data|metadata))|setup|penalt(y|ies)|late|cancellation|gas|totals?|stats|statistics|tokenomics',
  `(${PART_OF_THE_COST})_(fees?|costs?)`,
);
const QUOTA = hasWords(
  'limits?|rate_?limit\\w*|quotas?|included|includes|allowance|burst|concurren\\w+|sla|uptime|latency',
);
const COUNT = hasWords(
  'calls|requests|queries|tokens|messages|tasks|seats|users|pages|items|count|quantity|size|[kmg]b|rp[smd]|priority|level|order',
  'ms|seconds|minutes|hours|days|months|years?|ttl|retries|rating|score|weight|duration|expir\\w+|valid\\w*|precision',
);
/** Plumbing that is rightly a number. A number under any other name may be a price that we did not understand. */
export const NUMERIC_PLUMBING =
  /(?:^|_)(?:version|ids?|decimals|timeout\w*|chain|network|port|code|status|confirmations|phone|at|updated)$/;
const PLUMBING = new RegExp(
  `${NUMERIC_PLUMBING.source}|(?:^|_)(?:networks|chains|wallets?|address(?:es)?|token|assets?|protocols?|facilitators?|schemes?|methods?|rails?|` +
    'urls?|uri|href|links?|docs?|documentation|contacts?|email|support|headers?|providers?|processor|recipient|receiver|payee|pay_?to|contract|mint|symbol|' +
    'settlement|mime_type|intent|testnet|enabled|currencies|(?:accepted|supported)_\\w+|(?:network|chain|token)_name|accepts)$|^extra$',
);
const SETTING =
  /^(?:(?:price|pricing|cost|fee|billing|payment|default|base|settlement)_)?(?:currency(?:_code)?|denomination|units?|per|period|interval|cycle|frequency)$/;
const MODEL = /^(?:(?:price|pricing|cost|fee|billing|payment)_)?(?:model|type|mode|kind|structure|strategy)$/;
/** The members that say what an item is, best first. */
export const LABELS =
  'id name path route endpoint resource skill skill_id tool service operation action plan tier title label'.split(' ');
/** Maps and lists that have one thing on offer for each entry. */
const COLLECTION = isOneOf(
  '(\\w+_)?(endpoints|routes|paths|resources|skills|tools|services|operations|actions|offerings|products|models|plans|tiers|packages|subscriptions)',
  '(per|by)_(skill|tool|endpoint|route|model)',
);
const PLAN_NAME = hasWords(
  'plans?|tiers?|free|basic|starter|hobby|community|developer|plus|pro|premium|team|business|growth|enterprise',
);

export interface Name {
  /** The name in snake_case. */
  words: string;
  role: 'amount' | 'setting' | 'model' | 'note' | 'plumbing';
  /** Whether it has a word such as "price" or "fee". */
  isPrice: boolean;
  /** Whether an amount below it is scaled, partial, or not the price. */
  isDoubtful: boolean;
  /** Whether the numbers below it are limits on use. */
  isQuota: boolean;
  /** Whether a bare number in it counts something other than money. */
  isCount: boolean;
  isCollection: boolean;
  isPlan: boolean;
  currency?: string;
  per?: string;
  /** The words that none of the above accounts for. */
  rest: string[];
}

function roleOf(words: string): Name['role'] {
  if (SETTING.test(words)) return 'setting';
  if (MODEL.test(words)) return 'model';
  if (/(?:^|_)per_/.test(words)) return 'amount';
  if (NOTE.test(words)) return 'note';
  return PLUMBING.test(words) ? 'plumbing' : 'amount';
}

const PLAIN = { isPrice: false, isDoubtful: false, isQuota: false, isCount: false, isCollection: false, isPlan: false };

export const readName = remembering((name): Name => {
  // A path or an address names what is sold there. Its words are about that, and not about the price.
  if (isRoute(name) || name.includes('://')) return { ...PLAIN, words: '', role: 'amount', rest: [name] };
  const words = asWords(name);
  const isCollection = COLLECTION.test(words);
  const currencies = words.split('_').flatMap((word) => currencyOfWord(word) ?? []);
  const plain = words.split('_').filter((word) => !currencyOfWord(word));
  const perAt = plain.includes('per') && !isCollection ? plain.indexOf('per') : plain.length;
  const [head, unit] = [plain.slice(0, perAt), plain.slice(perAt + 1).join(' ')];
  const period = head.map(periodOfAdverb).find(Boolean);
  const per = unit ? unitOf(period ? `${unit} per ${period}` : unit) : period;
  const headWords = head.join('_');
  const isUnclear = (unit !== '' && !per) || currencies.length > 1 || (words === '' && name !== '');
  return {
    words,
    role: roleOf(words),
    isPrice: head.some((word) => PRICE_WORD.test(word)),
    isDoubtful: isUnclear || NOT_THE_PRICE.test(headWords) || SCALED.test(headWords),
    isQuota: QUOTA.test(headWords),
    isCount: COUNT.test(headWords),
    isCollection,
    isPlan: PLAN_NAME.test(headWords),
    currency: currencies[0],
    per,
    rest: isCollection
      ? []
      : head.filter((word) => word && !PRICE_WORD.test(word) && !NEUTRAL.test(word) && !periodOfAdverb(word)),
  };
});
