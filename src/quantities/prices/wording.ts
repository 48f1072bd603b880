// What a text that is no price still says about paying. Every pattern here takes time linear in the text.
import type { Scalar } from '../../json/values.ts';
import { isOneOf } from '../names.ts';
import { asPhrase } from '../reading.ts';

const anyOf = (...alternatives: string[]) => new RegExp(`\\b(?:${alternatives.join('|')})\\b`, 'i');

const FREE = isOneOf('((completely|always|100%) )?free( of charge| to use| forever)?|no (charge|cost)|gratis');
const AMOUNT =
  /\p{Sc} ?\.?\d|\d ?(?:\p{Sc}|%|[A-Z]{3,6}\b)|\b(?:USD|EUR|GBP)[A-Z]? ?\d|(?<![v\d.])\d{1,9}\.\d{1,9}(?![\d.])|\d ?[a-z]{0,9} (?:per|an?) [a-z]/u;
const MONEY_WORD = anyOf(
  'cents?|dollars?|euros?|pounds|yen|sats|satoshis?|percent(age)?|bps',
  '\\d{1,9} ?(usd[ct]?|eur|gbp|eth|sol|kr|credits?|tokens?|points)',
);
const MONEY_CODE = /\d ?(?:USD[CT]?|EURC?|GBP)\b/;
const PLAN = anyOf(
  'freemium|subscriptions?|tier(s|ed)?|plans?|trials?|enterprise|quot(e|es|ed|ation)|negotia\\w{1,6}|contact (us|sales)',
  'custom|var(y|ies|iable)|dynamic|depend(s|ing)|overages?|surcharges?|discounts?|commissions?|minimum|credits|hybrid',
  '(extra|additional|other|gas|network|setup) (fees?|costs?|charges?)|costs? (more|extra)|separately|may apply|on request',
);
/** Whether, or by what, the agent charges. */
const CHARGING = anyOf('free|no (charge|cost|fee)s?|per[ -](call|request|use|task|query|month)');
const PAID = anyOf(
  'paid|pay(s|ing|ments?)?|micropayments?|premium|pro|upgrades?|bill(ed|ing)|charge[sd]?|fees?|costs?|prices?|priced|purchase|x402',
  'licen[cs](e|ing) required|commercial|non-?commercial|personal use|first \\d{1,9}|up to \\d{1,9}|thereafter|basic|advanced',
);
/** "No fees" and "free of charge" use the words of paying to deny it. */
const DENIAL =
  /\b(?:no|without|zero|free of)(?: (?!but\b)[\w-]{1,20},?){0,4}? (?:payments?|fees?|costs?|charges?|subscriptions?|billing|credits|(?:paid )?(?:tiers?|plans?))\b(?: or (?:payments?|fees?|subscriptions?))?/gi;
/** Ways of charging that an amount beside them spells out in full. */
const SIMPLE_MODEL = isOneOf(
  '(pay )?per [a-z]+|pay as you go|(fixed|flat)( rate| fee| price)?|paid|metered|usage( based)?|one time',
  'subscription|tiered|monthly|yearly|annual|prepaid|postpaid|invoiced?',
);
const WAY_TO_PAY =
  /^(?:(?:x402|l402|mpp|ap2|exact|stripe|paypal|lightning|crypto|cards?|usdc|usdt|base|solana|on|via|v\d|micropayments?)(?:[ ,+/]+|$))+$/;

const asSpaced = (value: Scalar | undefined) => asPhrase(value).replace(/[_-]/g, ' ');
const undenied = (text: string) => text.replace(/_/g, ' ').replace(DENIAL, '');

export const saysFree = (value: Scalar): boolean => FREE.test(asSpaced(value));
export const mentionsCharging = (text: string): boolean => CHARGING.test(text);
export const mentionsMoney = (text: string): boolean => /\p{Sc} ?\d|\d ?\p{Sc}/u.test(text) || MONEY_CODE.test(text);
export const mentionsAmount = (text: string): boolean => AMOUNT.test(text) || MONEY_WORD.test(text);
export const mentionsPlan = (text: string): boolean => PLAN.test(undenied(text));
export const mentionsPaying = (text: string): boolean => PAID.test(undenied(text));
export const isSimpleModel = (value: Scalar | undefined): boolean => SIMPLE_MODEL.test(asSpaced(value));
export const isWayToPay = (value: Scalar): boolean => WAY_TO_PAY.test(asSpaced(value));
