// How people say how much, how large or how often a caller may ask.
import type { Cues } from '../cues.ts';

const CALLS = `(requests?|reqs?|calls?|quer(y|ies)|messages?|tasks?|jobs?|events?|lookups?|search(es)?|tokens|scans?|runs?|registrations?
  |uploads?|operations?|submissions?|posts?|writes?|reads?|credits)`;
const TIME = '(s|sec|second|m|min|minute|h|hr|hour|d|day|week|mo|month)s?';
const SIZE = `# ?([kmg]i?b|(kilo|mega|giga)?bytes|characters|chars|words|pages|rows|items|files|urls|records|documents|images|results|seconds|minutes|${CALLS})`;
const AT_MOST =
  '(max[.]?|maximum|at most|limit(ed|s)?|cap(ped)?|not exceed|(no|not be) (larger|longer|more) than|must be (under|below|(smaller|less|shorter) than))';

export const limitsCues: Cues = {
  words: `${CALLS}|${AT_MOST}|rate|quotas?|throttl*|concurren*|unlimited|up to|cooldown|rejected|rp[msd]|qps|tpm|fair use`,
  heading:
    '(rate|usage|api|request|size|plan|service) limit*|^limits?( (and|&) {word})?:?$|quotas?|throttling|fair use|there ~ limits?',
  rules: [
    {
      weight: 9,
      says: [
        `(#|one|two|three|five|ten) ?({word} ){0,2}${CALLS} ?(/ ?|per |an? |every |each )({word} per |# ?)?${TIME}|# ?(rp[msd]|qps|tpm)|# ${CALLS} (daily|hourly|monthly)
          & !{amount} (per|for|/) ?#|(process(es|ed|ing)|handles|serves|serving|analy[sz]es|over|(?<!no more )than) #`,
        '(rate limit*|throttl*|quota) … (?!429|402)#|# ?[a-z]{0,7} cooldown|cooldown( of|:) #',
      ],
    },
    {
      weight: 7.5,
      says: [
        `${AT_MOST}:? ~ ${SIZE}|${SIZE} (max|maximum|limit|at most)|(max*|limit*) ~ (size|length|duration)( is| of|:)? #`,
        `# (concurrent|simultaneous|parallel) ~ (${CALLS}|connections|sessions)|(over|above|than) ${SIZE} (is|are|will be) (rejected|refused|truncated)`,
        `up to ${SIZE} & accepts?|supports?|upload*|send|submit|files?|input|batch|per (call|request)|at (a time|once)|each|can|may & !retain*|kept|stored?|take`,
        `no (rate|usage|request) (limits?|limiting|caps?|quotas?)|not rate limited|unlimited ~ (${CALLS}|usage|use)|${CALLS} (is|are) unlimited`,
        `${CALLS} times? out after #`,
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
        'subject to ~ (rate limit*|quotas?|fair use|usage limits)|fair use (policy|limits?)',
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
