// How much may I ask of it? An answer is a rate.
import { OFFERING_LISTS } from '../document/offerings.ts';
import type { Cues } from '../prose/cues.ts';
import { type Rate, readRates } from '../quantities/index.ts';
import { hasWords } from '../quantities/names.ts';
import { numberInWords } from '../words/text.ts';
import {
  DOCUMENTATION_PAGE,
  type FieldRule,
  type Found,
  foundIn,
  IN_DESCRIPTOR,
  type Question,
  type Reader,
} from './topic.ts';

const FIELD_NAMES: FieldRule[] = [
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

const CALLS = `(requests?|reqs?|calls?|quer(y|ies)|messages?|tasks?|jobs?|events?|lookups?|search(es)?|tokens|scans?|runs?|registrations?
  |uploads?|operations?|submissions?|posts?|writes?|reads?|credits)`;
const TIME = '(s|sec|second|m|min|minute|h|hr|hour|d|day|week|mo|month)s?';
const SIZE = `# ?([kmg]i?b|(kilo|mega|giga)?bytes|characters|chars|words|pages|rows|items|files|urls|records|documents|images|results|seconds|minutes|${CALLS})`;
const AT_MOST =
  '(max[.]?|maximum|at most|limit(ed|s)?|cap(ped)?|not exceed|(no|not be) (larger|bigger|longer|more) than|must be (under|below|(smaller|less|shorter) than))';

/** How people say how much, how large or how often a caller may ask. */
const cues: Cues = {
  words: `${CALLS}|${AT_MOST}|rate|quotas?|throttl*|concurren*|parallel|simultaneous|burst|times? out|unlimited|up to|cooldown|rejected|rp[msd]|qps|tpm|fair use`,
  heading:
    '(rate|usage|api|request|size|plan|service) limit*|^limits?( (and|&) {word})?:?$|quotas?|throttling|fair use|there ~ limits?',
  rules: [
    {
      weight: 9,
      says: [
        `(#|one|two|three|five|ten) ?({word} ){0,2}${CALLS} ?(/ ?|per |an? |every |each )({word} per |{count} ?)?${TIME}|# ?(rp[msd]|qps|tpm)|# ${CALLS} (daily|hourly|monthly)
          & !{amount} (per|for|/) ?#|(process(es|ed|ing)|handles|serves|serving|analy[sz]es|over|(?<!no more )than) #`,
        `(${CALLS}|usage|access|you|callers?|clients?) ~ (limited|capped|restricted) (to|at) # ?(/ ?|per |an? |every )${TIME} & !{amount}`,
        'limit (is|of) # (per|an?) (second|minute|hour|day)|(rate limit*|throttl*|quota) … (?!429|402)#|^(rp[msd]|qps|tpm): ?#|# ?[a-z]{0,7} cooldown|cooldown( of|:) #',
      ],
    },
    {
      weight: 7.5,
      says: [
        `${AT_MOST}:? ~ ${SIZE}|${SIZE} (max|maximum|limit|at most)|(max*|limit*) ~ (size|length|duration)( is| of|:)? #`,
        `# (concurrent|simultaneous|parallel) ~ (${CALLS}|connections|sessions)|(over|above|than) ${SIZE} (is|are|will be) (rejected|refused|truncated)`,
        `up to ${SIZE} & accepts?|supports?|upload*|send|submit|files?|input|batch|per (call|request|query)|at (a time|once)|each|can|may & !retain*|kept|stored?|take`,
        `no (rate|usage|request) (limits?|limiting|caps?|quotas?)|not rate limited|unlimited ~ (${CALLS}|usage|use)|${CALLS} (is|are) unlimited`,
        `(${CALLS}|responses?|connections?) times? out after #|bursts? (of|up to|to) #`,
      ],
    },
    { weight: 7, says: [`${SIZE}|# ?(/|per) ?${TIME} & !{amount}`], underHeading: true },
    {
      weight: 5,
      says: ['up to # (?!(hour|day|week|month|year|time|percent)){word}s & !{amount}'],
      in: ['card', 'api'],
    },
    {
      weight: 4,
      says: [
        '(is|are|be|may|we) ({word} )?(rate limit(ed)?|throttled?)|(rate|usage) limits? (may )?(appl(y|ies)|are|is|var(y|ies))',
        'subject to ~ (rate limit*|quotas?|fair use|usage limits)|fair use (policy|limits?)|exceed* (the|your) ~ (quota|rate limit)',
      ],
    },
    { weight: 1, says: ['limit*|quotas?|throttl*'], underHeading: true },
  ],
  translated: [{ weight: 8, says: ['{rate} & {limit}'] }],
  adjustments: [
    [1, 'rate limit*|per (ip|key|wallet|user|account|client)'],
    [-12, 'liabilit(y|ies)|limited (warranty|licen[cs]e)|for example|throughput of|tokens ?(/|per) ?s(ec|econd)?'],
  ],
  headingAdjustments: [[-12, 'examples?|samples?']],
  sources: { card: 1, pricing: 0.5, api: 0.5, documentation: 0.5, privacy: -7.5 },
};

function rate(count: number | undefined, of: string, per: string, at: string, offering?: string): Rate[] {
  if (count === undefined) return [];
  return [
    { count, of, per, at, text: `${numberInWords(count)} ${of} per ${per}${offering ? `, for ${offering}` : ''}` },
  ];
}

function read({ doc, ownFields }: Reader): Found<Rate> {
  const { access, sells } = doc.sections;
  const hourly = access?.limits?.requests_per_hour;
  const most = typeof hourly === 'object' ? hourly.most : hourly;
  const ofOfferings = OFFERING_LISTS.flatMap((list) =>
    (sells?.[list] ?? []).flatMap(({ volume, name, id }, index) =>
      (['hour', 'day'] as const).flatMap((per) =>
        rate(volume?.[`per_${per}`], 'tasks', per, `/sections/sells/${list}/${index}/volume/per_${per}`, name ?? id),
      ),
    ),
  );
  const own = foundIn(ownFields(access?.own_words?.limits, '/sections/access/own_words/limits').map(readRates));
  const ofAgent = rate(
    typeof most === 'number' ? most : undefined,
    'requests',
    'hour',
    '/sections/access/limits/requests_per_hour',
  );
  return { ...own, values: [...ofOfferings, ...ofAgent, ...own.values] };
}

export const limits: Question<Rate> = {
  name: 'limits',
  question: 'Any rate limit?',
  label: 'Limits',
  silence: {
    path: 'access.limits',
    isListed: false,
    words: 'how much you may ask of it',
    question: 'What limits are there on requests?',
  },
  changes: /^(access\.(own_words\.)?limits|sells\..*\.volume)(\.|$)/,
  fields: {
    section: 'access',
    member: 'limits',
    names: FIELD_NAMES,
    beside: /^(window|period|interval)(_\w+)?$/,
    read: readRates,
  },
  cues,
  read,
  advice: {
    field: { rateLimit: '60 requests per minute' },
    page: DOCUMENTATION_PAGE,
    signed: [IN_DESCRIPTOR, { limits: { requests_per_hour: 3600, past_them: 'refused' } }],
  },
};
