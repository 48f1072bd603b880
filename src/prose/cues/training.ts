// How people say whether what they are given is used to train models.
import type { Cues } from '../cues.ts';

const TRAIN = '((re ?|pre ?)?train(s|ed|ing)?|fine ?tun(es?|ed|ing))';
const MODEL =
  '(models?|ai|llms?|artificial intelligence|machine learning|ml|algorithms?|neural networks?|classifiers?)';
const IMPROVE = '(improv*|develop(ing|ment)?|enhanc*|refin(e|ing)|tun(e|ing)|build(ing)?|teach*)';
const USE =
  '(us(es?|ed|ing)|process(es|ed)?|share[ds]?|utili[sz]*|analy[sz]e[ds]?|review(ed)?|contribut*|feeds?|fed|helps?)';
const WHOSE = `((your|customers?'?s?|users?'?s?|personal|client|submitted|uploaded|such|this|these|api|business) ~ {data}
  |(what|anything|nothing|whatever|{data}) you|prompts|inputs|conversations|we|our)`;
const PEOPLE = '(staff|employees?|personnel|team|representatives)';

export const trainingCues: Cues = {
  words: `${TRAIN}|${MODEL}|learns?|recognition`,
  heading: '(model|ai) (training|improvement)|train* ~ (on|with|models?|ai)|(for|to) train*|^(no )?training$',
  rules: [
    {
      weight: 9,
      says: [
        `${USE} … (to|for|in|as) ~ ${TRAIN} & ${WHOSE} & ${MODEL}|{not} … (for|to) ${TRAIN}`,
        `(not|never|no|we|may|will) ~ ${TRAIN} … (on|with|using|from) ~ ({data}|it|them|you) & ${WHOSE}`,
        `{data} … (not|never) ~ used (for|to|in) ~ ${TRAIN}|no (model |ai )?training on|(never|not) trained on|from training on|(excluded|exempt) from ~ training`,
      ],
    },
    {
      weight: 7,
      says: [
        `opt* (out|in) … training|training … opt* out|(not|never|our ~ ${MODEL}( {word})?) learns? from … (your?|users?|customers?)`,
        `training (data|datasets?|sets?|corpus) & (your|customer|user|we use) ~ {data} & {not}|may|become|included?|added|as`,
        `${IMPROVE} ~ (our|its|their|the|any) ~ (models?|algorithms?|ai|recognition)|model improvement|make our ~ (models?|ai) better & ${USE} & ${WHOSE} & {data}`,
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
  translated: [{ weight: 8, says: ['{train} & {model} & {data}'] }],
  adjustments: [
    [1, '{content}'],
    [1, '{not}|opt* out'],
    [-3, 'third part(y|ies)|not responsible|publicly available|public (sources|data)'],
    [-6, '{signpost}'],
    [-9, 'you (may|must|shall|will|agree) not|(lets?|allows?|enables?) you|you can (train|fine ?tune)|crawlers?'],
    [-12, `train* (of |for )?(our |its |their )?${PEOPLE}|(${PEOPLE}|security|privacy|awareness) training`],
    [-12, 'training (courses?|sessions?|programs?|programmes?|materials)|(business|pricing|subscription) models?'],
  ],
  headingAdjustments: [[-7, 'you (may|must|shall|will|agree) not|prohibited|restrictions']],
  sources: { privacy: 1.5, terms: 1, card: 0.5 },
};
