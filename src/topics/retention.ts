// How long does it keep my data? An answer is a duration.
import type { Cues } from '../prose/cues.ts';
import { readDurations } from '../quantities/durations.ts';
import { DAY, timeUnitOf } from '../quantities/time-units.ts';
import { counted } from '../words/text.ts';
import { handlingPlaces, partialTerms } from './handling-terms.ts';
import {
  everyValue,
  type FieldRule,
  type Found,
  foundIn,
  IN_TERMS,
  PRIVACY_PAGE,
  type Question,
  type Reader,
  type Value,
} from './topic.ts';

const FIELD_NAMES: FieldRule[] = [
  {
    name: /retention|(^|_)(retain(s|ed)?_(data|for|days)|data_(retained|ttl|kept)|deleted?_after|kept_for)(_|$)/,
    unless:
      /(customer|user|employee|talent|client|audience|player|subscriber|context|knowledge)_retention|retention_(rate|analy|market|strateg|campaign|cohort|curve)/,
    flagsCount: true,
    within: 'anywhere',
  },
];

const KEPT =
  '(retained|kept|stored|held|maintained|preserved|archived|saved|cached|persisted|(?<!you are )logged|remembered)';
const KEEP = `(${KEPT}|retain*|retention|keep(s|ing)?|stor(es?|ing|age)|holds?|maintains?|preserves?|saves?|caches?|remains?|stays?|persists?
  |archive|lingers?|lasts?|hang on|sticks? around|lives?|resides?)`;
const DELETE = `(delet*|eras*|purg*|destroy*|destruction|discard*|wipe[ds]?|remove[ds]?|anonymi[sz]e[ds]?|de identif*|dispose*
  |overwritten|evicted|drop(s|ped)?|get rid of|rotated|di(sas|s)sociated|expunge*|expires?|cleared|cleaned up|truncated|strip(s|ped)?|scrubbed|shredded
  |made anonymous|self destructs?|vanish(es)?|disappears?|forgotten|forgets?|(ages?|cycles?) out|roll(ed|s)? (over|off)|thrown? ({word} )?away)`;
const WHILE = `((as|so) long as|long enough|longer (periods?|than)|no longer need*|temporar*|briefly|indefinite*|permanently|forever|perpetu*|until|while (you|your|the|it)
  |(for|during) (the|a|such) ~ (duration|life|lifetime|term|period|time|length)|even (after|if|when)|for (some|different|varying) (time|periods)|for a (short )?while)`;
const ONCE = `(no longer ~ (need*|necessary|required?|relevant)|(when|once|after|upon|if) ~ (clos|terminat|cancel|deactivat|expir|delet)*|inactiv*)`;
const AT_ONCE = `(immediately|as soon as|(after|once|when|upon) ~ (process*|complet*|finish*|end(s|ed)|use|delivery|returned|sent|answered|closes)|at the end of
  |(straight|right|directly|shortly) after|afterwards?|nightly|daily|weekly)`;
const BY_US = `(we|our|retains|keeps|stores|(is|are|be) ~ (${KEPT}|deleted|erased|purged|removed|discarded|destroyed))`;
const AN_ORDER = '(you|please|must|should)( {word})? (not|never)|^(do not|never) (store|keep|log|save|persist|retain)';

/** How people say how long they keep what they are given. */
const cues: Cues = {
  words: `${KEEP}|${DELETE}|logs?|logging|back ?ups?|ephemeral|memory|stateless|ttl|residual|ram|disk|lifetime|rolling|gone|recorded|permanent|aggregated|available|accessible|hosted`,
  heading: `(?<!(customer|user|employee|client) )retention(?! (rate|analy|strateg|campaign)*)|retain*|how long ~ (keep|kept|stored?|hold)
    |storage (period|duration|limitation)|(keep|store|save) my|data (deletion|lifecycle)`,
  rules: [
    {
      weight: 9,
      says: [
        `${KEEP} … (for|up to|during|until|than|after|maximum of|at least) ~ {period}|${KEPT} {period} & {data}|it|them|they`,
        `${DELETE} … ((after|within|every|in|inactive for|takes?) ~ {period}|{period} (after|from|of|later))|(after|within|take) ~ {period} … ${DELETE} & {data}|it|them`,
        `{period} … after which … (${DELETE}|gone)|${DELETE} every (hour|day|night|week|fortnight|month|year) & {data}`,
        '(ttl|lifetime|time to live)(:| is| of) ~ {period}|{period} (ttl|lifetime|rolling)|rolling {period} & {content}|logs?|data|results?',
        '{period} ~ retention|(retention( periods?| time| window| policy)?|storage (period|duration))(:| is| of| [|]) ~ {period}',
      ],
    },
    {
      weight: 7.5,
      says: [
        '(zero|no) (data |log )?(retention|logging)|no logs?(?! ?in)|(is|fully) stateless|(processed|handled) (only )?in (memory|ram)',
        '({not} … (written|write|touch(es)?)|never (hits?|reach(es)?)) ~ (to )?(disk|(persistent|permanent) storage)',
        `(and|is|are) then ${DELETE} & {data} & used|processed|sent`,
        `(not|never)( ever| permanently)? (store|retain|keep|log|persist|save|maintain|hold on to)s?,? ~ ({data}|them|it) & !${AN_ORDER}`,
        `{data} … (not|never) ~ ${KEPT}|(no ~ {data}|nothing) ~ ${KEPT}|(store|keep|retain)s? (no ~ {data}|nothing) & !${AN_ORDER}`,
        `${DELETE} … ${AT_ONCE}|immediately ${DELETE} & {content} & ${BY_US}`,
      ],
    },
    { weight: 8, says: ['{period}'], underHeading: true },
    // What is kept may go by any name, such as bookings or recordings.
    {
      weight: 6,
      says: [
        'we ~ (keep|store|retain|hold) … (for|up to) ~ {period}|we ~ (delete|erase|purge) … (after|within) ~ {period} & !prices?|rates?|fees?|offers?|hold an?',
        '(is|are|be) ~ (kept|stored|retained|cached) (for|up to) ~ {period} & !fridge|freezer',
        '(is|are|be) ~ (deleted|erased|purged|wiped|evicted) ((after|within) ~ {period}|hourly|daily|nightly|weekly|monthly)',
        `${DELETE} from our ~ (servers?|systems?|databases?|storage) … {period}|you (upload|send|submit) (remains?|stays?) … ${WHILE}`,
      ],
    },
    {
      weight: 5,
      says: [
        `({data}|sessions?|state) (is|are) ~ (${KEPT}|${DELETE}|hosted|available|accessible) (for|after) ~ {period} & !free|trials?|offers?`,
        `({data}|everything) (is|are) ~ ${DELETE} (after|when|once|as soon as) (the|each|your?) ~ (response|request|session|call|job|task|build|run)|(saves|stores|keeps|logs|retains) nothing|we (do not|never) (store|keep|retain|log|save) your`,
        '^{data}: {period}|{data} ~ (persists?|remains?|stays?) (indefinitely|forever|until)|we (store|keep|retain|log) only|we only (store|keep|retain|log)',
      ],
      in: ['card', 'llms', 'documentation', 'api', 'terms', 'pricing'],
    },
    { weight: 7, says: [`(${KEPT}|retain*|deleted|erased|purged) & {period}`], in: ['privacy'] },
    { weight: 7, says: [`${KEEP} … ${WHILE}|${WHILE} … we ~ (retain|keep|store) & {data}|it|them & ${BY_US}`] },
    {
      weight: 4.5,
      says: [
        `(${DELETE}|${KEEP}) … ${ONCE}|${ONCE} … (${DELETE}|retain*|gone) & {data} & ${BY_US}|deletion`,
        `(${KEEP}|exist|copies) … (back ?ups?|archive[sd]?|our (records|systems|databases?|servers|files))|residual|(may|will|can) ~ (remain|persist|linger|archive) & {data} & ${DELETE}|${ONCE}|residual|after|cached`,
        `(may|will) ~ (remain|stay|persist) & {data} & even (after|if|when)`,
        '(length|period|amount) of time … we (keep|hold|store)|no ~ (limit|schedule|period) … (how long|delet*)|not have ~ schedule for delet* & {data}',
        `permanent(ly)? ~ (part|record|archive*)|can not be (removed|deleted|erased) & {data}`,
        `(unable|not (always )?(be )?(able|possible)|impossible|can not) ~ ${DELETE} & {data} & we|our`,
        '(we|may|will|shall|right to) ~ retain|(is|are|be) ({word} )?(retained|archived)|(the|our) retention|retention (periods?|duration|schedule)|we ~ keep ~ (copy|copies|records?) & {data}|periods?',
      ],
    },
    { weight: 2, says: [`${KEEP}|${DELETE}|ephemeral`], underHeading: true },
    {
      weight: 1,
      says: [`(we|is|are|be|not) ~ (${DELETE}|keep|kept)|(and|may) ${DELETE} & {data} & !you (can|may)`],
      in: ['privacy'],
    },
  ],
  lastResort: [
    `(${KEPT}|retain*|retention|${DELETE}) & {data} & {period}|${WHILE}|schedule*|periodically|automatically|routinely|permanent* & !you (can|may)`,
    `we ~ (keep|maintain|hold|preserve|archive) ~ (records?|logs?|cop(y|ies)|history|archives?)|retain* & {data}`,
    `(${KEEP}|${DELETE}|aggregated|available) … (for|after|within) ~ {period} & !we (have|will (respond|notify))|notice|allow|offers?|promotions?|refunds?|subscriptions?|trials?|valid`,
    `${KEEP} … ${WHILE}|${DELETE} … ${AT_ONCE} & {data} & !you (can|may)|responsib*|remains? active`,
    'we ~ (purge|erase|wipe|delete) … (daily|nightly|weekly|monthly|annually)',
    '{not} ~ (recorded|stored|saved|kept|logged) & {data}|it|numbers?',
    '(is|are|be) (saved|kept|retained|archived) (in|on) (our|a) ~ (files?|records|databases?) & {data} & !secur*|protect*|encrypt*',
  ],
  translated: [
    { weight: 9, says: ['{keep}|{delete} & {period} & {data}'] },
    { weight: 7, says: ['{keep}|{delete} & {period}'], in: ['privacy'] },
    { weight: 6, says: ['{keep}|{delete} & {asLongAs} & {data}', '{keep} … {not}|{not} … {keep} & {data}'] },
  ],
  adjustments: [
    [1.5, '{content}'],
    [0.5, '(your|personal|user) ~ (data|information)'],
    [-3, 'marketing|newsletters?|for a job|applicants?|recruit*|advertis*|(credit|payment|debit) cards?|passwords?'],
    [
      -6.5,
      '{signpost}|(?<!reserves? the )rights? to|appeal|you (can|may) ~ (request|ask)|respond* … within|principles',
    ],
    [-8, 'cookies?|web beacons?|local storage|your (browser|computer|hard drive)|(tokens?|keys?|links?) ~ expires?'],
    [
      -11,
      'child(ren)?|minors?|under (the age|1[368])|(customer|user|employee|revenue) retention|retention (rate|cohort)s?',
    ],
    [
      -11,
      'retains? ~ (rights?|ownership|title|companies|third part*)|(providers|vendors|consultants|firms) retained|^(request|ask) (that|us)|in (effect|force)|mailing lists?',
    ],
    [-4, '(keep|kept) ~ (informed|up to date|updated|confidential|private|secure*|safe|track|in mind)'],
  ],
  headingAdjustments: [[-4, 'cookies?|child(ren)?|minors?|tracking']],
  sources: { privacy: 1.5, terms: 1, card: 0.5 },
};

interface Retention extends Value {
  /** Rounded so that it is never understated. It is absent where there is no limit. */
  days?: number;
}

const longest = (values: Retention[]) => values.reduce((most, { days = Infinity }) => Math.max(most, days), 0);

function read({ doc, ownFields }: Reader): Found<Retention> {
  const ofTerms = handlingPlaces(doc).flatMap(({ terms: { retention_max_days: days }, at, scope }) =>
    days === undefined
      ? []
      : [{ days, text: `At most ${counted(days, 'day')}${scope}`, at: `${at}/retention_max_days` }],
  );
  const own = foundIn(
    ownFields(doc.sections.handling?.own_words?.retention, '/sections/handling/own_words/retention').map(readDurations),
  );
  return {
    values: [
      ...ofTerms,
      ...own.values.map(({ days, ...value }) => (Number.isFinite(days) ? { ...value, days } : value)),
    ],
    doubts: [...own.doubts, partialTerms(doc, (terms) => terms.retention_max_days)],
    remarks: own.remarks,
  };
}

function goesBeyond(sentence: string, values: Retention[]): boolean {
  // A month is counted as 31 days, and nobody who writes "30 days" and "1 month" means two periods.
  const most = (longest(values) + 1) * DAY;
  const periods = [...sentence.toLowerCase().matchAll(/\b(\d{1,6})[ -]([a-z]+)/g)];
  return (
    /\b(?<!(?:not|never) \w{1,12} )(?:indefinitely|forever)\b/i.test(sentence) ||
    periods.some(([, count, unit = '']) => Number(count) * (timeUnitOf(unit)?.seconds ?? 0) > most)
  );
}

export const retention: Question<Retention> = {
  name: 'retention',
  question: 'Keeps my data?',
  label: 'Retention',
  silence: {
    path: 'handling.retention_max_days',
    words: 'how long it keeps your documents',
    question: 'For how many days, at most, do you keep what we send it?',
  },
  changes: /^handling\.(retention_max_days|own_words\.retention)(\.|$)/,
  fields: { section: 'handling', member: 'retention', names: FIELD_NAMES, beside: /^units?$/, read: readDurations },
  cues,
  read,
  order: (values) => ({ rank: Math.min(longest(values), Number.MAX_SAFE_INTEGER) }),
  isWorse: (before, after) => longest(after) > longest(before),
  requirement: {
    example: '<=30',
    label: 'Keeps data at most (days)',
    goesBeyond,
    parse(text) {
      const [, most] = /^<=\s*(\d+(?:\.\d+)?)\s*(?:d|days?)?$/.exec(text) ?? [];
      return most === undefined ? undefined : everyValue(({ days = Infinity }) => days <= Number(most));
    },
  },
  advice: {
    field: { dataRetention: '30 days' },
    page: PRIVACY_PAGE,
    signed: [IN_TERMS, { confidentiality: { retention: { max_days: 30, grade: 'recorded' } } }],
  },
};
