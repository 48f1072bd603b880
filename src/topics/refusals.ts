// What will it not do? An answer is a list of refusals, or a statement in a field that is meant for one.
import type { Cues } from '../prose/cues.ts';
import type { Field } from '../quantities/fields.ts';
import type { FieldReading } from '../quantities/index.ts';
import { hasWords } from '../quantities/names.ts';
import {
  type FieldRule,
  type Found,
  IN_DESCRIPTOR,
  type Question,
  quotable,
  type Reader,
  type Value,
} from './topic.ts';

const FIELD_NAMES: FieldRule[] = [
  {
    name: hasWords(
      'limitations?|forbidden|prohibited|not_to_use|do_not_use|not_for|boundary|boundaries|constraints|restrictions|exclu(des|ded|sions)',
      'out_of_scope|non_goals|non_capabilities|refus(es?|als?)|will_not|wont_do|never_do|disallowed|not_(allowed|supported|suitable)|unsupported|does_not|cannot|disabled_interactions|guardrails',
    ),
    unless: hasWords('privacy|pii|data'),
  },
];

const ACT = `(give|provide|offer|make|execute|perform|place|sign|send|trade|accept|handle|answer|generate|write|create|produce|diagnose|prescribe
  |recommend|advise|represent|negotiate|impersonate|act|take|engage|assist|help|process|book|buy|purchase|move|hold|custody|modify|approve|decide
  |submit|file|draft|discuss|do|run|initiate|transfer|publish|contact|scrape|bypass|access|support|cover|edit|delete|cancel|replace|interpret|deploy|authori[sz]e)`;
/** What follows "does not" in a boast, or in the answer to another question. */
const NO_REFUSAL = `(require|need|have|use|store|keep|retain|log|save|train|charge|cost|collect|track|share|sell|matter|mean|exist|change|expire|depend|be|just|only|count|sleep)s?`;
const AGENT = '(it|i|she|he|agent|assistant|bot|service|tool|skill|api|server|itself)';
const ADVICE = '(legal|financial|medical|investment|tax|professional|trading|clinical|health)';

/** How people say what an agent will not do, or may not be used for. */
const cues: Cues = {
  words: 'not|never|no|nothing|refus*|declin*|rejects|prohibited|forbidden|scope|only|unable',
  heading: `refus(als?|es)|non (capabilities|goals)|out of scope|when not to use|(prohibited|forbidden|restricted|disallowed) (uses?|activities|content|conduct|actions)
    |(it|agent|i) ((will|does|can|do) (not|never)|never)( do(es)?)?:?$|we (will|do) not do|you (may|must|shall|will|agree) not( to)?( use .{1,40})?:`,
  rules: [
    {
      weight: 9,
      says: [
        `(^|(${AGENT}|we|will|and|but) ({word}ly )?)(refuses?|declines?) (to|any|all|({word} )?(requests?|tasks?|work|questions)|anything)|^(refuses|declines)|^rejects ~ (requests|tasks)`,
        '(requests?|tasks?|questions) … (are|is|will be) (refused|declined)|^(out of scope|not supported|will not do):',
        `(not|never|no|nothing) ({word},? ){0,6}${ADVICE} ~ advice|not ~ (substitute|replacement) for|(not|never) (give|provide|offer)s? ~ advice`,
      ],
    },
    {
      weight: 8,
      in: ['card', 'llms', 'home', 'documentation', 'api'],
      says: [
        `(^|(${AGENT}|and|but) )((does|will|can) (not|never) ({word}ly )?${ACT}|never ${ACT}s)|i (do not|never) ${ACT}`,
        `${AGENT} only (answers|handles|accepts|discusses)|we (do|will) not (support|handle|accept|help with|assist with) (?!ads)|${AGENT} is (unable|not able) to ${ACT}`,
        `^does not {word} or ${ACT}`,
      ],
    },
    {
      weight: 6,
      in: ['card'],
      says: [
        `(does|will) not ${ACT}|never ${ACT}s|we (do not|never) ${ACT} & !(that|which|who|you|if|when|where|they) ~ (does|will|never)`,
        `(^|${AGENT} )(does|will) not (?!${NO_REFUSAL} ){word} {word}`,
        `(^|${AGENT} )only (answers|handles|accepts|discusses)|for (informational|educational|research) (purposes|use) only`,
      ],
    },
    {
      weight: 5,
      says: [
        `not (intended|designed|suitable|meant|to be used) for|(^|${AGENT} is )not for|(must|may|should) not be used (for|to|in)|(is|are) out of scope & !child(ren)?|minors?|under`,
        'you (may|must|shall|will|agree) not (to )?use ~ (services?|api|agent|platform|it) ~ (for|to|in)|do not use (it|this) ~ (for|to)',
      ],
    },
    {
      weight: 4,
      says: [
        '(is|are) (strictly )?(prohibited|forbidden)|(content|material|topics|languages|requests|use) (is|are) not (allowed|permitted|supported|accepted)',
      ],
      in: ['terms', 'documentation', 'llms', 'card'],
    },
    { weight: 3.5, says: ['{word}'], underHeading: true },
  ],
  translated: [{ weight: 6, says: ['{refuse}'] }],
  adjustments: [
    [
      -12,
      '(not|never) ~ (warrant*|guarantees?|representations?|cookies|liability|responsibility)|(not|never) ({word} ){0,2}refunds?|violations?',
    ],
    [-12, '(not|never) (?!modify|edit|write|change){word} ~ (your|personal|any|user) ({word} )?(data|information)'],
  ],
  headingAdjustments: [[-12, 'examples?|samples?|errors?|troubleshooting']],
  sources: { card: 1.5, terms: -0.5 },
  notIn: ['privacy'],
};

/** A number or a flag under such a name refuses no kind of work, and neither does the label of a list's item. */
function readRefusals(fields: Field[]): FieldReading<Value> {
  const isRefusal = ({ name = '', value }: Field) =>
    typeof value === 'string' &&
    !/^(id|name|path|uri|route|endpoint|url|severity|priority|type)$/.test(name) &&
    !/^(none|no)$/i.test(value);
  return {
    values: quotable(fields)
      .filter(isRefusal)
      .map(({ value, at }) => ({ text: String(value), at })),
    unread: [],
    remarks: [],
  };
}

function read({ doc, ownFields }: Reader): Found<Value> {
  const { statement, out_of_scope = [], own_words, hands_over = [] } = doc.sections.refuses ?? {};
  const at = '/sections/refuses';
  const listed = (texts: string[], place: string, before = '') =>
    texts.map((text, index) => ({ text: before + text, at: `${place}/${index}` }));
  return {
    values: [
      ...(typeof statement === 'string'
        ? [{ text: statement, at: `${at}/statement` }]
        : listed(statement ?? [], `${at}/statement`)),
      ...out_of_scope.flatMap(({ examples = [] }, index) =>
        listed(examples, `${at}/out_of_scope/${index}/examples`, 'Out of scope: '),
      ),
      ...ownFields(own_words?.refusals, `${at}/own_words/refusals`).flatMap((fields) => readRefusals(fields).values),
      ...listed(hands_over, `${at}/hands_over`, 'Hands to a person: '),
    ],
  };
}

export const refusals: Question = {
  name: 'refusals',
  question: 'What will it not do?',
  label: 'Refusals',
  silence: {
    path: 'refuses',
    words: 'what it will not do',
    question: 'What will it refuse to do, and what does it hand to a person?',
  },
  changes: /^refuses(\.|$)/,
  fields: { section: 'refuses', member: 'refusals', names: FIELD_NAMES, read: readRefusals },
  cues,
  read,
  isWorse: (before, after) => after.length < before.length,
  advice: {
    field: { limitations: ['It gives no legal advice.'] },
    page: { field: 'termsOfServiceUrl', path: '/terms' },
    signed: [IN_DESCRIPTOR, { refusals: 'It gives no legal advice.' }],
  },
};
