// Scores sentences for one topic in one source.
import { getOrMake } from '../runtime/get-or-make.ts';
import type { Block, Purpose } from './block.ts';
import type { Cues, Phrase, Rule } from './cues.ts';
import { ANY_LANGUAGE, ENGLISH } from './english.ts';
import { hasPhrase, type Vocabulary } from './phrase.ts';
import { plainForm } from './plain-form.ts';

/** What stands above a sentence, in its plain form. */
export interface Context {
  headings: string[];
  leadIn: string;
}

const NUMBERING = /^[\d.) ]+/;
const plainName = (name: string) => plainForm(name.replace(/([a-z])([A-Z])/g, '$1 $2')).replace(NUMBERING, '');

export const contextOf = ({ heading, outerHeading, leadIn = '' }: Block): Context => ({
  headings: [heading, outerHeading].flatMap((name) => (name ? plainName(name) : [])),
  leadIn: leadIn && plainForm(leadIn),
});

const UNDER_HEADING = 1.5;
/** "No." answers a question that names the topic, though it has none of the topic's words. */
const DIRECT_ANSWER = { pattern: /^(?:yes|no|never)[.,!]/, weight: 5 };

/** Every last resort scores below this, and no other sentence does. */
export const LEAST_SCORE = 0.1;

const parsed = new Map<Phrase[], Phrase[][]>();
const waysOf = ({ says }: Pick<Rule, 'says'>) => getOrMake(parsed, says, () => says.map((way) => way.split(/\s+& /)));

const inEnglish = (text: string, phrase: Phrase) => hasPhrase(text, phrase, ENGLISH);

/** Every English phrase of a topic. */
export function phrasesOf({
  words,
  heading,
  rules,
  lastResort = [],
  adjustments,
  headingAdjustments = [],
}: Cues): Phrase[] {
  const ofRules = [...rules, { says: lastResort }]
    .flatMap(waysOf)
    .flat()
    .map((part) => part.replace(/^!/, ''));
  return [words, heading, ...ofRules, ...[...adjustments, ...headingAdjustments].map(([, phrase]) => phrase)];
}

export class Scorer {
  readonly #cues: Cues;
  readonly #purpose: Purpose;
  readonly #others: [Vocabulary, Rule[]][];
  #context: Context = { headings: [], leadIn: '' };
  #isUnderHeading = false;

  constructor(cues: Cues, purpose: Purpose, others: Vocabulary[]) {
    this.#cues = cues;
    this.#purpose = purpose;
    this.#others = others.map((other) => [other, other === ANY_LANGUAGE ? (cues.untranslated ?? []) : cues.translated]);
  }

  /** Whether any sentence of this text, standing in this context, could score. Call it before `score`. */
  mayScore(text: string, context: Context): boolean {
    if (context !== this.#context) {
      const names = (above: string) => above !== '' && inEnglish(above, this.#cues.heading);
      this.#isUnderHeading = context.headings.some(names) || names(context.leadIn);
      this.#context = context;
    }
    return (
      this.#isUnderHeading ||
      inEnglish(text, this.#cues.words) ||
      this.#others.some(([other, rules]) => rules.flatMap(waysOf).some(([first = '']) => hasPhrase(text, first, other)))
    );
  }

  /** Above zero if the sentence, in its plain form, speaks to the topic. */
  score(sentence: string): number {
    const { words, rules, adjustments, headingAdjustments = [], sources } = this.#cues;
    let weight = this.#isUnderHeading || inEnglish(sentence, words) ? this.#best(sentence, rules, ENGLISH, 0) : 0;
    for (const [other, translated] of this.#others) weight = this.#best(sentence, translated, other, weight);
    if (weight === 0 && this.#answersQuestion(sentence)) weight = DIRECT_ANSWER.weight;
    if (weight === 0) return this.#asLastResort(sentence);

    let score = weight + (sources[this.#purpose] ?? 0) + (this.#isUnderHeading ? UNDER_HEADING : 0);
    for (const [by, phrase] of adjustments) if (inEnglish(sentence, phrase)) score += by;
    const above = this.#above();
    for (const [by, phrase] of headingAdjustments) if (inEnglish(above, phrase)) score += by;
    return score < LEAST_SCORE ? 0 : score;
  }

  #asLastResort(sentence: string): number {
    const { words, lastResort: says, adjustments, headingAdjustments = [] } = this.#cues;
    if (!says || this.#purpose !== 'privacy' || !inEnglish(sentence, words)) return 0;
    if (this.#best(sentence, [{ weight: 1, says }], ENGLISH, 0) === 0) return 0;
    const found = [
      ...adjustments.filter(([, phrase]) => inEnglish(sentence, phrase)),
      ...headingAdjustments.filter(([, phrase]) => inEnglish(this.#above(), phrase)),
    ];
    return found.some(([by]) => by < 0) ? 0 : ((1 + found.length) * LEAST_SCORE) / 10;
  }

  #above(): string {
    return [...this.#context.headings, this.#context.leadIn].join(' | ');
  }

  #answersQuestion(sentence: string): boolean {
    const [heading] = this.#context.headings;
    return !!heading?.endsWith('?') && DIRECT_ANSWER.pattern.test(sentence) && inEnglish(heading, this.#cues.heading);
  }

  #best(sentence: string, rules: Rule[], vocabulary: Vocabulary, least: number): number {
    const { leadIn } = this.#context;
    const has = (phrase: Phrase, index: number) => {
      if (phrase.startsWith('!')) return !hasPhrase(sentence, phrase.slice(1), vocabulary);
      return hasPhrase(sentence, phrase, vocabulary) || (index > 0 && hasPhrase(leadIn, phrase, vocabulary));
    };
    let best = least;
    for (const rule of rules) {
      if (rule.weight <= best || (rule.underHeading && !this.#isUnderHeading)) continue;
      if (rule.in && !rule.in.includes(this.#purpose)) continue;
      if (waysOf(rule).some((parts) => parts.every(has))) best = rule.weight;
    }
    return best;
  }
}
