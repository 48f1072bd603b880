// How people say what they charge, as against the other prices that an agent may work with.
import type { Cues } from '../cues.ts';

const MONEY = '({amount}|# (credits?|coins))';
const UNIT = `(calls?|requests?|req|quer(y|ies)|tasks?|jobs?|runs?|uses?|lookups?|search(es)?|messages?|pages?|documents?|images?|scans?
  |checks?|reports?|tokens|seats?|users?|months?|mo|years?|yr|minutes?|min|invocations?|executions?|credits?|transactions?)`;
const SERVICE = `(agent|service|api|endpoints?|tools?|server|it|this|access|usage|use|calls?|requests?|lookups?|search(es)?|quer(y|ies)|everything|views|plan|app)`;
const FREE = `(?<![a-z]-)free(?![-/][a-z]| (text|form|from|of (?!charge|cost)|up|space|shipping|delivery|slots?|time|speech|trip|cash|memory|disk|parking|wi ?fi|cancell?ation))`;
const CHARGE = `(costs?|priced?|prices|pricing|fees?|charge[sd]?|billed|pays?|payment|paid|x402|starts? at|starting (at|from)|plan|tier|subscription)`;

export const priceCues: Cues = {
  words: `${MONEY}|${CHARGE}|free|billing|commission|cents|metered`,
  heading: `^(our |api |simple,? |transparent )?(pricing|prices?|plans|fees|costs?)( (and|&) {word}| details| notes?| range| model| tiers?| plans?| per {word})?:?$
    |how much|(it|this|really) (cost|free)|what ~ costs?`,
  rules: [
    {
      weight: 9,
      says: [
        `${MONEY}[+)]?( ?[a-z]{3,4})? ?(/ ?|per |an? |each |for (each|every) )(# ?|million |thousand )?({word} )?${UNIT}|${MONEY} (monthly|annually|yearly|each)`,
        `${CHARGE}:? … ${MONEY} & ${SERVICE}|we|our|you|x402|each|per|flat|^(costs?|price|pricing|fees?)|prices (from|start)`,
        `${MONEY}( ?[a-z]{3,4})? (per {word}|flat|fee|one time|via x402|on (base|solana))|(uses|consumes|deducts) # credits?`,
        '(?<!(that|which|what) )costs? (just |only |about )?{amount}|^pay {amount}|^(each|every) {word} is {amount}|{amount} (one off|setup)',
      ],
    },
    { weight: 8, says: [MONEY], underHeading: true },
    {
      weight: 7.5,
      says: [
        'free (of charge|to (use|call|try|start)|for (all|everyone|anyone|personal|non ?commercial|agents|developers)|forever|and open)',
        `${SERVICE} (is|are|remains?) ({word} )?${FREE}|(completely|entirely|totally|always|100%|currently) ${FREE}|at no (cost|charge)|costs nothing`,
        '(no|zero) ({word} )?(fees?|charge|commission)|(not|never) charge|(no|without) … (payment|subscription) (is )?(currently )?(required|needed)',
        `free (tier|plan|trial|quota|allowance)|first # ~ free|# free ${UNIT}|# ?% ({word} )?(fee|commission)|(fee|commission) (of|is) # ?%`,
      ],
    },
    { weight: 7, says: ['{amount}'], in: ['pricing'] },
    {
      weight: 6,
      in: ['card', 'api', 'llms', 'home', 'pricing', 'documentation'],
      says: [
        '(^|[(]|[|—:-] |[.] )~?(from )?{amount}( ?- ?[$]?#)?( usdc?)?([)]|[.]?$| [|—])|/\\S{1,60} {amount}|for (just |only )?{amount}[.]?$',
        `(^|[(]|[,:—|] )${FREE}([,.;:)!]|$| [—|])|^(an? )?${FREE} {word}|(a|and) free(,| (public|hosted|open|api|service|tool|agent|mcp))`,
      ],
    },
    {
      weight: 4,
      says: [`pa(y|id) per ${UNIT}|pay as you go|(billed|charged|priced|metered) (per|by|monthly|annually)`],
    },
    {
      weight: 4,
      says: [
        `cents per ${UNIT}|(requires?|needs?) ~ (paid|subscription|payment)|paid (plans?|tiers?|tools?)|is paid[.]`,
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
