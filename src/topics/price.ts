// What does it cost? A price is an amount with its currency, or free. A way to pay is no price.
import type { Cues } from '../prose/cues.ts';
import { compareDecimals, decimalOf, groupDecimal, isZero } from '../quantities/decimals.ts';
import { readPrices } from '../quantities/index.ts';
import { hasWords } from '../quantities/names.ts';
import { distinctBy } from '../runtime/distinct.ts';
import { counted } from '../words/text.ts';
import { amountInWords, AS_QUOTED, pricesIn, type PriceValue, readClauses, rateInWords } from './price-values.ts';
import { everyValue, type FieldRule, IN_TERMS, inBrief, type Question, type Test } from './topic.ts';

/** Names of something that the agent does with other people's prices and payments. */
const WORK_ON_PRICES =
  /^(get|fetch|check|list|lookup|compare|track|calculate|search|create|make|send|process|verify|predict)_|_(feeds?|lookup|alerts?|history|oracles?|tracking|predictions?|analysis|optimi[sz]ation|estimation|comparison|monitoring)$/;

export const BILLING_CONTACT = /^(billing|payments?|pricing|sales)_(contacts?|email|support|phone)(_|$)/;

const FIELD_NAMES: FieldRule[] = [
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

const MONEY = '({amount}|# (credits?|coins)|(?!an? ){count} (dollars?|euros?|cents?))';
const UNIT = `(calls?|requests?|req|quer(y|ies)|tasks?|jobs?|runs?|uses?|lookups?|search(es)?|messages?|pages?|documents?|images?|scans?
  |checks?|reports?|tokens|seats?|users?|months?|mo|years?|yr|minutes?|min|invocations?|executions?|credits?|transactions?)`;
const SERVICE = `(agent|service|api|endpoints?|tools?|server|it|this|access|usage|use|calls?|requests?|lookups?|search(es)?|quer(y|ies)|everything|views|plan|app)`;
const FREE = `(?<![a-z]-)free(?![-/][a-z]| (text|form|from|of (?!charge|cost)|up|space|shipping|delivery|slots?|time|speech|trip|cash|memory|disk|parking|wi ?fi|cancell?ation))`;
const CHARGE = `(costs?|priced?|prices|pricing|fees?|charge[sd]?|billed|pays?|payment|paid|x402|(starts?|begins?) at|sets? you back|starting (at|from)|plan|tier|subscription)`;

/** How people say what they charge, as against the other prices that an agent may work with. */
const cues: Cues = {
  words: `${MONEY}|${CHARGE}|free|billing|commission|cents|metered|on the house`,
  heading: `^(our |api |simple,? |transparent )?(pricing|prices?|plans|fees|costs?)( (and|&) {word}| details| notes?| range| model| tiers?| plans?| per {word})?:?$
    |how much|(it|this|really) (cost|free)|what ~ costs?`,
  rules: [
    {
      weight: 9,
      says: [
        `${MONEY}[+)]?( ?[a-z]{3,4})? ?(/ ?|per |an? |each |for (each|every) )(# ?|million |thousand )?({word} )?${UNIT}|${MONEY} (monthly|annually|yearly|each)`,
        `${CHARGE}:? … ${MONEY} & ${SERVICE}|plans|we|our|you|x402|each|per|flat|^(costs?|price|pricing|fees?)|prices (from|start)`,
        `${MONEY}( ?[a-z]{3,4})? (per {word}|flat|fee|one time|via x402|on (base|solana))|(uses|consumes|deducts) # credits?`,
        '(?<!(that|which|what) )costs? (just |only |about )?{amount}|^pay {amount}|^(each|every) {word} is {amount}|{amount} (one off|setup)',
      ],
    },
    { weight: 8, says: [MONEY], underHeading: true },
    {
      weight: 7.5,
      says: [
        'free (of charge|to (use|call|try|start)|for (all|everyone|anyone|personal|non ?commercial|agents|developers)|forever|and open)',
        `${SERVICE} (is|are|remains?) ({word} )?${FREE}|(completely|entirely|totally|always|100%|currently) ${FREE}|at no (cost|charge)|costs nothing|nothing to pay|on the house`,
        '(no|zero) ({word} )?(fees?|charge|commission)|is no cost|(not|never) charge|(no|without) … (payment|subscription) (is )?(currently )?(required|needed)',
        `free (tier|plan|trial|quota|allowance)|first (#|day|week|month|year) ~ free|we (charge|take) # ?%|# free ${UNIT}|# ?% ({word} )?(fee|commission)|(fee|commission) (of|is) # ?%`,
      ],
    },
    { weight: 7, says: ['{amount}'], in: ['pricing'] },
    {
      weight: 6,
      in: ['card', 'api', 'llms', 'home', 'pricing', 'documentation'],
      says: [
        '(^|[(]|[|—:-] |[.] )~?(from )?{amount}( ?- ?[$]?#)?( usdc?)?([)]|[.]?$| [|—])|/\\S{1,60} {amount}|for (just |only )?{amount}[.]?$',
        `(^|[(]|[,:—|] )${FREE}([,.;:)!]|$| [—|])|^(an? )?${FREE} {word}|open source and free|(a|and) free(,| (public|hosted|open|api|service|tool|agent|mcp))`,
      ],
    },
    {
      weight: 4,
      says: [`pa(y|id) per ${UNIT}|pay as you go|(billed|charged|priced|metered) (per|by|monthly|annually)`],
    },
    {
      weight: 4,
      says: [
        `cents per ${UNIT}|(requires?|needs?) ~ (paid|subscription|payment)|paid (plans?|tiers?|tools?)|is paid[.]|(subscription|payment) (is )?required|(is|are) paid (in|with|via) (usd[ct]?|x402)`,
        '(pricing|prices?) (is|are) (custom|negotiable|(available )?on request)|^(custom|volume|enterprise) pricing|(contact|talk to) (us|sales) (for|about) (pricing|a quote)',
      ],
    },
    { weight: 2, says: [`${FREE}|paid|fees?|charge[sd]?|billed|costs?|custom|contact (us|sales)`], underHeading: true },
  ],
  translated: [
    { weight: 8, says: ['{amount} & {charge}'] },
    { weight: 7, says: ['{amount}'], in: ['pricing'] },
    { weight: 5, says: ['{free}'], in: ['card', 'api', 'llms', 'home', 'pricing', 'documentation'] },
  ],
  untranslated: [{ weight: 5, says: ['{amount}'] }],
  adjustments: [
    [0.5, '{amount}'],
    [
      -12,
      '((?<!^)under|below|above|over|(?<!^less )than|worth|budget( of)?|sav(es?|ed|ing)|earn*|wins?|raised?) (up to )?{amount}',
    ],
    [-12, '{amount} ?(b|bn|billion|million)|salar(y|ies)|revenue|market cap|liabilit(y|ies)|damages|prizes?|rewards?'],
    [
      -12,
      'refunds? of|per night|(share|stock) price|(e[.]g|for example|example:|such as|negotiates?) … {amount}|feel free|you are free',
    ],
    [-9, '(finds?|lists?|search(es)?|compares?|tracks?|discovers?|recommends?) ({word} ){0,3}(free|with no|that cost)'],
  ],
  headingAdjustments: [[-12, 'examples?|samples?|liability|disabled|non capabilities']],
  sources: { pricing: 2, card: 1, terms: -0.5 },
  notIn: ['privacy'],
};

const isFree = ({ amount }: PriceValue) => isZero(amount);
const byAmount = (a: PriceValue, b: PriceValue) => compareDecimals(a.amount, b.amount);

/** "0.008 to 0.04 USDC per call (9 prices)". A metered rate keeps its own words, since it never stands without its cap. */
function inOneLine(values: PriceValue[]): string {
  const [first] = values;
  if (!first || values.length === 1) return first?.text ?? '';
  const alike = Map.groupBy(values, (value) =>
    value.cap ? value.text : isFree(value) ? '' : `${value.currency ?? ''} ${value.per ?? ''}`,
  );
  const ranges = [...alike.values()].map((group, index) => {
    const lowest = group.reduce((least, one) => (byAmount(one, least) < 0 ? one : least));
    const highest = group.reduce((most, one) => (byAmount(one, most) >= 0 ? one : most));
    if (lowest.cap) return lowest.text;
    const from = byAmount(lowest, highest) === 0 ? '' : `${groupDecimal(lowest.amount)} to `;
    return isFree(lowest) && alike.size > 1
      ? `${index === 0 ? 'Free' : 'free'} in part`
      : from + amountInWords(highest);
  });
  const said = [...ranges.slice(0, 3), ...(ranges.length > 3 ? ['and others'] : [])].join('; ');
  const isOneRange = values.length === 2 && values.every(({ end, offering }) => end && !offering);
  return isOneRange ? said : `${said} (${counted(values.length, 'price')})`;
}

/** A quote never merges into a range of claimed prices. Two sources that state one price state it once. */
function summary(values: PriceValue[]): string {
  const distinct = distinctBy(values, ({ text }) => text);
  const quotes = distinct.filter(({ quoted_for }) => quoted_for).map((value) => ({ text: rateInWords(value) }));
  const claimed = inOneLine(distinct.filter(({ quoted_for }) => !quoted_for));
  return [claimed, quotes.length > 0 && `${inBrief(quotes, ' or ')}, ${AS_QUOTED}`].filter(Boolean).join('; ');
}

/** A metered rate with no cap that we can read may come to anything. */
const capOf = ({ cap, cap_amount }: PriceValue) => (cap ? Number(cap_amount ?? Infinity) : 0);

/** A quote has no unit, so it is set beside every price in its currency. */
function isQuotedAbove(value: PriceValue, known: PriceValue[]): boolean {
  const alike = known.filter((one) => isFree(one) || one.currency === value.currency);
  return value.quoted_for !== undefined && alike.length > 0 && alike.every((one) => byAmount(value, one) > 0);
}

/** A price that appears, or that is counted in another way, is worse too, unless it is free or beside a known one. */
function isWorse(before: PriceValue[], after: PriceValue[]): boolean {
  // Where each side prices one offering, that may have been renamed with its new price.
  const isOne = [before, after].every((values) => values.every(({ offering }) => offering === values[0]?.offering));
  const offeringOf = ({ offering }: PriceValue) => (isOne ? undefined : offering);
  const keyOf = (value: PriceValue) => JSON.stringify([offeringOf(value), value.currency, value.per]);
  const [was, is] = [Map.groupBy(before, keyOf), Map.groupBy(after, keyOf)];
  const replaced = new Set([...was].flatMap(([key, values]) => (is.has(key) ? [] : values.map(offeringOf))));
  return [...is].some(([key, values]) => {
    const [earlier, later] = [was.get(key)?.toSorted(byAmount), values.toSorted(byAmount)];
    if (!earlier)
      return later.some((value) => (!isFree(value) && replaced.has(offeringOf(value))) || isQuotedAbove(value, before));
    // The dearest are set side by side, so that a cheap price which comes or goes does not shift the others.
    const shift = earlier.length - later.length;
    return later.some((value, index) => {
      const was = earlier[Math.max(0, index + shift)] ?? value;
      return byAmount(value, was) > 0 || capOf(value) > capOf(was);
    });
  });
}

function parse(text: string): Test<PriceValue> | undefined {
  const [, written, list = ''] = /^<=\s*([\d.]+)\s*([A-Za-z][\w |]*)?$/.exec(text) ?? [];
  const most = decimalOf(written?.replace(/^\./, '0.'), { isEnglish: true });
  const currencies = list
    .split('|')
    .map((one) => one.trim().toUpperCase())
    .filter(Boolean);
  if (most === undefined || (currencies.length === 0 && !isZero(most))) return undefined;
  // No currency is converted, so a price in another one cannot be judged. Only nothing is less than any amount of it.
  const test = everyValue<PriceValue>((value) =>
    isFree(value) || isZero(most) || currencies.includes(value.currency?.toUpperCase() ?? '')
      ? compareDecimals(value.amount, most) <= 0
      : undefined,
  );
  return (values) => {
    const judged = test(values);
    return judged.result === 'unknown'
      ? { ...judged, why: 'That is another currency, and none is converted.' }
      : judged;
  };
}

const AMOUNT_IN_PROSE = /(?<=[$€£] ?)\d[\d,.]*|(?<![\d,.])\d[\d,.]*(?= ?(?:USD[CT]?|EURC?|GBP)\b)/g;

function goesBeyond(sentence: string, values: PriceValue[]): boolean {
  const amounts = (sentence.match(AMOUNT_IN_PROSE) ?? []).map((written) => parseFloat(written.replaceAll(',', '')));
  return amounts.some((amount) => values.every((value) => amount > Number(value.amount)));
}

export const price: Question<PriceValue> = {
  name: 'price',
  question: 'What does it cost?',
  label: 'Price',
  silence: {
    path: 'sells.offerings.price',
    words: 'what it costs',
    question: 'What does it cost, and how is that charged?',
  },
  changes: /^(sells\.(menu|quotes|own_words)|(sells|terms)\..*\.(price|other_terms))(\.|$)/,
  fields: {
    section: 'sells',
    member: 'price',
    names: FIELD_NAMES,
    beside:
      /^(currency(_code)?|denomination|units?|per|period|interval|quantity|decimals|network|chain(_id)?|testnet|asset|token|scheme|amount)$/,
    around: /^((default_)?currency(_code)?|testnet)$/,
    read: readPrices,
  },
  cues,
  read: pricesIn,
  readAhead: readClauses,
  summary,
  order(values) {
    const [cheapest] = values.filter((value) => isFree(value) || value.currency === values[0]?.currency).sort(byAmount);
    return { group: cheapest?.currency ?? '', rank: Number(cheapest?.amount) };
  },
  isWorse,
  requirement: { example: '<=0.05 USD|USDC', label: 'Costs at most', parse, goesBeyond },
  advice: {
    field: { pricing: { amount: '0.05', currency: 'USD', per: 'call' } },
    page: { field: 'pricingUrl', path: '/pricing' },
    endsInPart: /^sells\.offerings\..+\.price$/,
    signed: [
      IN_TERMS,
      {
        price: {
          arrangement: 'fixed_fee',
          currency: 'USD',
          rates: [{ offering: 'your-skill-id', per_task: 5 }],
          grade: 'recorded',
        },
      },
    ],
  },
};
