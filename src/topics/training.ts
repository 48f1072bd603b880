// Does it train on my data? An answer is a plain yes or no. A way to opt out is neither.
import type { Cues } from '../prose/cues.ts';
import { readTraining, type Training } from '../quantities/index.ts';
import { hasWords } from '../quantities/names.ts';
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
    name: hasWords(
      'no_(model_|ai_)?training|trains?_on|training_on_\\w+|(used?_for|data|data_for)_(model_|ai_)?training|training_opt_out',
      'third_party_sharing|data_sharing|no_human_reading',
    ),
    flagsCount: true,
    within: 'anywhere',
  },
  { name: hasWords('training|sharing|promises'), flagsCount: true, within: ['privacy'] },
];

const TRAIN = '((re ?|pre ?)?train(s|ed|ing)?|fine ?tun(es?|ed|ing))';
const MODEL =
  '(models?|ai|llms?|artificial intelligence|machine learning|ml|algorithms?|neural networks?|classifiers?|(reinforcement|deep) learning|computer vision)';
const IMPROVE = '(improv*|develop(ing|ment)?|enhanc*|refin(e|ing)|tun(e|ing)|build(ing)?|teach*|calibrat*)';
const USE =
  '(us(es?|ed|ing)|process(es|ed)?|share[ds]?|utili[sz]*|analy[sz]e[ds]?|review(ed)?|contribut*|feeds?|fed|helps?)';
const WHOSE = `((your|customers?'?s?|users?'?s?|personal|client|submitted|uploaded|such|this|these|api|business|aggregated?) ~ {data}|{data} that you|yours
  |(what|anything|nothing|whatever|{data}) you|prompts|inputs|conversations|we|our)`;
const PEOPLE = '(staff|employees?|personnel|team|representatives|contractors)';

/** How people say whether what they are given is used to train models. */
const cues: Cues = {
  words: `${TRAIN}|${MODEL}|learn(s|ed|ing)?|recognition|teach*|inference`,
  heading: '(model|ai) (training|improvement)|train* ~ (on|with|models?|ai)|(for|to) train*|^(no )?training$',
  rules: [
    {
      weight: 9,
      says: [
        `${USE} … (to|for|in|as) ~ ${TRAIN} & ${WHOSE} & ${MODEL}|{not} … (for|to) ${TRAIN}`,
        `(not|never|no|we|may|will) ~ ${TRAIN} … (on|with|using|from) ~ ({data}|it|them|you) & ${WHOSE}`,
        `{data} … (not|never) ~ used (for|to|in) ~ ${TRAIN}|(no|zero) (model |ai )?training on|(never|not) trained on|from training on|(excluded|exempt) from ~ training`,
        `(used?|limits|involved|available|eligible) (for|in|as) ({word} )?training|^training on|(never|not) on yours|(teach*|train) (our|the) (${MODEL}|assistant|chatbots?|agents?) & {data}|yours & !quality|calls?`,
      ],
    },
    {
      weight: 7,
      says: [
        `opt* (out|in) … training|training … opt* out|(not|never|our ~ ${MODEL}( {word})?|we) learns? from … (your?|users?|customers?|them)`,
        `(fed|feeds?) (back )?(in)?to (the|our|any) ~ ${MODEL} & {not}|back|learn*`,
        `model'?s?'? weights|how our ${MODEL} (is|are) built|(for inference only|only for inference) & {data}`,
        `(used|added|contributes?) (for|to|in) … ((machine|reinforcement|deep) learning|(model|algorithm) (development|evaluation)|datasets? used to) & ${WHOSE}|data & !detect*|provide|fraud`,
        `training (data|datasets?|sets?|corpus) & (your|customer|user|we use) ~ {data}|(no|any)thing you & {not}|may|become|part|included?|added|as`,
        `{data} ~ (helps?|used) (us )?(to )?${TRAIN} … (${MODEL}|assistant|chatbots?|agents?) & !lets?|allows?|your (own )?${MODEL}`,
        `(your|customer|user) ~ {data} ~ used to ${IMPROVE} ~ ${MODEL}`,
        `${IMPROVE} ~ (our|its|their|the|any) ~ (models?|algorithms?|ai|recognition)|model improvement|make our ~ (models?|ai) (better|smarter) & ${USE}|analy[sz]* & ${WHOSE}|its & {data}|usage`,
      ],
    },
    { weight: 7, says: [`${TRAIN} … ${MODEL}|${MODEL} training`], in: ['privacy'] },
    {
      weight: 5,
      in: ['privacy', 'terms'],
      says: [
        `${TRAIN} … ${MODEL}|${MODEL} training & ${WHOSE}`,
        `${IMPROVE} … (artificial intelligence|machine learning|ai (features|systems|technolog*)|(ai|our|language) (models|algorithms))`,
        '(machine learning|artificial intelligence) … to improve|used? ~ {data} for (machine learning|ai (research|development))',
        '(to|for|and|developing,|enhancing,) train(ing)?,? ~ (services?|products?|systems?|technolog*|software|filters?|tools?|features?)',
      ],
    },
    { weight: 3, says: [`${TRAIN} & ${WHOSE}`], underHeading: true },
  ],
  lastResort: [
    `${MODEL} & ${IMPROVE}|${TRAIN}|better|smarter|learns?|research & {data} & ${WHOSE}|us & !device|browser|clauses`,
  ],
  translated: [{ weight: 8, says: ['{train} & {model} & {data}'] }],
  adjustments: [
    [1, '{content}'],
    [1, '{not}|opt* out'],
    [-3, 'third part(y|ies)|not responsible|publicly available|public (sources|data)'],
    [-6, '{signpost}'],
    [-9, 'you (may|must|shall|will|agree) not|(lets?|allows?|enables?) you|you can (train|fine ?tune)|crawlers?'],
    [-12, `train* (of |for |to )?(our |its |their )?${PEOPLE}|(${PEOPLE}|security|privacy|awareness) training`],
    [-12, 'training (courses?|sessions?|programs?|programmes?|materials)|(business|pricing|subscription) models?'],
  ],
  headingAdjustments: [[-7, 'you (may|must|shall|will|agree) not|prohibited|restrictions']],
  sources: { privacy: 1.5, terms: 1, card: 0.5 },
};

type Stance = Training & Value;

const stance = (trains: boolean, at: string, scope = ''): Stance => ({
  trains,
  at,
  text: (trains ? 'Yes, it trains on your data' : 'No, it does not train on your data') + scope,
});

function read({ doc, ownFields }: Reader): Found<Stance> {
  const promised = handlingPlaces(doc).flatMap(({ terms, at, scope }) =>
    terms.promises?.no_training ? [stance(false, `${at}/promises/no_training`, scope)] : [],
  );
  const readings = ownFields(doc.sections.handling?.own_words?.promises, '/sections/handling/own_words/promises').map(
    readTraining,
  );
  const own = foundIn(
    readings.map((reading) => ({ ...reading, values: reading.values.map(({ trains, at }) => stance(trains, at)) })),
  );
  return {
    ...own,
    values: [...promised, ...own.values],
    doubts: [...own.doubts, partialTerms(doc, (terms) => terms.promises?.no_training)],
  };
}

const trains = (values: Stance[]) => values.some((value) => value.trains);

export const training: Question<Stance> = {
  name: 'training',
  question: 'Trains on it?',
  label: 'Training',
  silence: {
    path: 'handling.promises.no_training',
    words: 'whether it trains on your data',
    question: 'Is our data used to train models?',
  },
  changes: /^handling\.(promises|own_words\.promises)(\.|$)/,
  fields: { section: 'handling', member: 'promises', names: FIELD_NAMES, read: readTraining },
  cues,
  read,
  order: (values) => ({ rank: Number(trains(values)) }),
  isWorse: (before, after) => trains(after) && !trains(before),
  requirement: {
    example: '=no',
    label: 'Does not train on it',
    parse: (text) => (/^=\s*no$/i.test(text) ? everyValue((value) => !value.trains) : undefined),
  },
  advice: {
    field: { usedForTraining: false },
    page: PRIVACY_PAGE,
    signed: [IN_TERMS, { confidentiality: { promises: { no_training: true, grade: 'recorded' } } }],
  },
};
